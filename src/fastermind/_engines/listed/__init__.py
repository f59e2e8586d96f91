"""The engine for games whose guesses are few enough to number: lists of words, and games with marks."""
