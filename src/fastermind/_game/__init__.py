"""What a game is: its rules, its codes and its replies. No engine is named here."""
