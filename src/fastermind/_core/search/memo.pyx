"""What a search has learnt about sets: a hash table that grows to a bound, then forgets."""

cimport cython
from cpython.pythread cimport (WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
                               PyThread_release_lock)
from libc.string cimport memset

from ..sets.codes cimport scrambled


cdef inline Fact *pair_for(Memo self, const Fact *fact) noexcept nogil:
    """The two slots where the fact may be stored.

    The first slot keeps the fact about the largest set, which is the dearest to solve again. The second slot
    holds the latest fact that was too small for the first slot or was pushed out of it.
    """
    return self.facts + (fact.key & self.slots - 2)


cdef inline bint same_set(const Fact *a, const Fact *b) noexcept nogil:
    return a.key == b.key and a.check == b.check and a.size == b.size


cdef int enlarge(Memo self) except -1 nogil:
    cdef size_t slot, half = self.slots
    self.facts = <Fact *>self.buffer.reserve(2 * half * sizeof(Fact))
    self.slots = 2 * half
    memset(self.facts + half, 0, half * sizeof(Fact))
    for slot in range(half):
        if self.facts[slot].key & half:
            self.facts[slot + half] = self.facts[slot]
            memset(self.facts + slot, 0, sizeof(Fact))
    return 0


cdef inline void lock(Memo self) noexcept nogil:
    if self.lock:
        PyThread_acquire_lock(self.lock, WAIT_LOCK)


cdef inline void unlock(Memo self) noexcept nogil:
    if self.lock:
        PyThread_release_lock(self.lock)


cdef int put(Memo self, const Fact *fact) except -1 nogil:
    self.stores += 1
    if 2 * self.stores > self.slots and 2 * self.slots <= self.most_slots:
        enlarge(self)
    cdef Fact *pair = pair_for(self, fact)
    if same_set(pair, fact):
        pair[0] = fact[0]
    elif fact.size >= pair.size:
        pair[1], pair[0] = pair[0], fact[0]
    else:
        pair[1] = fact[0]
    return 0


@cython.final
cdef class Memo:
    """The table takes at most `most_bytes`. While it doubles, the old table takes up to half as much more."""

    def __init__(self, size_t most_bytes, bint shared=False):
        self.buffer, self.most_slots = Buffer(), most_bytes // sizeof(Fact)
        self.clear()
        if shared:
            self.lock = PyThread_allocate_lock()
            if self.lock == NULL:
                raise MemoryError

    def __dealloc__(self):
        if self.lock:
            PyThread_free_lock(self.lock)

    cdef int clear(self) except -1 nogil:
        """Forgets every fact. No other thread may be using the memo."""
        self.slots, self.stores = 2, 0
        self.facts = <Fact *>self.buffer.reserve(self.slots * sizeof(Fact))
        memset(self.facts, 0, self.slots * sizeof(Fact))
        return 0

    cdef int new_question(self) noexcept:
        """An unused question number, which keeps the caller's facts apart from all others."""
        self.questions += 1
        return self.questions

    cdef bint recall(self, const Position *at, int64_t question, Fact *fact) noexcept nogil:
        """Whether the memo knows the set. If so, fills in `fact`; if not, sets only its hash and size."""
        cdef uint64_t limits = <uint64_t>at.left + (<uint64_t>at.tries << 56)
        cdef uint64_t key = scrambled(<uint64_t>question * 256 + limits), check = 0, mixed
        cdef Py_ssize_t index
        for index in range(at.count):
            mixed = scrambled(~at.codes[index])
            key += mixed
            check += mixed * (mixed >> 32)
        fact.key, fact.check, fact.size = key, <uint32_t>(check >> 32), <uint32_t>at.count
        lock(self)
        cdef const Fact *slot = pair_for(self, fact)
        slot += not same_set(slot, fact)
        cdef bint known = same_set(slot, fact)
        if known:
            fact[0] = slot[0]
        unlock(self)
        return known

    cdef int store(self, const Fact *fact) except -1 nogil:
        assert fact.size, "a fact gets its identity from `recall`"
        lock(self)
        try:
            return put(self, fact)
        finally:
            unlock(self)
