"""What rules mean. This is the one place that reads their switches."""

from functools import lru_cache
from typing import NamedTuple, TypeVar

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._core.sets.game import PackedGame
from .feedback import EitherOrder, Feedback
from .notation import spelling_of
from .scoring import SCORINGS
from .spaces import CodeSpace, WordList
from .terms import Terms

AnyTerms = TypeVar("AnyTerms", bound=Terms)


class Game(NamedTuple):
    secrets: CodeSpace
    guesses: CodeSpace  # those that may be suggested; `guesses.playable` may be recorded
    feedback: Feedback

    @property
    def shape(self) -> object:
        """Equal for games that differ only in what their symbols are called."""
        return self.secrets.shape, self.guesses.shape, self.feedback


@lru_cache(maxsize=64)
def game_of(rules: Terms) -> Game:
    spelling = spelling_of(rules)
    zero = "".join(symbol for symbol in spelling.symbols if spelling.names[symbol] == "0")
    barred_first = "" if rules.leading_zero else zero
    secrets = CodeSpace(rules.length, spelling.symbols, rules.distinct_secret, barred_first)
    guesses = CodeSpace(rules.length, spelling.symbols, rules.distinct_guess, barred_first, spelling.blank)
    if rules.words is not None:
        secrets = WordList.within(secrets, rules.words.secrets)
        guesses = WordList.within(guesses, rules.words.guesses)
    feedback = (EitherOrder if rules.unordered_reply else Feedback)(SCORINGS[rules.scoring](rules.length))
    return Game(secrets, guesses, feedback)


@lru_cache(maxsize=16)
def engine_game(rules: Terms) -> PackedGame:
    return PackedGame(*game_of(rules))


def checked_rules(rules: AnyTerms) -> AnyTerms:
    if not isinstance(rules, Terms):
        raise InvalidInput(f"expected Rules, such as Rules.named('classic'), not {quote(rules)}")
    return rules
