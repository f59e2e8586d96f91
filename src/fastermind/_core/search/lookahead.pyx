"""Choosing a guess by playing a shortlist out.

Level 0 takes the guess with the best estimate. A higher level holds a knockout: each round plays the
remaining guesses out with the next level up, and the cheapest go on. Small sets go to the exact search.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport INT64_MAX, uint64_t

from ..ranking.costs cimport ESTIMATE, PER_GUESS
from ..ranking.shortlist cimport merge_sort
from ..sets.codes cimport scrambled
from ..sets.position cimport FEW_GUESSES, MOST_RATED_ON, Root
from ..sets.splitter cimport Split
from .context cimport Context
from .memo cimport Fact

cdef enum:
    # Every guess is ranked in games of up to this many, and climbs find some in larger ones. The second
    # limit is for scorings that count only the placed symbols, where no sieve can prune the ranking.
    RANKS_ALL_BY_PLACED_UP_TO = 1 << 13
    ALIKE_FROM = 64       # codes: guesses whose parts are this large and equal in size count as mirror images
    TWINS_FROM = 1024     # codes: larger sets come early in a game, where a guess has many mirror images


cdef inline int size_class(Py_ssize_t count) noexcept nogil:
    cdef int bits = 0
    while count >> bits > 1 and bits < SIZE_CLASSES - 1:
        bits += 1
    return bits


cdef uint64_t signature(const Split *split) noexcept nogil:
    """Equal for guesses that make the same parts, or large parts of the same sizes."""
    cdef uint64_t total = split.wins, part
    cdef Py_ssize_t index, code
    for index in range(split.count):
        part = split.parts[index].count
        if split.parts[split.count - 1].count < ALIKE_FROM:
            for code in range(split.parts[index].count):
                part += scrambled(split.parts[index].codes[code])
        total += scrambled(part)
    return total


cdef inline bint is_new(const uint64_t *signatures, Py_ssize_t last) noexcept nogil:
    cdef Py_ssize_t earlier
    for earlier in range(last):
        if signatures[earlier] == signatures[last]:
            return False
    return True


@cython.final
cdef class Lookahead(Policy):
    """_engines/packed/effort.py makes the `levels`."""

    def __init__(self, Context context, levels, int penalty):
        super().__init__(context)
        most_ranked = RANKS_ALL_BY_PLACED_UP_TO if context.game.ignores_common else FEW_GUESSES
        ranks_all = context.game.guess_count <= most_ranked
        self.estimates, self.exact = Costs(context.game, ESTIMATE, penalty), Exact(context, penalty)
        self.ranker = context.new_ranker(self.estimates, ranks_all)
        self.signatures, self.known_questions = Buffer(), {}
        self.adopt(levels)

    def adopt(self, levels):
        """Plays by these from now on. The memo still serves each level that plays as an earlier one did."""
        if levels is self.levels:
            return
        cdef Plan *plan
        self.levels, ways = levels, ()
        for self.top, (endgame, plan_for) in enumerate(levels):
            assert self.top < MAX_LEVELS, "too many levels"
            self.endgames[self.top] = endgame if self.ranker.climber is None else 0
            ways += (self.endgames[self.top], plan_for)
            if ways not in self.known_questions:
                self.known_questions[ways] = self.context.memo.new_question()
            self.questions[self.top] = self.known_questions[ways]
            for bits in range(SIZE_CLASSES):
                plan = &self.plans[self.top][bits]
                plan.climbs, rounds, plan.patience = plan_for(1 << bits)
                assert len(rounds) <= self.top, "each round is played out by a lower level"
                plan.rounds = plan.entrants[0] = 0
                for entrants in rounds:
                    plan.entrants[plan.rounds] = entrants
                    plan.rounds += 1

    @property
    def samples(self):
        return self.ranker.climber is not None and self.plans[self.top][size_class(MOST_RATED_ON)].rounds == 0

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        cdef RatedGuess *moves
        self.favourites(at, &moves)
        return moves[0].guess

    cdef Py_ssize_t favourites(self, const Position *at, RatedGuess **moves) except -1 nogil:
        """One guess or more, best first."""
        cdef Knowledge known
        if not self.finishes(at, self.top, &known):
            return self.order(at, self.top, moves)
        moves[0] = <RatedGuess *>self.context.moves.reserve(at.depth, sizeof(RatedGuess))
        moves[0].guess = known.fact.guess
        return 1

    def finalists(self, Root root):
        """The same, for Python."""
        cdef RatedGuess *moves
        cdef Py_ssize_t count
        with nogil:
            count = self.favourites(root.position, &moves)
        return [moves[index].guess for index in range(count)]

    cdef bint finishes(self, const Position *at, int level, Knowledge *known) except -1 nogil:
        """Whether the exact search gives the position's cost and guess."""
        if at.count > self.endgames[level]:
            return self.exact.closed_form(at, known)
        self.exact.look_up(at, known)
        self.exact.solve(at, INT64_MAX, known)
        return True

    cdef Py_ssize_t order(self, const Position *at, int level, RatedGuess **ordered) except -1 nogil:
        """The entrants of a knockout, the winner first."""
        cdef const Plan *plan = &self.plans[level][size_class(at.count)]
        cdef Py_ssize_t entered = max(plan.entrants[0], 1), count, index
        cdef RatedGuess *moves = <RatedGuess *>self.context.moves.reserve(at.depth, 2 * entered * sizeof(RatedGuess))
        cdef int round
        cdef Lead lead
        ordered[0] = moves
        if plan.rounds == 0:
            self.ranker.rank(at, plan.climbs, 1, INT64_MAX)
            moves[0] = self.ranker.shortlist.moves[0]
            return 1
        count = entered = self.enter(at, plan.climbs, entered, moves)
        for round in range(plan.rounds):
            count, lead = min(count, plan.entrants[round]), Lead(INT64_MAX, 0)
            for index in range(count):
                moves[index].key = self.play_out(at, moves[index].guess, round, plan.patience, &lead)
                if lead.cost <= 2 * at.count:  # the least there is, as the closed form has failed
                    moves[0], moves[index] = moves[index], moves[0]
                    return entered
            merge_sort(moves, count, moves + entered)
        return entered

    cdef Py_ssize_t enter(self, const Position *at, int climbs, Py_ssize_t most, RatedGuess *moves) except -1 nogil:
        """Lists the guesses with the best estimates, one for each way to split the set."""
        cdef Py_ssize_t wanted = (2 if at.count < TWINS_FROM else 16) * most, count = 0, index
        cdef uint64_t *signatures = <uint64_t *>self.signatures.reserve(most * sizeof(uint64_t))
        cdef Split *split
        for index in range(self.ranker.rank(at, climbs, wanted, INT64_MAX)):
            moves[count] = self.ranker.shortlist.moves[index]
            split = self.context.splitter.split(at, moves[count].guess)
            signatures[count] = signature(split)
            if (split.wins or split.count > 1) and is_new(signatures, count):
                count += 1
            if count == most:
                break
        assert count > 0, "a candidate always wins a game, so some guess must enter"
        return count

    cdef int64_t play_out(self, const Position *at, code_t guess, int level, int patience,
                          Lead *lead) except -1 nogil:
        """A guess's cost in the estimate's units, or a forecast of it once it trails the lead hopelessly."""
        cdef Split *split = self.context.splitter.split(at, guess)
        cdef int64_t spent = self.exact.own_cost(at), to_come = 0, forecast, allowance
        cdef Py_ssize_t unplayed = at.count - split.wins
        cdef int index
        for index in range(split.count):
            to_come += self.estimate(&split.parts[index])
        cdef int64_t expected = PER_GUESS * spent + to_come
        for index in range(split.count - 1, -1, -1):
            forecast = PER_GUESS * spent + to_come + lead.surplus * unplayed // at.count
            allowance = unplayed // 4 + patience * <int64_t>sqrt(<double>unplayed)  # for bias, and for luck
            if (forecast - allowance) // PER_GUESS >= lead.cost:
                return forecast
            spent += self.cost(&split.parts[index], level)
            to_come -= self.estimate(&split.parts[index])
            unplayed -= split.parts[index].count
        if spent < lead.cost:
            lead[0] = Lead(spent, PER_GUESS * spent - expected)
        return PER_GUESS * spent

    cdef int64_t estimate(self, const Position *at) noexcept nogil:
        return PER_GUESS * at.count + self.estimates.of(at.count, at.left)

    cdef int64_t cost(self, const Position *at, int level) except -1 nogil:
        """Of the whole tree that a level plays."""
        cdef Knowledge known
        cdef Fact *fact = &known.fact
        cdef int index
        if self.finishes(at, level, &known):
            return fact.cost
        # The memo does not see the history. Symmetry makes a shortlist depend on that, though not its best
        # guess, and climbs use no symmetry.
        cdef bint memorable = level == 0 or self.ranker.climber is not None
        if memorable and self.context.memo.recall(at, self.questions[level], fact):
            return fact.cost
        cdef RatedGuess *moves
        self.order(at, level, &moves)
        cdef Split *split = self.context.splitter.split(at, moves[0].guess)
        fact.cost = self.exact.own_cost(at)
        for index in range(split.count):
            fact.cost += self.cost(&split.parts[index], level)
        if memorable:
            self.context.memo.store(fact)
        return fact.cost
