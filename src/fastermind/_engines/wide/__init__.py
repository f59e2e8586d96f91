"""The engine for games that are too large to pack, and for lists of words. It takes a byte a peg."""
