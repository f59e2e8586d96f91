"""A policy picks a guess from the position alone. Each engine that builds trees has its own subclasses."""

from ..sets.position cimport Root

OUT_OF_REACH = HARD


cdef class Policy:
    """This base class picks the lowest candidate."""

    def __init__(self, Splitter splitter):
        self.splitter = splitter

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        return at.codes[0]

    @property
    def work(self):
        """The work that the policy has done, in the meter's units. It is the same on every back end."""
        return self.splitter.meter.work

    @property
    def nbytes(self):
        """The bytes that the policy keeps in its caches."""
        return 0

    def watch(self, stop):
        """Makes the policy's searches raise Stopped soon after the event `stop` is set."""
        self.splitter.meter.stop = stop

    def forget(self):
        """Resets the meter, and any memo, so that a budget goes exactly as far as in a new policy."""
        self.splitter.meter.work = self.splitter.meter.next_look = 0

    def suggest(self, Root root):
        cdef int64_t guess
        with nogil:
            guess = self.choose(root.position)
        return guess
