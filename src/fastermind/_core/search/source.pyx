"""All that the feasibility search needs from an engine. Each engine that builds trees has a subclass."""


cdef class GuessSource:
    cdef Py_ssize_t list_guesses(self, const Position *at, Cap cap, int64_t width, Py_ssize_t largest,
                                 const RatedGuess **moves) except -1 nogil:
        """Points `moves` at up to `width` guesses, the most promising first, and returns how many.

        A guess may be left out if it has a part of over `largest` codes. With two guesses left, one guess is
        enough: a candidate that leaves no two codes together, or else a probe that does. The list lasts until
        the next call. In a complete source, a narrower list is the start of a wider one.
        """
        with gil:
            raise NotImplementedError

    cdef int most_parts(self, const Position *at, int beat, Cap *cap) except -1 nogil:
        """Tightens the set's cap, and returns the most parts that a guess makes, the win included.

        The result may be 0 if no guess makes more than `beat` parts.
        """
        with gil:
            raise NotImplementedError

    cdef Cap cap_of(self, const Position *at, Cap whole) noexcept nogil:
        """Returns a cap for a set, without trying any guess. `whole` is the cap of a set that holds it."""
        return whole

    cdef bint recall(self, Memo memo, const Position *at, Fact *fact) except -1 nogil:
        """Looks the set up, as `Memo.recall` does."""
        with gil:
            raise NotImplementedError
