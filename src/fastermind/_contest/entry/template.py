"""An entry for the contest, from fastermind. It needs Python 3.6 or later, and nothing else.

The entry follows a precomputed tree of guesses. Where the tree stops, it lists the codes that still fit and
plays the one that can get the most different replies from them.
"""

import base64
import zlib
from functools import lru_cache
from itertools import chain, combinations, compress, islice, permutations
from math import factorial
from operator import eq
from typing import Any, Dict, FrozenSet, Iterator, List, Optional, Sequence, Tuple

__all__ = ["decodificatore"]

Code = Tuple[int, ...]
Reply = Tuple[int, ...]  # a reply's two numbers, sorted, because the contest gives them in either order
Row = Tuple[Code, Reply]

CHARACTERS = False  # whether a guess is returned as characters, not as ints
MAX_SAMPLED_CODES = 64  # the most codes compared to choose a guess; a stored tree leaves at most 32
GUESS_BYTES = 5  # a node starts with its guess, stored as one hexadecimal digit for each position
BLANK = -1
DIGIT_OF = {form: digit for digit in range(10) for form in (digit, str(digit))}
BITS_TO_BYTES = bytes.maketrans(b"01", b"\0\1")


def decodificatore(configurazione: Sequence[Any]) -> List[Any]:
    """The next guess for `[N, (guess, (a, b)), ...]`: N distinct digits, replies in either order."""
    length, rows = read_history(configurazione)
    guess = tree_guess(length, rows) or best_splitter(candidates(length, rows))
    return [str(digit) if CHARACTERS else digit for digit in guess]


def read_history(history: Sequence[Any]) -> Tuple[int, List[Row]]:
    if not history or str(history[0]) not in map(str, range(1, 11)):
        raise ValueError("configurazione must start with N, the number of digits, from 1 to 10")
    length, rows = int(history[0]), []
    for number, (guess, reply) in enumerate(history[1:], 1):
        if len(guess) != length or len(reply) != 2:
            raise ValueError(f"row {number} must be a guess of {length} digits and a reply of two numbers")
        rows.append((tuple(DIGIT_OF.get(item, BLANK) for item in guess), tuple(sorted(map(int, reply)))))
    return length, rows


def tree_guess(length: int, rows: List[Row]) -> Optional[Code]:
    """The stored tree's next guess, or None if the history leaves the tree or goes past its end."""
    if length not in TREES:
        return None
    node = 0
    for guess, reply in rows:
        expected, size, _ = read_node(length, node)
        if guess != expected:
            return None
        node, end = node + 1, node + size
        while node < end and read_node(length, node)[2] != reply:
            node += read_node(length, node)[1]
        if node == end:
            return None
    return read_node(length, node)[0]


@lru_cache(maxsize=1024)
def read_node(length: int, index: int) -> Tuple[Code, int, Reply]:
    """Return a node's guess, the number of nodes in its subtree, and the reply that leads to the node."""
    count, columns = unpacked_tree(length)
    node = columns[index::count]
    guess = int.from_bytes(node[:GUESS_BYTES], "little")
    size = int.from_bytes(node[GUESS_BYTES:-1], "little")
    return tuple(map(int, f"{guess:0{length}x}")), size, divmod(node[-1], 16)


@lru_cache(maxsize=None)
def unpacked_tree(length: int) -> Tuple[int, bytes]:
    count, text = TREES[length]
    return count, zlib.decompress(base64.b64decode(text))


def best_splitter(codes: List[Code]) -> Code:
    """The code that gets the most different replies from the other codes. The lowest code wins a tie."""
    return max(sorted(codes), key=lambda guess: len({score(code, guess) for code in codes if code != guess}))


def score(secret: Code, guess: Code) -> Reply:
    placed = sum(map(eq, secret, guess))
    misplaced = len(set(secret).intersection(guess)) - placed
    return (placed, misplaced) if placed < misplaced else (misplaced, placed)


def candidates(length: int, rows: List[Row]) -> List[Code]:
    """The codes that fit the history, or an evenly spaced sample if there are many."""
    sets = digit_sets(length)
    for guess, reply in rows:
        tried, shared = set(guess), sum(reply)
        sets = [digits for digits in sets if len(digits & tried) == shared]
    fitting = [(digits, fitting_orders(digits, rows)) for digits in map(tuple, map(sorted, sets))]
    count = sum(bin(orders).count("1") for _, orders in fitting)
    if not count:
        raise ValueError("no code fits the history")
    codes = chain.from_iterable(listed(digits, orders) for digits, orders in fitting if orders)
    sample = list(islice(codes, 0, None, 1 + count // MAX_SAMPLED_CODES))
    # An earlier guess still fits if its reply was (0, N), which may mean N digits placed or N misplaced. The
    # game went on, so leave that guess out unless no other code fits.
    guessed = {guess for guess, _ in rows}
    return [code for code in sample if code not in guessed] or sample


@lru_cache(maxsize=None)
def digit_sets(length: int) -> List[FrozenSet[int]]:
    return [frozenset(digits) for digits in combinations(range(10), length)]


def fitting_orders(digits: Code, rows: List[Row]) -> int:
    """A bit set of the digits' permutations that fit the history. Bit i stands for the i-th permutation."""
    planes = bit_planes(len(digits))
    orders = (1 << factorial(len(digits))) - 1
    for guess, reply in rows:
        placing = [orders]  # placing[k] holds the permutations that match the guess in k positions so far
        for position, digit in enumerate(guess):
            if digit in digits:
                hits = planes[position][digits.index(digit)]
                placing = [same & ~hits | fewer & hits for same, fewer in zip([*placing, 0], [0, *placing])]
        orders = sum(those for placed, those in enumerate(placing) if placed in reply)
    return orders


@lru_cache(maxsize=None)
def bit_planes(length: int) -> List[List[int]]:
    """Item [position][rank] is a bit set of the permutations of range(length) with `rank` at `position`."""
    orders = bytes(chain.from_iterable(permutations(range(length))))
    marks = [(b"0" * rank + b"1").ljust(256, b"0") for rank in range(length)]
    return [[int(orders[at::length].translate(mark)[::-1], 2) for mark in marks] for at in range(length)]


def listed(digits: Code, orders: int) -> Iterator[Code]:
    return compress(permutations(digits), f"{orders:b}"[::-1].encode().translate(BITS_TO_BYTES))


# Maps N to (node count, nodes). The nodes are in preorder, and are stored as every node's first byte, then
# every node's second byte, and so on. Those bytes are compressed with zlib and encoded in base64.
TREES: Dict[int, Tuple[int, str]] = {}
