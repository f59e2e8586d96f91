"""A subset of a game's secrets, with one bit for each secret.

A secret's first pegs are its head, and the rest are its tail. Every head takes the same list of tails, so
one small set of bit planes (see planes.pyx) serves the whole game. A guess is scored against the head
directly, and its unmatched pegs are scored against the planes. Where a secret's symbols are distinct, a
tail holds ranks among the symbols that its head leaves, and not the symbols themselves.
"""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

import math

from ..simd.backends cimport kernels
from ..simd.kernels cimport (COMMON_STEP, MAX_LENGTH, MAX_PARTS, MAX_SYMBOLS, TILE_WORDS, Selection, Shape,
                             Sum, bits_in, lowest_bit)
from .codes cimport extended, joined, sampled, symbol_at, unpack
from .game cimport WIN
from .listing cimport Space, list_codes
from .planes cimport NO_SYMBOL

cdef enum:
    MAX_TAILS = 1 << 15  # the planes of so many tails fit the second-level cache
    MAX_TAIL_WORDS = MAX_TAILS >> 6


cdef Py_ssize_t most_codes(Space space) except -1:
    return (math.perm if space.distinct else pow)(space.symbols, space.length)


cdef Py_ssize_t list_all(Space space, Buffer codes) except -1:
    cdef Py_ssize_t most = most_codes(space)
    return list_codes(&space, 0, most, <code_t *>codes.reserve(most * sizeof(code_t)))


@cython.final
cdef class Tails:
    def __init__(self, PackedGame game):
        cdef Space space = game.secrets
        while most_codes(space) > MAX_TAILS:  # the head takes one more position
            space.length, space.symbols = space.length - 1, space.symbols - space.distinct
            space.barred_first = 0
        self.game, self.length, self.head_length = game, space.length, game.length - space.length
        self.codes, copies = Buffer(), min(self.length, game.shape.copies)
        self.planes = Planes(Shape(self.length, space.symbols, copies, game.shape.answers_repeats))
        cdef Py_ssize_t count = list_all(space, self.codes)
        self.planes.load(<code_t *>self.codes.memory.data, count)


cdef void find_alphabet(Tails tails, code_t head, uint8_t *symbols) noexcept nogil:
    """Writes the game's symbol for each symbol that a tail may hold after this head."""
    cdef unsigned taken = 0
    cdef int position, symbol, rank = 0
    if tails.game.secrets.distinct:
        for position in range(tails.head_length):
            taken |= 1u << symbol_at(head, tails.head_length, position)
    for symbol in range(tails.game.symbols):
        symbols[rank] = <uint8_t>symbol
        rank += not taken >> symbol & 1


cdef void translate_pairs(Tails tails, code_t head, uint8_t *pairs) noexcept nogil:
    """Writes a table that turns a byte of a tail, which is two ranks, into two symbols after this head."""
    cdef uint8_t alphabet[MAX_SYMBOLS]
    cdef int first, second
    find_alphabet(tails, head, alphabet)
    for first in range(tails.planes.shape.symbols):
        for second in range(tails.planes.shape.symbols):
            pairs[extended(first, second)] = <uint8_t>extended(alphabet[first], alphabet[second])


cdef inline code_t secret_at(Tails tails, code_t head, const uint8_t *pairs, Py_ssize_t index) noexcept nogil:
    cdef code_t ranks = (<code_t *>tails.codes.memory.data)[index], tail = 0
    cdef int pair
    if not tails.game.secrets.distinct:
        return joined(head, ranks, tails.length)
    for pair in range(MAX_LENGTH // 2):
        tail |= <code_t>pairs[ranks >> 8 * pair & 0xFF] << 8 * pair
    return joined(head, tail & (<code_t>1 << 4 * tails.length) - 1, tails.length)


cdef struct HeadScore:
    int placed, common
    uint8_t unmatched[MAX_SYMBOLS]  # the guess's pegs that are left for the tail, by symbol


cdef inline void score_head(Tails tails, code_t head, const uint8_t *guess, HeadScore *score) noexcept nogil:
    cdef int position, symbol, placed = 0, common = 0
    cdef uint8_t answered
    memset(score.unmatched, 0, MAX_SYMBOLS)
    for position in range(tails.game.length):
        score.unmatched[guess[position]] += 1
    for position in range(tails.head_length):
        symbol = symbol_at(head, tails.head_length, position)
        answered = score.unmatched[symbol]
        if not tails.game.shape.answers_repeats:
            answered = answered > 0
        score.unmatched[symbol] -= answered
        placed += symbol == guess[position]
        common += answered
    score.placed, score.common = placed, common


cdef inline void select_planes(Tails tails, code_t head, const uint8_t *guess, const HeadScore *score,
                               Py_ssize_t word, Selection *selection) noexcept nogil:
    """Selects the planes that score the tails against the pegs that the head left unmatched."""
    cdef uint8_t[MAX_SYMBOLS] counts, alphabet, rank_of
    cdef uint8_t symbols[MAX_LENGTH]
    cdef int position, symbol
    find_alphabet(tails, head, alphabet)
    memset(rank_of, NO_SYMBOL, sizeof(rank_of))
    for symbol in range(tails.planes.shape.symbols):
        rank_of[alphabet[symbol]] = <uint8_t>symbol
        counts[symbol] = score.unmatched[alphabet[symbol]]
    for position in range(tails.length):
        symbols[position] = rank_of[guess[tails.head_length + position]]
    tails.planes.select(symbols, counts, word, selection)


cdef Py_ssize_t add_part(Tails tails, code_t head, const uint8_t *guess, int part, const uint64_t *among,
                         uint64_t *kept, Py_ssize_t count) noexcept nogil:
    """Adds to the mask `kept` each tail in `among` that, after this head, the guess puts in the part.

    `kept` has `count` tails already, and the new count is returned. While the count is 0, `kept` may hold
    garbage.
    """
    cdef uint64_t found[MAX_TAIL_WORDS]
    cdef HeadScore score
    cdef Selection selection
    cdef unsigned commons, placeds
    cdef Py_ssize_t more, word, words = tails.planes.words
    cdef int index
    score_head(tails, head, guess, &score)
    for index in range(tails.game.first_pattern[part], tails.game.first_pattern[part + 1]):
        commons = tails.game.patterns[index].commons >> score.common
        placeds = tails.game.patterns[index].placeds >> score.placed & (2u << tails.length) - 1
        if not commons or not placeds:
            continue
        select_planes(tails, head, guess, &score, 0, &selection)
        more = kernels.match(&selection, commons, placeds, among, &found[0] if count else kept, words)
        if count and more:
            for word in range(words):
                kept[word] |= found[word]
        count += more
    return count


cdef void mask_planes(Sum *sum, const uint64_t *mask, Py_ssize_t words, uint64_t *out) noexcept nogil:
    cdef const uint64_t *plane
    cdef Py_ssize_t index, word
    for index in range(sum.count):
        plane, sum.planes[index] = sum.planes[index], out
        for word in range(words):
            out[word] = plane[word] & mask[word]
        out += words


cdef void count_parts(Tails tails, Head head, const uint8_t *guess, const uint64_t *among,
                      int64_t *sizes) noexcept nogil:
    """Adds one head's secrets to the sizes of the guess's parts.

    The kernel also counts the tails that are not in the set, as if they were in none of the selected planes.
    The last statement subtracts those tails again.
    """
    cdef uint64_t masked[2][MAX_LENGTH][TILE_WORDS]
    cdef HeadScore score
    cdef Selection selection
    cdef Py_ssize_t word = 0, words
    score_head(tails, head.code, guess, &score)
    cdef const uint8_t *part_of = tails.game.grouping.part_of + score.placed
    while word < tails.planes.words:
        words = min(TILE_WORDS, tails.planes.words - word)
        select_planes(tails, head.code, guess, &score, word, &selection)
        selection.common_to_all += score.common
        if head.count < tails.planes.count:
            mask_planes(&selection.placed, among + word, words, masked[0][0])
            mask_planes(&selection.common, among + word, words, masked[1][0])
        kernels.histogram(&selection, 64 * words, part_of, sizes)
        word += words
    sizes[part_of[COMMON_STEP * selection.common_to_all]] -= 64 * word - head.count


cdef SecretSet with_room(Tails tails, Py_ssize_t heads, Py_ssize_t masks):
    """Returns an empty set with room for so many heads and masks."""
    cdef SecretSet made = SecretSet.__new__(SecretSet)
    cdef Py_ssize_t words = masks * tails.planes.words
    made.tails, made.memory = tails, Buffer.__new__(Buffer)
    made.masks = <uint64_t *>made.memory.reserve(words * sizeof(uint64_t) + heads * sizeof(Head))
    made.heads = <Head *>(made.masks + words)
    return made


cdef inline uint64_t *mask_at(SecretSet secrets, Py_ssize_t head) noexcept nogil:
    return secrets.masks + head * secrets.mask_stride


cdef void keep_part(SecretSet secrets, const uint8_t *guesses, Py_ssize_t guess_count, int part,
                    SecretSet kept) noexcept nogil:
    """Fills `kept` with the secrets that any of the guesses puts in the part.

    No two of the guesses may put the same secret in the part, or that secret would be counted twice.
    """
    cdef Py_ssize_t index, guess, count
    cdef const uint64_t *among
    cdef uint64_t *mask
    cdef code_t head
    cdef int length = secrets.tails.game.length
    for index in range(secrets.head_count):
        head, among, mask = secrets.heads[index].code, mask_at(secrets, index), mask_at(kept, kept.head_count)
        count = 0
        for guess in range(guess_count):
            count = add_part(secrets.tails, head, guesses + guess * length, part, among, mask, count)
        if count:
            kept.heads[kept.head_count] = Head(head, count)
            kept.head_count += 1
            kept.count += count


cdef void gather(SecretSet secrets, Py_ssize_t start, Py_ssize_t span, Py_ssize_t picks,
                 code_t *out) noexcept nogil:
    """Writes an even sample of the `span` codes from rank `start` on."""
    cdef uint8_t pairs[MAX_SYMBOLS * MAX_SYMBOLS]
    cdef Py_ssize_t index, word, pick = 0, wanted = start, rank, word_end, head_end = 0
    cdef uint64_t bits
    cdef code_t head
    for index in range(secrets.head_count):
        head, word_end, word = secrets.heads[index].code, head_end, 0
        head_end += secrets.heads[index].count
        if pick < picks and wanted < head_end and secrets.tails.game.secrets.distinct:
            translate_pairs(secrets.tails, head, pairs)
        while pick < picks and wanted < head_end:
            bits, rank = mask_at(secrets, index)[word], word_end
            word_end += bits_in(bits)
            while wanted < word_end:
                while rank < wanted:
                    bits &= bits - 1
                    rank += 1
                out[pick] = secret_at(secrets.tails, head, pairs, 64 * word + lowest_bit(bits))
                pick += 1
                if pick == picks:
                    return
                wanted = start + sampled(pick, picks, span)
            word += 1


@cython.final
cdef class SecretSet:
    """An immutable set. It stores only the heads that keep some tail, each with a mask over the tails."""

    @staticmethod
    def everything(PackedGame game):
        cdef Tails tails = Tails(game)
        cdef Space space = game.secrets
        cdef Buffer codes = Buffer()
        space.length = tails.head_length
        cdef Py_ssize_t index, head_count = list_all(space, codes), tail_count = tails.planes.count
        cdef SecretSet whole = with_room(tails, head_count, 1)
        whole.head_count, whole.count = head_count, head_count * tail_count
        for index in range(head_count):
            whole.heads[index] = Head((<code_t *>codes.memory.data)[index], tail_count)
        memset(whole.masks, 0, tails.planes.words * sizeof(uint64_t))
        for index in range(tail_count):
            whole.masks[index // 64] |= <uint64_t>1 << index % 64
        return whole

    @property
    def nbytes(self):
        """The memory that this set takes, without the tails, which all the sets of a game share."""
        return self.memory.memory.capacity

    cpdef SecretSet in_part(self, code_t guess, int part):
        """Returns the secrets that the guess puts in the part of this index."""
        assert 0 <= part < self.tails.game.parts, "no such part"
        cdef uint8_t symbols[MAX_LENGTH]
        cdef SecretSet kept = with_room(self.tails, self.head_count, self.head_count)
        kept.mask_stride = self.tails.planes.words
        unpack(guess, self.tails.game.length, symbols)
        if self.head_count == 1:  # filtering one head takes less time than letting go of the GIL
            keep_part(self, symbols, 1, part, kept)
        else:
            with nogil:
                keep_part(self, symbols, 1, part, kept)
        return kept

    def among(self, bytes codes):
        """Returns the secrets that are among these different codes, which have a byte for each peg."""
        cdef SecretSet kept = with_room(self.tails, self.head_count, self.head_count)
        kept.mask_stride = self.tails.planes.words
        keep_part(self, codes, len(codes) // self.tails.game.length, WIN, kept)
        return kept

    def part_sizes(self, code_t guess):
        """Returns the size of each part that the guess makes, in the order of the game's parts."""
        cdef int64_t sizes[MAX_PARTS + 1]
        cdef uint8_t symbols[MAX_LENGTH]
        cdef Py_ssize_t index
        memset(sizes, 0, sizeof(sizes))
        unpack(guess, self.tails.game.length, symbols)
        with nogil:
            for index in range(self.head_count):
                count_parts(self.tails, self.heads[index], symbols, mask_at(self, index), sizes)
        assert sizes[self.tails.game.parts] == 0, "an outcome happened that cannot"
        return [sizes[index] for index in range(self.tails.game.parts)]

    def codes(self, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t most):
        """Returns the packed codes of ranks `start` to `stop`, or an even sample of `most` of them."""
        cdef Py_ssize_t span = max(0, min(stop, self.count) - start), picks = min(span, most)
        out = PyBytes_FromStringAndSize(NULL, picks * sizeof(code_t))
        cdef code_t *codes = <code_t *>PyBytes_AsString(out)
        with nogil:
            gather(self, start, span, picks, codes)
        return out
