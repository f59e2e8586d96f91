"""Choosing a guess by playing a shortlist out.

Level 0 takes the guess with the best estimate. A higher level holds a knockout: round r plays the remaining
guesses out with level r, and the cheapest go on to the next round. Small sets go to the exact search.
To *play out* a guess is to cost the tree that a lower level would grow after it. The *pacesetter* is the
cheapest play-out so far in a round. ranking/climber.pyx explains *climbs*.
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
    # Every guess is ranked in games of up to FEW_GUESSES guesses, and larger games find guesses by climbing.
    # The lower limit below is for scorings that count only placed symbols, where no sieve prunes the ranking.
    RANKS_ALL_BY_PLACED_UP_TO = 1 << 13
    # Once a part has this many codes, guesses with equal part sizes count as making the same split.
    ALIKE_FROM = 64
    # A set of at least this many codes comes early in a game, where symmetry makes many guesses split it
    # alike. A knockout then needs a longer shortlist to find enough distinct splits.
    TWINS_FROM = 1024


cdef inline int size_class(Py_ssize_t count) noexcept nogil:
    cdef int bits = 0
    while count >> bits > 1 and bits < SIZE_CLASSES - 1:
        bits += 1
    return bits


cdef uint64_t signature(const Split *split) noexcept nogil:
    """A hash of the split's parts: of their codes if every part is small, and otherwise of their sizes."""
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
cdef class Lookahead(PackedPolicy):
    """Each of the `levels` is (endgame size, function from a set's size to a plan). See packed/effort.py."""

    def __init__(self, Context context, levels, int penalty, Py_ssize_t most_ranked=FEW_GUESSES):
        """A game with more than `most_ranked` guesses finds its guesses by climbing."""
        super().__init__(context)
        if context.game.ignores_common:
            most_ranked = min(most_ranked, RANKS_ALL_BY_PLACED_UP_TO)
        ranks_all = context.game.guess_count <= most_ranked
        self.estimates, self.exact = Costs(context.game, ESTIMATE, penalty), Exact(context, penalty)
        self.ranker = context.new_ranker(self.estimates, ranks_all)
        self.signatures, self.known_questions = Buffer(), {}
        self.adopt(levels)

    def adopt(self, levels):
        """Switches to these levels. A level that plays as an earlier one did keeps its facts in the memo."""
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
        """Points `moves` at the top level's best guesses, best first, and returns how many: at least one."""
        cdef Knowledge known
        if not self.finishes(at, self.top, &known):
            return self.order(at, self.top, moves)
        moves[0] = <RatedGuess *>self.context.moves.reserve(at.depth, sizeof(RatedGuess))
        moves[0].guess = known.fact.guess
        return 1

    def shortlist(self, Root root):
        """The guesses of `favourites`, as a Python list."""
        cdef RatedGuess *moves
        cdef Py_ssize_t count
        with nogil:
            count = self.favourites(root.position, &moves)
        return [moves[index].guess for index in range(count)]

    cdef bint finishes(self, const Position *at, int level, Knowledge *known) except -1 nogil:
        """Whether the exact search solves the set at this level. If so, `known` has its cost and guess."""
        if at.count > self.endgames[level]:
            return self.exact.closed_form(at, known)
        self.exact.look_up(at, known)
        self.exact.solve(at, INT64_MAX, known)
        return True

    cdef Py_ssize_t order(self, const Position *at, int level, RatedGuess **ordered) except -1 nogil:
        """Holds the level's knockout. Points `ordered` at the entrants, winner first, and counts them."""
        cdef const Plan *plan = &self.plans[level][size_class(at.count)]
        cdef Py_ssize_t entered = max(plan.entrants[0], 1), count, index
        cdef RatedGuess *moves = <RatedGuess *>self.context.moves.reserve(
            at.depth, 2 * entered * sizeof(RatedGuess))
        cdef int round
        cdef Pacesetter pacesetter
        ordered[0] = moves
        if plan.rounds == 0:
            self.ranker.rank(at, plan.climbs, 1, INT64_MAX)
            moves[0] = self.ranker.shortlist.moves[0]
            return 1
        count = entered = self.enter(at, plan.climbs, entered, moves)
        for round in range(plan.rounds):
            count, pacesetter = min(count, plan.entrants[round]), Pacesetter(INT64_MAX, 0)
            for index in range(count):
                moves[index].key = self.play_out(at, moves[index].guess, round, plan.patience, &pacesetter)
                # For n codes, only a candidate that tells them all apart costs less than 2n. Such a
                # candidate would have been played out first, so no later guess can beat this one.
                if pacesetter.cost <= 2 * at.count:
                    moves[0], moves[index] = moves[index], moves[0]
                    return entered
            merge_sort(moves, count, moves + entered)
        return entered

    cdef Py_ssize_t enter(self, const Position *at, int climbs, Py_ssize_t most,
                          RatedGuess *moves) except -1 nogil:
        """Lists and counts up to `most` guesses with the best estimates, one for each distinct split."""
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
                          Pacesetter *pacesetter) except -1 nogil:
        """The cost of opening with `guess` when `level` plays the rest, in units of 1 / PER_GUESS guesses.

        A guess that beats `pacesetter` replaces it. A guess that trails `pacesetter` hopelessly is given up,
        and the result is then only a forecast. The greater the `patience`, the further a guess may trail.
        """
        cdef Split *split = self.context.splitter.split(at, guess)
        cdef int64_t spent = self.exact.own_cost(at), to_come = 0, forecast, allowance
        cdef Py_ssize_t unplayed = at.count - split.wins
        cdef int index
        for index in range(split.count):
            to_come += self.estimate(&split.parts[index])
        cdef int64_t expected = PER_GUESS * spent + to_come
        for index in range(split.count - 1, -1, -1):
            forecast = PER_GUESS * spent + to_come + pacesetter.surplus * unplayed // at.count
            # The first term allows for bias in the estimates, and the second for luck.
            allowance = unplayed // 4 + patience * <int64_t>sqrt(<double>unplayed)
            if (forecast - allowance) // PER_GUESS >= pacesetter.cost:
                return forecast
            spent += self.cost(&split.parts[index], level)
            to_come -= self.estimate(&split.parts[index])
            unplayed -= split.parts[index].count
        if spent < pacesetter.cost:
            pacesetter[0] = Pacesetter(spent, PER_GUESS * spent - expected)
        return PER_GUESS * spent

    cdef int64_t estimate(self, const Position *at) noexcept nogil:
        return PER_GUESS * at.count + self.estimates.of(at.count, at.left)

    cdef int64_t cost(self, const Position *at, int level) except -1 nogil:
        """The cost, in guesses, of the whole tree that `level` plays from this position."""
        cdef Knowledge known
        cdef Fact *fact = &known.fact
        cdef int index
        if self.finishes(at, level, &known):
            return fact.cost
        # The memo ignores the history, so it can hold only costs that do not depend on the history. Symmetry
        # makes a shortlist depend on it, but level 0 takes only the best guess, and climbs use no symmetry.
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
