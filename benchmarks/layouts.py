"""The NumPy baselines: contest-8 in several layouts, each made before the clock starts.

No digit repeats in a secret, so what it has in common with a guess is the size of an intersection.
"""

import numpy as np

LENGTH, DIGITS = 8, 10


def digit_masks(codes):
    return np.bitwise_or.reduce(np.uint16(1) << codes, axis=-1)


def nibbles(codes):
    return np.bitwise_or.reduce(codes.astype(np.uint32) << np.arange(0, 4 * LENGTH, 4, np.uint32), axis=-1)


class ArrayOfCodes:
    """A subclass counts each code's `placed` and `common` digits."""

    def prune(self, guess, reply):
        """Which codes fit and how many, as `Candidates.filter` finds; neither copies the codes out."""
        placed = self.placed(guess)
        kept = placed == reply[0]
        kept |= placed == reply[1]
        kept &= self.common(guess) == sum(reply)
        return kept, np.count_nonzero(kept)

    def unpack(self, kept):
        return kept

    def histogram(self, guess):
        """A reply's cell is placed * (LENGTH + 1) + misplaced, which is placed * LENGTH + common."""
        cells = self.placed(guess) * np.uint8(LENGTH) + self.common(guess)
        return np.bincount(cells, minlength=(LENGTH + 1) ** 2).reshape(LENGTH + 1, LENGTH + 1)


class Packed(ArrayOfCodes):
    def __init__(self, codes):
        self.masks, self.codes = digit_masks(codes), self.pack(codes)

    def common(self, guess):
        return np.bitwise_count(self.masks & digit_masks(guess))


class Columns(ArrayOfCodes):
    """A byte a code for each position, and for each digit's presence. NumPy's byte loops are vectorised."""

    def __init__(self, codes):
        self.columns = np.ascontiguousarray(codes.T)
        self.has = np.array([(self.columns == digit).any(0) for digit in range(DIGITS)])

    def common(self, guess):
        return self.count(self.has[digit] for digit in set(guess))

    def placed(self, guess):
        return self.count(map(np.equal, self.columns, guess))

    def count(self, conditions):
        total = np.zeros(self.columns.shape[1], np.uint8)
        for condition in conditions:
            total += condition.view(np.uint8)
        return total


class Nibbles(Packed):
    """A word a code, four bits a digit."""

    pack = staticmethod(nibbles)

    def placed(self, guess):
        difference = self.codes ^ nibbles(guess)
        difference |= difference >> 2
        difference |= difference >> 1
        difference &= 0x11111111
        return LENGTH - np.bitwise_count(difference)


class OneHot(Packed):
    """A bit for each position and digit: 80 bits, in a word of 64 and one of 16."""

    def pack(self, codes):
        hot = (codes[..., None] == np.arange(DIGITS, dtype=np.uint8)).reshape(*codes.shape[:-1], -1)
        packed = np.packbits(hot, axis=-1)
        return packed[..., :8].copy().view(np.uint64).ravel(), packed[..., 8:].copy().view(np.uint16).ravel()

    def placed(self, guess):
        (wide, narrow), (guess_wide, guess_narrow) = self.codes, self.pack(guess)
        return np.bitwise_count(wide & guess_wide) + np.bitwise_count(narrow & guess_narrow)


class BitPlanes:
    """fastermind's own idea, in NumPy: one bit a code, and adders over whole planes."""

    def __init__(self, codes):
        at = [[np.packbits(column == digit) for digit in range(DIGITS)] for column in codes.T.copy()]
        self.at = np.array(at).view(np.uint64)
        self.has = np.bitwise_or.reduce(self.at)

    def prune(self, guess, reply):
        placed = binary_sum([self.at[position, digit] for position, digit in enumerate(guess)])
        kept = equal(binary_sum([self.has[digit] for digit in set(guess)]), sum(reply))
        kept &= equal(placed, reply[0]) | equal(placed, reply[1])
        return kept, np.bitwise_count(kept).sum()

    def unpack(self, kept):
        return np.unpackbits(kept.view(np.uint8)).view(bool)


def binary_sum(planes):
    """The planes of the sum's bits, lowest first, by carry-save adders."""
    bits = []
    while planes:
        total, carries = planes.pop(), []
        while planes:
            first = planes.pop()
            carry, total = total & first, total ^ first
            if planes:
                second = planes.pop()
                carry |= total & second
                total ^= second
            carries.append(carry)
        bits.append(total)
        planes = carries
    return bits


def equal(bits, number):
    """Where the sum is `number`, which must fit in its bits."""
    lowest, *others = (plane if number >> place & 1 else ~plane for place, plane in enumerate(bits))
    for plane in others:
        lowest = lowest & plane
    return lowest
