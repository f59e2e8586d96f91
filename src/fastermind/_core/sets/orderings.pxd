# Functions for `orderless` games, where only a win tells two orderings of the same symbols apart. The reply
# to one ordering separates its other orderings from all other codes. So a position holds either some
# orderings of one multiset, or every legal ordering of several multisets.
from libc.stdint cimport int64_t, uint64_t

from .codes cimport code_t, symbol_at
from .game cimport PackedGame
from .listing cimport Space, may_follow
from .position cimport NO_LIMIT, Position


cdef inline uint64_t copies_in(code_t code, int length) noexcept nogil:
    """Returns how many copies of each symbol the code has, in four bits a symbol."""
    cdef uint64_t copies = 0
    cdef int position
    for position in range(length):
        copies += <uint64_t>1 << 4 * symbol_at(code, length, position)
    return copies


cdef inline bint has_one_multiset(const Position *at, int length) noexcept nogil:
    cdef uint64_t copies = copies_in(at.codes[0], length)
    cdef Py_ssize_t index
    for index in range(1, at.count):
        if copies_in(at.codes[index], length) != copies:
            return False
    return True


cdef inline bint is_lowest_ordering(const Space *space, code_t code) noexcept nogil:
    cdef unsigned allowed
    cdef int position
    for position in range(1, space.length):
        allowed = may_follow(space, code >> 4 * (space.length - position), position)
        if not allowed >> symbol_at(code, space.length, position) & 1:
            return False
    return True


cdef inline int64_t legal_orderings(const Space *space, code_t code) noexcept nogil:
    cdef uint64_t copies = 0
    cdef int64_t orderings = 1
    cdef int position, symbol, may_lead = 0
    for position in range(space.length):
        symbol = symbol_at(code, space.length, position)
        copies += <uint64_t>1 << 4 * symbol
        orderings = orderings * (position + 1) // <int>(copies >> 4 * symbol & 15)
        may_lead += not space.barred_first >> symbol & 1
    return orderings * may_lead // space.length


cdef inline int64_t cost_in_turn(const Position *at, int64_t penalty) noexcept nogil:
    """Returns the cost of guessing the codes one by one, which is the only way to play one multiset."""
    cdef int64_t count = at.count, late = 0
    if at.left != NO_LIMIT:
        late = max(0, count - max(0, at.left))
    return count * (count + 1) // 2 + penalty * (late * (late + 1) // 2)


cdef inline int64_t floor_of_multisets(PackedGame game, const Position *at) noexcept nogil:
    """Returns a lower bound on the cost of a position that holds every ordering of its multisets.

    Each guess hits at most one multiset, whose orderings must then be guessed one by one.
    """
    assert game.orderless, "this is no bound where orderings can be told apart"
    cdef int64_t total = 0, most = 1, orderings, unreached = at.count
    cdef Py_ssize_t index
    for index in range(at.count):
        if is_lowest_ordering(&game.secrets, at.codes[index]):
            orderings = legal_orderings(&game.secrets, at.codes[index])
            total += orderings * (orderings - 1) // 2
            most = max(most, orderings)
    while unreached > 0:
        total += unreached
        unreached -= most
        most *= game.branching
    return total
