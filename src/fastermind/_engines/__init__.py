"""The engines, which hold sets of codes and search them, and the one interface in front of them."""
