"""Scanning a set: trying every legal guess on it, to find its cap and the guesses with the least floors.

A guess that makes m parts of n codes, with the win counted twice, has the floor 3n - m. Where a game has few
replies, large parts raise that floor. There are four ways to scan. Unless the width is 1, the way
depends only on the set's size and on the game, so a set's guesses always come in the same order.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t

from ..ranking.costs cimport ESTIMATE
from ..ranking.shortlist cimport merge_sort
from ..search.policy cimport HARD
from ..sets.codes cimport code_t
from ..simd.kernels cimport LANES, SMALL_SET, Lanes, lowest_bit
from .best cimport offer, sort_best
from .caps cimport found_in_two, tighter
from .kernels cimport ROOMS, Counted, Scan, Weighed, listed_kernels
from .rater cimport Sizes

cdef enum:
    NO_ROOM = (1 << 15) - 1  # the largest room that `weigh_parts` takes; no set of a search is as large
    WEIGHED_FROM = 12        # in a smaller set, few parts are large enough to raise a floor


cdef inline void offer_move(Scanner self, const Position *at, code_t guess, int parts, bint wins,
                            int64_t excess, int64_t squares, Cap *found) noexcept nogil:
    """Offers a guess whose `parts` include any win, and raises `found` to the parts that it makes."""
    found.most, found.branching = max(found.most, parts + wins), max(found.branching, parts - wins)
    cdef int64_t floor = 3 * at.count - parts - wins + excess
    if wins or parts > 1:  # a guess that neither wins nor splits the set is never needed
        offer(&self.best, floor << FLOOR_SHIFT | <int64_t>(not wins) << PROBE_SHIFT | squares, guess)


cdef int by_pairs(Scanner self, const Position *at, int64_t below, Cap *found) except -1 nogil:
    """Compares the codes in pairs. A narrow list holds only the guesses that come close to the most parts."""
    cdef uint64_t *probes = self.legal.at(at)
    cdef Counted *counted = <Counted *>self.counted.memory.data
    cdef Py_ssize_t index, count, width = self.best.width
    cdef int slack = 0 if width == 1 else <int>min(2 + width // 6, SMALL_SET)
    cdef Scan scan
    self.splitter.scan_of(at, probes, &scan)
    for index in range(at.count):
        probes[at.codes[index] // LANES] &= ~(<uint64_t>1 << at.codes[index] % LANES)
    # The guesses that make at most `beat` parts are skipped, so the cap must allow for those.
    cdef int parts, beat = <int>max(3 * at.count - below, 1)
    found.most = found.branching = beat
    count = listed_kernels().list_by_parts(&scan, beat, slack, counted)
    for index in range(count):
        offer_move(self, at, counted[index].guess, counted[index].parts, False, 0, 0, found)
    # The candidates come last, when the scan has brought their replies into the cache.
    for index in range(at.count):
        parts = self.splitter.parts_of(at, at.codes[index], max(beat, found.most - max(slack, 1)))
        if parts:
            offer_move(self, at, at.codes[index], parts, True, 0, 0, found)
    sort_best(&self.best)
    while slack and self.best.count and floor_of(self.best.moves[self.best.count - 1]) >= (
            3 * at.count - found.most + slack):
        self.best.count -= 1
    return self.splitter.meter.spend(work_of_scan(at.count) * self.game.blocks + at.count * at.count)


cdef int by_bits(Scanner self, const Position *at, Cap *found) except -1 nogil:
    """Counts the different replies to every guess, in time that grows only in step with the set's size."""
    cdef uint64_t *legal = self.legal.at(at)
    cdef uint8_t *parts = <uint8_t *>self.counted.memory.data
    cdef Py_ssize_t index, block, blocks = 0
    cdef uint64_t lanes
    cdef code_t guess
    cdef Scan scan
    self.splitter.scan_of(at, legal, &scan)
    listed_kernels().count_by_bits(&scan, <Lanes *>parts)
    for index in range(at.count):
        guess = at.codes[index]
        legal[guess // LANES] &= ~(<uint64_t>1 << guess % LANES)
        offer_move(self, at, guess, parts[guess], True, 0, 0, found)
    for block in range(self.game.blocks):
        lanes = legal[block]
        blocks += lanes != 0
        while lanes:
            guess, lanes = block * LANES + lowest_bit(lanes), lanes & lanes - 1
            offer_move(self, at, guess, parts[guess], False, 0, 0, found)
    return self.splitter.meter.spend(work_of_scan(at.count) * blocks)


cdef int by_replies(Scanner self, const Position *at, Cap cap, Cap *found) except -1 nogil:
    """Counts each reply's codes.

    A part's floor is that of `floor_under` with this cap and no limit, cut off after ROOMS steps.
    """
    cdef const uint64_t *legal = self.legal.at(at)
    cdef const uint8_t *replies = self.game.few_replies
    cdef uint16_t rooms[ROOMS]
    cdef int64_t room = found_in_two(cap)
    cdef Py_ssize_t block, winner = 0
    cdef uint64_t lanes
    cdef code_t guess
    cdef int step, lane
    cdef Weighed weighed
    cdef Scan scan
    rooms[0] = <uint16_t>(cap.most - 1)
    for step in range(1, ROOMS):
        room = min(1 + cap.branching * room, NO_ROOM)
        rooms[step] = <uint16_t>room
    cdef bint has_rows = at.count <= SMALL_SET  # the rows of a large set may not be worth their memory
    if has_rows:
        self.splitter.scan_of(at, legal, &scan)
    for block in range(self.game.blocks):
        lanes = legal[block]
        if not lanes:
            continue
        self.splitter.meter.spend(at.count * self.game.reply_count // 2 + 4 * LANES)
        if not has_rows:
            self.rater.load(at, block, &scan)
        listed_kernels().weigh_parts(
            &scan, <int>block if has_rows else 0, replies, self.game.reply_count, rooms, &weighed)
        while lanes:
            lane = lowest_bit(lanes)
            guess, lanes = block * LANES + lane, lanes & lanes - 1
            while winner < at.count - 1 and at.codes[winner] < guess:
                winner += 1
            offer_move(self, at, guess, weighed.parts[lane], at.codes[winner] == guess, weighed.excess[lane],
                       weighed.squares[lane], found)
    return 0


cdef int one_by_one(Scanner self, const Position *at, Cap *found) except -1 nogil:
    """Counts the parts of one guess after another, for a large set whose replies take several bytes."""
    cdef const uint64_t *legal = self.legal.at(at)
    cdef uint64_t lanes
    cdef int64_t squares
    cdef Py_ssize_t block
    cdef code_t guess
    cdef int part
    cdef Scan scan
    cdef Sizes parts
    for block in range(self.game.blocks):
        lanes = legal[block]
        if lanes:
            self.rater.load(at, block, &scan)
        while lanes:
            self.rater.sizes_in_lane(lowest_bit(lanes), &parts)
            squares = 0
            for part in range(parts.count):
                squares += parts.sizes[part] * parts.sizes[part]
            guess = block * LANES + lowest_bit(lanes)
            offer_move(self, at, guess, parts.count, parts.wins, 0, squares, found)
            lanes &= lanes - 1
    return 0


@cython.final
cdef class Scanner:
    def __init__(self, ListedSplitter splitter, bint candidates_only):
        self.game, self.splitter, self.rater = splitter.game, splitter, ListedRater(splitter, ESTIMATE)
        self.legal, self.moves, self.counted = LegalGuesses(self.game, candidates_only), Buffer(), Buffer()
        self.best.moves = <RatedGuess *>self.moves.reserve(2 * self.game.guesses * sizeof(RatedGuess))
        self.counted.reserve(self.game.blocks * LANES * sizeof(Counted))

    cdef Py_ssize_t scan(self, const Position *at, Cap *cap, int64_t below, Py_ssize_t width) except -1 nogil:
        """Lists in `best` up to `width` guesses whose floors are below `below`, and returns how many.

        The least floor comes first, and a narrower list is the start of a wider one. `cap` must hold for the
        set, and is tightened. With a width of 1 the caller wants only a bound. The floor that is found may
        then be weaker if `cap` was loose, and it may be `below` or more.
        """
        cdef Cap found = Cap(0, 0), used = cap[0]
        cdef bint weighs = self.game.reply_count and at.count >= WEIGHED_FROM
        cdef bint sets_bits = at.count >= BY_BITS_FROM and self.game.shape.reply_bytes == 1
        # With two guesses left, a guess must tell all the codes apart, and `by_pairs` soon drops the others.
        if width == 1 and at.left == 2:
            weighs = sets_bits = False
        if width == 1 and (weighs or sets_bits or at.count > SMALL_SET):
            below = HARD  # only `by_pairs` gains from a low `below`, so the others find the least floor
        self.best.count, self.best.width, self.best.below = 0, width, below << FLOOR_SHIFT
        if weighs:
            by_replies(self, at, used, &found)
        elif sets_bits:
            by_bits(self, at, &found)
        elif at.count <= SMALL_SET:
            by_pairs(self, at, below, &found)
        else:
            one_by_one(self, at, &found)
        cap[0] = tighter(used, found.most, found.branching)
        if weighs and width > 1 and (cap.most < used.most or cap.branching < used.branching):
            return self.scan(at, cap, below, width)  # the order must not depend on the cap that was given
        return sort_best(&self.best)

    cdef Py_ssize_t shortlist(self, const Position *at, Cap *cap, Py_ssize_t width) except -1 nogil:
        """Like `scan`, but of the guesses with the least floors it lists those with the best forecasts."""
        cdef Py_ssize_t index, kept = 0, count = self.scan(at, cap, HARD, 8 + 3 * width)
        cdef RatedGuess *listed = self.best.moves
        for index in range(count):
            listed[index].key = self.rater.rate(at, listed[index].guess)
        merge_sort(listed, count, listed + count)
        for index in range(count):
            # Two guesses with one forecast most likely split the set in the same way.
            if kept == 0 or listed[index].key != listed[kept - 1].key or width >= count:
                listed[kept] = listed[index]
                kept += 1
        self.best.count = min(kept, width)
        return self.best.count
