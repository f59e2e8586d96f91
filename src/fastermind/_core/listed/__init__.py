"""The listed engine's sets, bounds and searches, for games whose guesses are few enough to number."""
