"""The engine for games that are too large to pack, and for lists of words. Each peg takes one byte."""
