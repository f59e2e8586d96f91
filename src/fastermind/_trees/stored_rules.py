"""The rules of a game, as the header of a tree's file or of a checkpoint holds them."""

from dataclasses import fields
from typing import Any

from .._game.rules import Rules
from .._game.words import Words


def stored_rules(rules: Rules) -> dict[str, Any]:
    """Returns plain values for JSON. `hard` and `words` are left out where they have their defaults."""
    stored = {field.name: getattr(rules, field.name) for field in fields(rules)}
    if not rules.hard:
        del stored["hard"]
    if (words := stored.pop("words")) is not None:
        stored["words"] = {"secrets": words.secrets, "guesses": sorted({*words.guesses} - {*words.secrets})}
    return stored


def read_rules(stored: Any) -> Rules:
    """Returns the rules in a header. Bad ones raise ValueError, TypeError or KeyError."""
    if dict(stored).get("words") is None:
        return Rules(**stored)
    words = Words.read(stored["words"]["secrets"], stored["words"]["guesses"], stored["length"])
    return Rules(**{**stored, "words": words})
