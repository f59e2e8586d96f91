"""Choosing a guess in a game that is too large to pack, or is played on a list of words."""

from functools import lru_cache
from itertools import islice
from random import Random

from ..._base.errors import InvalidInput
from ..._core.ranking.costs import Heuristic
from ..._core.wide.blocks import Blocks
from ..._core.wide.choice import Chooser, part_costs
from ..._core.wide.playout import MOST_PLAYED_OUT, Playout
from ..._game.feedback import Reply
from ..._game.game import game_of
from ..._game.rules import Rules
from .known_codes import every_code
from .position import WidePosition

_MOST_RANKED = 1 << 16  # guesses: a one-step strategy climbs where there are more, unless they are words
_GUIDES = 1024  # codes: most guesses are rated on no more
_STARTS = 128  # candidates: the best of so many start the climbs
_LAPS = 4  # climbs from each start, if the budget lasts
_FINALISTS = 64  # guesses: so many are looked at more closely
_MOST_SCORES = 1 << 28  # of a guess against a candidate: this engine takes a second or two for so many
_MISSES = 256  # the codes that come nearest to fitting stand in, where none was found that does


def suggest(position: WidePosition, kind: object, candidates_only: bool) -> str:
    return (_best if position.turns else _best_openings)(position, _named(kind), candidates_only, 1)[0]


def rivals(
    position: WidePosition, kind: object, candidates_only: bool, count: int
) -> list[tuple[str, dict[Reply, int]]]:
    """The suggestion and the next best, each with the sizes of its parts."""
    guesses = [
        suggest(position, kind, candidates_only),
        *_best(position, _named(kind), candidates_only, count),
    ]
    return [(guess, position.parts(guess)) for guess in islice(dict.fromkeys(guesses), count)]


def finalists(position: WidePosition, kind: object, candidates_only: bool) -> list[str]:
    """The suggestion; or, where finding that would take long, the best guesses on a sample."""
    guesses = game_of(position.rules).guesses
    if _ranks_all(position, _named(kind)) and position.size * guesses.count > _MOST_SCORES:
        return list(map(guesses.spell, _heats(position, _named(kind), candidates_only, _FINALISTS)))
    return [suggest(position, kind, candidates_only)]


def _named(kind: object) -> str:
    if not isinstance(kind, str):
        raise InvalidInput(
            "a function cannot be the strategy of a game this large, or on a list: "
            "use auto or a one-step strategy, or choose from Candidates.sample() yourself"
        )
    return kind


def _best(position: WidePosition, kind: str, candidates_only: bool, count: int) -> list[str]:
    _, guesses, _ = game_of(position.rules)
    if kind == "first" and position.exact:
        best = list(islice(position, count))
    elif kind == "first":
        best = list(map(guesses.spell, sorted(position.found or position.survey.misses)[:count]))
    else:
        choose = _rank_all if _ranks_all(position, kind) else _climb
        best = list(map(guesses.spell, choose(position, kind, candidates_only, count)))
    played = {guess for guess, _ in position.turns}
    return [guess for guess in best if guess not in played or guess in position] or [_unplayed(position)]


_best_openings = lru_cache(maxsize=16)(_best)


def _ranks_all(position: WidePosition, kind: str) -> bool:
    guesses = game_of(position.rules).guesses
    return guesses.words is not None or (kind != "auto" and guesses.count <= _MOST_RANKED)


def _rank_all(position: WidePosition, kind: str, candidates_only: bool, count: int) -> list[bytes]:
    """Every guess on every candidate. But `auto` first finds its finalists on a sample of a long list."""
    codes = position.known.tails
    chooser = _chooser(position, kind, codes, count)
    if kind == "auto" and codes.count > _GUIDES:
        chooser.rank(b"".join(_heats(position, kind, candidates_only, max(count, _FINALISTS))), may_win=True)
    else:
        chooser.rank(codes.codes, may_win=True)
        chooser.rank(b"" if candidates_only else _every_guess(position.rules), may_win=False)
    return chooser.best()


def _heats(position: WidePosition, kind: str, candidates_only: bool, count: int) -> list[bytes]:
    """The best of all the guesses, as judged on a sample of the candidates."""
    chooser = _chooser(position, kind, _blocks(position, _guides(position.found)), count)
    chooser.rank(
        position.known.tails.codes if candidates_only else _every_guess(position.rules), may_win=True
    )
    return chooser.best()


def _climb(position: WidePosition, kind: str, candidates_only: bool, count: int) -> list[bytes]:
    """From the best of some candidates. Of many codes, a few guide the first climbs, and all the last."""
    codes = position.found or list(position.survey.misses[:_MISSES])
    if not codes:
        return []
    guides = _guides(codes)
    best = guides if candidates_only else guides[:_STARTS]
    for judges in [guides, codes] if len(guides) < len(codes) else [codes]:
        blocks = _blocks(position, judges)
        chooser = _chooser(position, kind, blocks, max(count, _FINALISTS))
        chooser.rank(b"".join(best), may_win=True)
        if not candidates_only:
            chooser.climb(b"".join(chooser.best()[:_FINALISTS] * _LAPS), position.budget // 3)
        best = chooser.best()
    if kind == "auto" and len(codes) <= MOST_PLAYED_OUT:
        best.sort(key=Playout(position.game, blocks, _costs(position, Heuristic.ESTIMATE, blocks)).total)
    return best[:count]


def _guides(codes: list[bytes]) -> list[bytes]:
    return codes[:: (len(codes) - 1) // _GUIDES + 1]


def _chooser(position: WidePosition, kind: str, codes: Blocks, width: int) -> Chooser:
    heuristic = Heuristic.ESTIMATE if kind == "auto" else Heuristic[kind.upper().replace("-", "_")]
    return Chooser(position.game, codes, heuristic, _costs(position, heuristic, codes), width)


def _costs(position: WidePosition, heuristic: Heuristic, codes: Blocks) -> bytes:
    lengths = game_of(position.rules).feedback.typical_lengths
    return _part_costs(heuristic, 1 << codes.count.bit_length(), lengths)


def _blocks(position: WidePosition, codes: list[bytes]) -> Blocks:
    return Blocks(position.game, b"".join(codes), position.rules.length)


def _unplayed(position: WidePosition) -> str:
    """For a position in which no code was found, and the guesses that looked best have been played."""
    secrets, played = game_of(position.rules).secrets, {guess for guess, _ in position.turns}
    source = Random(len(played))
    while (guess := secrets.random(source)) in played:
        pass
    return guess


_part_costs = lru_cache(maxsize=64)(part_costs)


@lru_cache(maxsize=8)
def _every_guess(rules: Rules) -> bytes:
    return every_code(game_of(rules).guesses)
