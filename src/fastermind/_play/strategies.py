"""The strategies by name, and the engine's policies that carry them out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from .._base.checks import exact_str, quote, true_or_false, whole_number
from .._base.errors import InvalidInput
from .._core.ranking.costs import Heuristic
from .._core.search.context import Context
from .._core.search.custom import Custom
from .._core.search.exact import Exact
from .._core.search.lookahead import Lookahead
from .._core.search.policy import OneStep, Policy
from .._core.sets.position import NO_LIMIT, MOST_RATED_ON, Root
from .._engines.interface import start_of
from .._engines.packed.effort import DEFAULT_EFFORT, MAX_EFFORT, PENALTY, levels
from .._engines.packed.position import Position, check_packed
from .._engines.wide import search as wide_choice
from .._engines.wide.position import WidePosition
from .._game.feedback import Reply
from .._game.game import checked_rules, engine_game, game_of
from .._game.rules import Rules

if TYPE_CHECKING:
    from .._core.search.policy import StopFlag

HEURISTICS = {
    "minimax": Heuristic.MINIMAX,
    "most-parts": Heuristic.MOST_PARTS,
    "expected-size": Heuristic.EXPECTED_SIZE,
    "entropy": Heuristic.ENTROPY,
}
STRATEGIES = ("first", *HEURISTICS, "lookahead", "optimal", "auto")
FORECAST = "forecast"  # of the guesses to finish, from the sizes of the parts
MAX_SEARCHED = 1 << 22  # codes: of more, a choice reads only a sample, which would prove nothing
_MEMO_SHARE = 16  # so much smaller than a strategy's memory; the rest is for pages of guesses
_MOST_SCORES = 1 << 32  # of a guess against a candidate: the packed engine takes about a second for so many
_FINALISTS = 64  # guesses

StrategyLike = str | Callable[[Any], Any]
Settings = tuple[Rules, StrategyLike, bool, int]  # the first fields of a Strategy
Rival = tuple[str, dict[Reply, int]]  # a guess, and the sizes of its parts


def checked_settings(rules: Rules, kind: StrategyLike, candidates_only: bool, effort: int) -> Settings:
    if not (isinstance(kind, str) and kind in STRATEGIES) and not callable(kind):
        raise InvalidInput(f"unknown strategy {quote(kind)}: use {', '.join(STRATEGIES)} or a function")
    kind = exact_str(kind) if isinstance(kind, str) else kind
    candidates_only = true_or_false(candidates_only, "candidates_only")
    settings = checked_rules(rules), kind, candidates_only, whole_number(effort, "the effort", 0, MAX_EFFORT)
    if kind in ("lookahead", "optimal"):
        check_packed(rules)
    return settings


@dataclass(frozen=True)
class Strategy:
    """How guesses are chosen, apart from any shipped table. Threads may share one."""

    rules: Rules
    kind: StrategyLike
    candidates_only: bool = False
    effort: int = DEFAULT_EFFORT
    memory: int | None = None  # the most bytes that it keeps between guesses
    _idle: list[Policy] = field(default_factory=list, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        _, kind, candidates_only, effort = checked_settings(*self.settings)
        object.__setattr__(self, "kind", kind)
        object.__setattr__(self, "candidates_only", candidates_only)
        object.__setattr__(self, "effort", effort)

    @property
    def settings(self) -> Settings:
        return self.rules, self.kind, self.candidates_only, self.effort

    @property
    def measure(self) -> StrategyLike:
        """What scores a guess in a ranking: a function, a one-step rule, or FORECAST."""
        return self.kind if callable(self.kind) or self.kind in HEURISTICS else FORECAST

    @property
    def steers(self) -> bool:
        """Whether it is the look-ahead, which tries to keep to a limit on guesses but proves nothing."""
        return self.kind in ("lookahead", "auto")

    @property
    def search_effort(self) -> int:
        return 0 if self.kind == "auto" else self.effort

    def __reduce__(self) -> tuple[Any, ...]:
        return Strategy, self.settings

    def at_effort(self, effort: int) -> "Strategy":
        """A look-ahead. If this is one too, they share policies, as most of their play-outs are the same."""
        other = replace(self, kind="lookahead", effort=effort)
        if self.steers:
            object.__setattr__(other, "_idle", self._idle)
        return other

    @contextmanager
    def policy(self, stop: "StopFlag | None" = None) -> Iterator[Policy]:
        """Lends a policy to one thread. It is kept for the next, with all that it has cached."""
        try:
            policy = self._idle.pop()
        except IndexError:
            policy = self._new_policy()
        if isinstance(policy, Lookahead):
            policy.adopt(levels(self.search_effort))
        policy.watch(stop)
        yield policy
        if self.memory is None or sum(one.nbytes for one in [policy, *self._idle]) <= self.memory:
            self._idle.append(policy)

    def check_size(self, position: Position) -> None:
        if self.kind == "optimal" and len(position) > MAX_SEARCHED:
            raise InvalidInput(f"optimal takes at most {MAX_SEARCHED:,} codes, not {len(position):,}")

    def suggest(self, position: Any, left: int = NO_LIMIT, stop: "StopFlag | None" = None) -> str:
        self.check_size(position)
        with self.policy(stop) as policy:
            return game_of(self.rules).guesses.unpack(policy.suggest(root_for(policy, position, left)))

    def rivals(self, position: Any, count: int) -> list[Rival]:
        """The best guesses by the strategy's measure."""
        if self.kind == "first":
            return [(code, position.parts(code)) for code in islice(position, count)]
        if self.measure == FORECAST:
            policy: Policy = OneStep(self.new_context(), Heuristic.ESTIMATE)
            best = policy.rank(root_for(policy, position), count)
        else:
            with self.policy() as policy:
                best = policy.rank(root_for(policy, position), count)
        return [(guess, position.parts(guess)) for guess in map(game_of(self.rules).guesses.unpack, best)]

    def finalists(self, position: Any) -> list[str]:
        """A one-step strategy's guess or, if finding it would take long, the best guesses on a sample."""
        guesses = game_of(self.rules).guesses
        with self.policy() as policy:
            if not policy.samples and len(position) > (most := _MOST_SCORES // guesses.count):
                return list(map(guesses.unpack, policy.rank(position.root(most=most), _FINALISTS)))
        return [self.suggest(position)]

    def new_context(self) -> Context:
        if self.memory is None:
            return Context(engine_game(self.rules), self.candidates_only)
        return Context(engine_game(self.rules), self.candidates_only, self.memory // _MEMO_SHARE)

    def _new_policy(self) -> Policy:
        context = self.new_context()
        if callable(self.kind):
            from .._game.arrays import order_by

            return Custom(context, partial(order_by, self.kind))
        if self.kind in HEURISTICS:
            return OneStep(context, HEURISTICS[self.kind])
        if self.kind == "first":
            return Policy(context)
        if self.kind == "optimal":
            return Exact(context)
        return Lookahead(context, levels(self.search_effort), PENALTY)


class WideStrategy(Strategy):
    """The same for positions of the wide engine, which has no policies."""

    def suggest(self, position: Any, left: int = NO_LIMIT, stop: "StopFlag | None" = None) -> str:
        return wide_choice.suggest(position, self.kind, self.candidates_only)

    def rivals(self, position: Any, count: int) -> list[Rival]:
        return wide_choice.rivals(position, self.kind, self.candidates_only, count)

    def finalists(self, position: Any) -> list[str]:
        return wide_choice.finalists(position, self.kind, self.candidates_only)


def root_for(policy: Policy, position: Position, left: int = NO_LIMIT) -> Root:
    """For choosing one guess, with no more codes than the policy will read."""
    enough = MOST_RATED_ON if policy.samples or len(position) > MAX_SEARCHED else MAX_SEARCHED
    return position.root(left, enough)


def strategy_for(
    rules: Rules, kind: StrategyLike, candidates_only: bool = False, effort: int = DEFAULT_EFFORT
) -> Strategy:
    """For a game of any size."""
    is_wide = isinstance(start_of(checked_rules(rules)), WidePosition)
    return (WideStrategy if is_wide else Strategy)(rules, kind, candidates_only, effort)
