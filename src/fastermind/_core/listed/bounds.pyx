"""All that the listed engine learns of a set without searching it, and the memo that keeps what it learns.

A *level* tells apart the searches that share a memo: see search.pyx.
"""

cimport cython
from libc.stdint cimport uint64_t

from ..search.policy cimport HARD
from ..sets.position cimport MAX_DEPTH, can_spare_three, left_after
from ..sets.splitter cimport Split
from .caps cimport floor_under, tighter
from .kernels cimport BATCH_SETS
from .legal cimport hash_of_demands
from .scanner cimport FLOOR_SHIFT, floor_of, is_probe

cdef enum:
    # Set sizes, in codes.
    CHEAPER_THAN_MEMO = 6  # up to this size, trying the candidates is quicker than a look in the memo
    CANDIDATES_UP_TO = 16  # a candidate rarely splits a larger set well enough to solve it
    SHARED_FROM = 32       # smaller sets are too many, and too quick, to be worth the shared memo's lock
    BATCHED_FROM = 1024    # the parts of a smaller set are scanned as quickly one at a time

    LEVEL_BITS = 4
    MOST_CLAIMS = 8 * BATCH_SETS
    # A batch usually raises a large part's bound by 1 for every so many codes. `raise_floors` stops adding a
    # move's parts once that forecast would refute the move.
    CODES_FOR_A_GUESS = 4


cdef struct Claim:
    # A claim records that a move waits for the batch's set `number`. `cost` is what the move's floor already
    # counts for that set.
    RatedGuess *move
    int number
    int64_t cost


cdef int by_candidates(Bounds self, const Position *at, Known *known) except -1 nogil:
    """Solves the set if a candidate leaves at most one pair of codes together, and the limit allows."""
    cdef int least = <int>at.count - 1, parts
    cdef Py_ssize_t index
    known.fact.certainty = BY_CANDIDATES
    if known.fact.cost > 2 * at.count:
        return 0
    self.splitter.meter.spend(16 * at.count)
    for index in range(at.count):
        parts = self.splitter.parts_of(at, at.codes[index], least)
        if parts:
            least, known.fact.guess = parts + 1, at.codes[index]
        if parts == at.count:
            known.fact.cost, known.fact.certainty = 2 * at.count - 1, SOLVED
            return 0
    known.fact.cost = 2 * at.count
    if least == at.count and can_spare_three(at):
        known.fact.certainty = SOLVED
    return 0


cdef int recall(Bounds self, const Position *at, int level, Known *known) except -1 nogil:
    """Gives the set's fact its hash, and adds what the memo knows. A bound that is already higher is kept."""
    cdef int64_t question = <int64_t>(hash_of_demands(self.game, at) << LEVEL_BITS | <uint64_t>level)
    cdef Fact fact = known.fact
    if at.count >= SHARED_FROM:
        self.shared_memo.recall(at, question, &fact)
    else:
        self.own_memo.recall(at, question, &fact)
    fact.cost, fact.certainty = max(fact.cost, known.fact.cost), max(fact.certainty, known.fact.certainty)
    known.fact = fact
    return 0


cdef inline void start_from_size(const Position *at, Cap cap, Known *known) noexcept nogil:
    known.cap, known.fact.size, known.fact.guess = cap, 0, at.codes[0]
    known.fact.cost = floor_under(cap, at.count, at.left)
    known.fact.certainty = SOLVED if at.count <= 2 else BY_SIZE


cdef int bound_quickly(Bounds self, const Position *at, int level, Known *known) except -1 nogil:
    if known.fact.certainty == BY_SIZE and at.count <= CHEAPER_THAN_MEMO:
        by_candidates(self, at, known)
    if known.fact.certainty != SOLVED:
        recall(self, at, level, known)
    if known.fact.certainty == BY_SIZE and at.count <= CANDIDATES_UP_TO:
        by_candidates(self, at, known)
    return 0


cdef int settle_claims(Bounds self, const Position *at, Cap cap, const Claim *claims,
                       Py_ssize_t count) except -1 nogil:
    """Stores the bounds that the batch has found, and adds them to the floors of the moves that waited."""
    cdef Fact *fact
    cdef int number, most
    cdef Py_ssize_t index
    cdef int64_t rise
    for number in range(self.batch.count):
        fact, most = self.batch.facts + number, self.batch.most_parts(number)
        fact.cost = max(fact.cost, floor_under(tighter(cap, most, most), fact.size, left_after(at)))
        fact.certainty = BY_SCAN
        self.remember(fact)
    for index in range(count):
        rise = self.batch.facts[claims[index].number].cost - claims[index].cost
        claims[index].move.key = min(floor_of(claims[index].move[0]) + rise, HARD) << FLOOR_SHIFT
    return 0


@cython.final
cdef class Bounds:
    """Finds lower bounds on the costs of sets, for one thread at a time.

    Other threads may use `shared_memo` meanwhile. One memo may be given as both `own_memo` and `shared_memo`.
    """

    def __init__(self, ListedSplitter splitter, bint candidates_only, Memo own_memo, Memo shared_memo):
        self.game, self.splitter, self.scanner = splitter.game, splitter, Scanner(splitter, candidates_only)
        self.own_memo, self.shared_memo = own_memo, shared_memo
        self.trials, self.claims = BufferList(MAX_DEPTH), Buffer()

    cdef int look_up(self, const Position *at, int level, Known *known) except -1 nogil:
        """Fills in `known` from the set's size, its candidates and the memo."""
        start_from_size(at, self.game.cap, known)
        return bound_quickly(self, at, level, known)

    cdef int remember(self, const Fact *fact) except -1 nogil:
        if fact.size >= SHARED_FROM:
            return self.shared_memo.store(fact)
        return self.own_memo.store(fact)

    cdef int by_scan(self, const Position *at, int64_t budget, Known *known) except -1 nogil:
        """Raises the set's bound to the least floor of any guess, or to the budget. It may solve the set."""
        # Two guesses can find every code only at a cost of at most two for each.
        cdef int64_t below = min(budget, 2 * at.count + 1 if at.left == 2 else HARD)
        if not self.scanner.scan(at, &known.cap, below, 1):
            known.fact.cost = max(below, floor_under(known.cap, at.count, at.left))
            if at.left == 2 and known.fact.cost > 2 * at.count:
                known.fact.cost = HARD
            return self.remember(&known.fact)
        cdef RatedGuess first = self.scanner.best.moves[0]
        cdef int64_t floor = floor_of(first)
        known.fact.cost = max(known.fact.cost, floor, floor_under(known.cap, at.count, at.left))
        known.fact.guess, known.fact.certainty = first.guess, BY_SCAN
        # The first guess reaches its floor if it leaves no two codes together, or wins and leaves one pair.
        # And if no guess splits the set at all, the codes can only be guessed in turn.
        cdef bint is_in_time = at.tries != 1 if is_probe(first) else can_spare_three(at)
        if floor < 2 * at.count or floor == 2 * at.count and is_in_time:
            known.fact.certainty = SOLVED
        elif known.cap.branching == 1:
            known.fact.certainty = SOLVED
        return self.remember(&known.fact)

    cdef int start_trial(self, const Position *at, Cap cap, int level, code_t guess, int64_t budget,
                         Py_ssize_t smallest, Trial *trial) except -1 nogil:
        """Splits a set by a guess, and looks up its parts of at least `smallest` codes, which are at `level`.

        It stops once the guess is refuted.
        """
        cdef const Split *split = self.splitter.split(at, guess)
        cdef int index, small = 0
        trial.shortfall = budget - at.count if at.left > 0 else 0
        while small < split.count and split.parts[small].count <= 2:
            trial.shortfall -= floor_under(cap, split.parts[small].count, split.parts[small].left)
            small += 1
        trial.parts, trial.count = split.parts + small, split.count - small
        trial.known = <Known *>self.trials.reserve(at.depth, trial.count * sizeof(Known))
        for index in range(trial.count):
            start_from_size(trial.parts + index, cap, trial.known + index)
            trial.shortfall -= trial.known[index].fact.cost
        for index in range(trial.count - 1, -1, -1):
            if trial.shortfall <= 0 or trial.parts[index].count < smallest:
                break
            trial.shortfall += trial.known[index].fact.cost
            bound_quickly(self, trial.parts + index, level, trial.known + index)
            trial.shortfall -= trial.known[index].fact.cost
        return 0

    cdef int scan_parts(self, Trial *trial) except -1 nogil:
        """Scans the parts, the largest first, until the guess is refuted."""
        cdef int index
        for index in range(trial.count - 1, -1, -1):
            if trial.shortfall > 0 and trial.known[index].fact.certainty < BY_SCAN:
                trial.shortfall += trial.known[index].fact.cost
                self.by_scan(trial.parts + index, trial.shortfall, trial.known + index)
                trial.shortfall -= trial.known[index].fact.cost
        return 0

    cdef Py_ssize_t raise_floors(self, const Position *at, Cap cap, RatedGuess *moves, Py_ssize_t count,
                                 int64_t budget) except -1 nogil:
        """Raises the floors of the first few moves, by one batch of their large parts, for an exact search.

        Returns how many moves it has dealt with.
        """
        if at.count < BATCHED_FROM or self.batch is None:
            return count
        cdef Py_ssize_t smallest = self.batch.smallest_set(), done = 0, claimed = 0
        cdef Claim *claims = <Claim *>self.claims.reserve(MOST_CLAIMS * sizeof(Claim))
        cdef Known *known
        cdef Trial trial
        cdef int index
        self.batch.open()
        while done < count and self.batch.count < BATCH_SETS and claimed < MOST_CLAIMS:
            if floor_of(moves[done]) < budget:
                self.start_trial(at, cap, 0, moves[done].guess, budget, smallest, &trial)
                moves[done].key = min(budget - trial.shortfall, HARD) << FLOOR_SHIFT
                for index in range(trial.count - 1, -1, -1):
                    known = trial.known + index
                    if trial.shortfall <= 0 or trial.parts[index].count < smallest:
                        break
                    if self.batch.count == BATCH_SETS or claimed == MOST_CLAIMS:
                        break
                    if known.fact.certainty < BY_SCAN:
                        claims[claimed] = Claim(
                            moves + done, self.batch.add(trial.parts + index, &known.fact), known.fact.cost)
                        claimed += 1
                        trial.shortfall -= trial.parts[index].count // CODES_FOR_A_GUESS
            done += 1
        if self.batch.run():
            settle_claims(self, at, cap, claims, claimed)
        return done
