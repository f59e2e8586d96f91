"""Everything that meets NumPy. It is imported only when an array is wanted."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.checks import each_item, quote
from .._base.errors import InvalidInput
from .._core.calls import pairs
from .._core.sets.histograms import add_histograms
from .codes import Code, read_indices
from .game import engine_game, game_of
from .notation import spelling_of
from .terms import Terms


def encode(rules: Terms, codes: object) -> NDArray[np.uint8]:
    indices = bytearray(_read_codes(rules, codes, "codes", is_secret=False))
    if (peg := indices.find(len(game_of(rules).guesses.alphabet))) >= 0:
        raise InvalidInput(f"row {peg // rules.length + 1} of the codes has a letter that no listed word has")
    return np.frombuffer(indices, dtype=np.uint8).reshape(-1, rules.length)


def decode(rules: Terms, array: ArrayLike) -> list[Code]:
    pegs = game_of(rules).guesses.spell(_read_array(rules, array, "codes", is_secret=False).tobytes())
    public, length = spelling_of(rules).public, rules.length
    return [public(pegs[start : start + length]) for start in range(0, len(pegs), length)]


def replies(rules: Terms, secrets: object, guesses: object) -> NDArray[np.uint8]:
    hidden = _read_either(rules, secrets, "secrets", is_secret=True)
    tried = _read_either(rules, guesses, "guesses", is_secret=False)
    table = np.frombuffer(pairs.replies(game_of(rules).feedback, hidden, tried), dtype=np.uint8)
    return table.reshape(len(hidden) // rules.length, len(tried) // rules.length, 2)


def joined(chunks: Iterable[bytes], count: int, length: int) -> NDArray[np.uint8]:
    indices, done = np.empty(count * length, dtype=np.uint8), 0
    for chunk in chunks:
        indices[done : done + len(chunk)] = np.frombuffer(chunk, dtype=np.uint8)
        done += len(chunk)
    return indices.reshape(count, length)


def packed_histograms(rules: Terms, chunks: Iterable[bytes], guesses: ArrayLike) -> NDArray[np.int64]:
    indices = _read_array(rules, guesses, "guesses", is_secret=False).astype(np.uint64)
    shifts = np.arange(4 * rules.length - 4, -1, -4).astype(np.uint64)
    # In order, a guess finds some of its planes still in the fastest cache.
    packed, places = np.unique((indices << shifts).sum(axis=1, dtype=np.uint64), return_inverse=True)
    side = rules.length + 1
    counts = pairs.zeros(packed.nbytes * side * side)  # a count is as wide as a code
    add_histograms(engine_game(rules), game_of(rules).feedback.reply_for, chunks, packed.tobytes(), counts)
    return np.frombuffer(counts, dtype=np.int64).reshape(-1, side, side)[places]


def wide_histograms(rules: Terms, chunks: Iterable[bytes], guesses: ArrayLike) -> NDArray[np.int64]:
    indices = _read_array(rules, guesses, "guesses", is_secret=False).tobytes()
    counts = pairs.histograms(game_of(rules).feedback, chunks, indices)
    return np.frombuffer(counts, dtype=np.int64).reshape(-1, rules.length + 1, rules.length + 1)


def order_by(function: Callable[[Any], Any], shown: bytearray, rows: bytearray, width: int) -> list[int]:
    """The best guesses by a user's function, from (guess, wins) pairs and a row of part sizes for each."""
    guesses, wins = np.frombuffer(shown, dtype=np.int64).reshape(-1, 2).T
    scores = _scores(function, np.frombuffer(rows, dtype=np.int64).reshape(len(guesses), -1))
    rivals = np.flatnonzero(scores == scores.min()) if width == 1 else np.arange(len(scores))
    ranked = rivals[np.lexsort((guesses[rivals], -wins[rivals], scores[rivals]))]
    return list(dict.fromkeys(guesses[ranked].tolist()))[:width]


def score_by(function: Callable[[Any], Any], sizes: list[int]) -> float:
    return float(_scores(function, np.array([sizes], dtype=np.int64))[0])


def _scores(function: Callable[[Any], Any], sizes: NDArray[np.int64]) -> NDArray[Any]:
    rows, answer = len(sizes), function(sizes)
    scores = _as_array(answer)
    if scores.shape != (rows,) or scores.dtype.kind not in "biuf" or np.isnan(scores).any():
        raise InvalidInput(
            f"a strategy must score each of its {rows} rows, never as NaN, not {quote(answer)}"
        )
    return scores


def _read_either(rules: Terms, codes: object, name: str, is_secret: bool) -> bytes:
    if isinstance(codes, np.ndarray) and codes.dtype.kind not in "UO":
        return _read_array(rules, codes, name, is_secret).tobytes()
    return _read_codes(rules, codes, name, is_secret)


def _read_codes(rules: Terms, codes: object, name: str, is_secret: bool) -> bytes:
    demand = f"{name} must be a list of codes"
    if isinstance(codes, str):
        raise InvalidInput(f"{demand}, not the one string {quote(codes)}")
    rows: list[bytes] = []
    for number, code in enumerate(each_item(codes, demand), 1):
        try:
            rows.append(read_indices(rules, code, is_secret))
        except InvalidInput as error:
            raise InvalidInput(f"row {number} of the {name}: {error}") from None
    return b"".join(rows)


def _read_array(rules: Terms, indices: ArrayLike, name: str, is_secret: bool) -> NDArray[np.uint8]:
    array, (secrets, guesses, _) = _as_array(indices), game_of(rules)
    if array.shape in ((0,), (0, rules.length)):
        return np.empty((0, rules.length), dtype=np.uint8)
    if array.dtype.kind not in "iu" or array.shape[1:] != (rules.length,):
        raise InvalidInput(
            f"{name} must be an (n, {rules.length}) array of integers, not {array.shape} of {array.dtype}"
        )
    last = len((secrets if is_secret else guesses).alphabet) - 1
    if array.min() < 0 or array.max() > last:
        row = np.flatnonzero(((array < 0) | (array > last)).any(axis=1))[0]
        raise InvalidInput(
            f"row {row + 1}: {array[row].tolist()} has an index outside 0 to {last}. "
            "An array holds symbol indices, as rules.encode() gives them"
        )
    return array.astype(np.uint8)


def _as_array(value: Any) -> NDArray[Any]:
    try:
        return np.asarray(value)
    except (ValueError, TypeError) as error:
        raise InvalidInput(f"{quote(value)} is not an array: {error}") from None
