# cython: binding=False
"""Reads codes and replies in the forms that programs nearly always give: a plain string, list or tuple.

Any other input goes to the Python code in _game/, which knows every form and has the messages. So this
module may pass over something legal, but it must never accept what that code would refuse.
"""

cimport cython
from cpython.exc cimport PyErr_Clear
from cpython.long cimport PyLong_AsLong, PyLong_AsLongLongAndOverflow
from cpython.sequence cimport PySequence_GetItem
from cpython.tuple cimport PyTuple_GetItem
from cpython.unicode cimport PyUnicode_AsUCS4, PyUnicode_GetLength, PyUnicode_ReadChar
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from ..sets.codes cimport packed


cdef extern from "Python.h":
    const char *PyUnicode_AsUTF8AndSize(object text, Py_ssize_t *size)
    str PyUnicode_DecodeUTF32(const char *data, Py_ssize_t size, const char *errors, int *byte_order)

cdef enum:
    NO_INDEX = 0xFF
    NO_KEY = -1


cdef class UsualForms:
    """The compiled base class of `Game`.

    `index_of_peg` has the symbol's index for each item that may stand for one in a list or a tuple.
    """

    def __init__(self, secrets, guesses, feedback, dict index_of_peg):
        self.length, self.symbols = secrets.length, len(secrets.symbols)
        self.distinct_secret, self.distinct_guess = secrets.distinct, guesses.distinct
        self.barred_first = secrets.symbols.index(secrets.barred_first) if secrets.barred_first else NO_INDEX
        self.listed_secrets = frozenset(secrets.words) if secrets.is_list else None
        self.index_of_peg, self.alphabet_size = index_of_peg, len(guesses.alphabet)
        self.is_ascii = guesses.alphabet.isascii()
        memset(self.index_of_ascii, NO_INDEX, sizeof(self.index_of_ascii))
        for number in range(SMALL):
            self.index_of_number[number] = index_of_peg.get(number, NO_INDEX)
        for index, character in enumerate(guesses.alphabet):
            self.alphabet[index] = ord(character)
            if character.isascii():
                self.index_of_ascii[ord(character)] = index
        self.win, self.either_order = feedback.win, feedback.either_order
        self.marks_positions = feedback.marks_positions
        if self.marks_positions:
            return
        self.replies, self.answers_repeats = feedback.replies, feedback.scoring.answers_repeats
        self.parts = {reply: feedback.part_of(reply) for reply in self.replies.values()}
        self.reply_by_outcome = [None] * (SIDE * (self.length + 1))
        for (placed, common), reply in feedback.table.items():
            self.reply_by_outcome[SIDE * common + placed] = reply

    def score(self, secret, guess, /):
        cdef uint8_t[MOST_PEGS] hidden, tried
        cdef uint8_t unanswered[MOST_INDICES]
        cdef int position, placed = 0, common = 0, answered
        if not self.is_usual_secret(secret, hidden) or not self.is_usual_guess(guess, tried):
            return self.feedback.score(self.read_secret(secret), self.inner_guess(guess))
        if self.marks_positions:
            return marks_for(hidden, tried, self.length)
        memset(unanswered, 0, sizeof(unanswered))
        for position in range(self.length):
            unanswered[tried[position]] += 1
        for position in range(self.length):
            answered = unanswered[hidden[position]]
            answered = answered if self.answers_repeats else answered > 0
            unanswered[hidden[position]] -= answered
            placed += hidden[position] == tried[position]
            common += answered
        return self.reply_by_outcome[SIDE * common + placed]

    def read_guess(self, guess, /):
        return self.inner_guess(guess)

    def read_row(self, guess, reply, /):
        return self.inner_guess(guess), self.inner_reply(reply)

    def read_turn(self, guess, reply, /):
        return self.inner_guess(guess), self.part_of(self.inner_reply(reply))

    def turn_of(self, tuple row, /):
        guess, reply = row
        part = self.part_of(reply)
        return row if part is reply else (guess, part)

    def read_indices(self, code, bint is_secret, /):
        cdef uint8_t pegs[MOST_PEGS]
        if self.is_usual_secret(code, pegs) if is_secret else self.is_usual_guess(code, pegs):
            return (<char *>pegs)[:self.length]
        return self.guesses.indices(self.read_secret(code) if is_secret else self.inner_guess(code))

    @cython.final
    cdef inner_guess(self, guess):
        cdef uint8_t pegs[MOST_PEGS]
        if self.is_usual_guess(guess, pegs):
            return self.inner_code(guess, pegs)
        return self.read_unusual_guess(guess)

    @cython.final
    cdef inner_reply(self, reply):
        if self.marks_positions:
            if type(reply) is str and are_usual_marks(reply, self.length):
                return reply
        elif (isinstance(reply, tuple) or type(reply) is list) and len(reply) == 2:
            placed, misplaced = reply
            if type(placed) is int and type(misplaced) is int:
                if type(reply) is type(self.win) and reply == self.win:
                    return self.win
                known = self.replies.get(reply if type(reply) is tuple else (placed, misplaced))
                if known is not None:
                    return known
        return self.read_reply(reply)

    @cython.final
    cdef part_of(self, reply):
        """Does what `Feedback.part_of` does, for a reply that has been read already."""
        if self.marks_positions:
            return reply
        if self.either_order:
            return self.win if type(reply) is type(self.win) else self.parts[reply]
        return self.win if PyLong_AsLong(<object>PyTuple_GetItem(reply, 0)) == self.length else reply

    @cython.final
    cdef code_t pack(self, str code) except? 0:
        """Packs an inner code of a game that fits the packed engine."""
        cdef uint8_t pegs[MOST_PEGS]
        if not self.read_pegs(code, pegs):
            raise ValueError(f"{code!r} is not an inner code")
        return packed(pegs, self.length)

    @cython.final
    cdef bint is_usual_secret(self, secret, uint8_t *pegs) except -1:
        """Whether this is a legal secret in a usual form. If so, `pegs` has its symbols' indices."""
        cdef int position
        if not self.read_pegs(secret, pegs) or pegs[0] == self.barred_first:
            return False
        for position in range(self.length):
            if pegs[position] == self.symbols:  # the blank
                return False
        if self.listed_secrets is not None:
            return self.inner_code(secret, pegs) in self.listed_secrets
        return not (self.distinct_secret and repeats(pegs, self.length, self.symbols))

    @cython.final
    cdef bint is_usual_guess(self, guess, uint8_t *pegs) except -1:
        return self.read_pegs(guess, pegs) and not (
            self.distinct_guess and repeats(pegs, self.length, self.symbols))

    @cython.final
    cdef bint read_pegs(self, code, uint8_t *pegs) except -1:
        cdef Py_UCS4 characters[MOST_PEGS]
        cdef int position
        if type(code) is str:
            if self.is_ascii:
                return self.read_ascii_pegs(code, pegs)
            if PyUnicode_GetLength(code) != self.length:
                return False
            PyUnicode_AsUCS4(code, characters, MOST_PEGS, False)
            for position in range(self.length):
                pegs[position] = <uint8_t>self.index_of(characters[position])
                if pegs[position] == NO_INDEX:
                    return False
            return True
        if length_of(code) != self.length:
            return False
        for position in range(self.length):
            pegs[position] = <uint8_t>self.index_of_item(PySequence_GetItem(code, position))
            if pegs[position] == NO_INDEX:
                return False
        return True

    @cython.final
    cdef bint read_ascii_pegs(self, code, uint8_t *pegs) noexcept:
        """Reads a string in place, in a game whose symbols are all ASCII. Copying it would take longer."""
        cdef Py_ssize_t size, position
        cdef const uint8_t *text = <const uint8_t *>PyUnicode_AsUTF8AndSize(code, &size)
        if text == NULL:  # the string has a lone surrogate, which the Python code will refuse
            PyErr_Clear()
            return False
        if size != self.length:
            return False
        for position in range(size):
            pegs[position] = <uint8_t>self.index_of(text[position])
            if pegs[position] == NO_INDEX:
                return False
        return True

    @cython.final
    cdef int index_of_item(self, item) except -1:
        cdef int overflow
        cdef int64_t number
        if type(item) is int:
            number = PyLong_AsLongLongAndOverflow(item, &overflow)
            if 0 <= number < SMALL:
                return self.index_of_number[number]
        elif type(item) is not str:
            return NO_INDEX
        index = self.index_of_peg.get(item)
        return NO_INDEX if index is None else PyLong_AsLong(index)

    @cython.final
    cdef int index_of(self, Py_UCS4 character) noexcept:
        cdef int index
        if character < SMALL:
            return self.index_of_ascii[<int>character]
        for index in range(self.alphabet_size):
            if self.alphabet[index] == character:
                return index
        return NO_INDEX

    @cython.final
    cdef str inner_code(self, code, const uint8_t *pegs):
        cdef Py_UCS4 characters[MOST_PEGS]
        cdef int position
        if type(code) is str:
            return code
        for position in range(self.length):
            characters[position] = self.alphabet[pegs[position]]
        return PyUnicode_DecodeUTF32(<char *>characters, self.length * sizeof(Py_UCS4), NULL, NULL)


cdef str marks_for(const uint8_t *secret, const uint8_t *guess, int length):
    cdef uint8_t spare[MOST_INDICES]
    cdef char marks[MOST_PEGS]
    cdef int position
    memset(spare, 0, sizeof(spare))
    for position in range(length):
        spare[secret[position]] += secret[position] != guess[position]
    for position in range(length):
        if secret[position] == guess[position]:
            marks[position] = c'G'
        elif spare[guess[position]]:
            marks[position] = c'Y'
            spare[guess[position]] -= 1
        else:
            marks[position] = c'.'
    return marks[:length].decode("ascii")


cdef bint are_usual_marks(str reply, int length) except -1:
    """Whether a reply is written as the package writes it, and is not all G but one Y."""
    cdef int position, placed = 0, misplaced = 0, absent = 0
    cdef Py_UCS4 mark
    if PyUnicode_GetLength(reply) != length:
        return False
    for position in range(length):
        mark = PyUnicode_ReadChar(reply, position)
        placed += mark == u"G"
        misplaced += mark == u"Y"
        absent += mark == u"."
    return placed + misplaced + absent == length and (misplaced != 1 or absent > 0)


cdef bint repeats(const uint8_t *pegs, int length, int blank) noexcept:
    cdef uint64_t seen = 0
    cdef int position
    for position in range(length):
        if pegs[position] != blank:  # a blank's index may be 64, for which `seen` has no bit
            if seen >> pegs[position] & 1:
                return True
            seen |= <uint64_t>1 << pegs[position]
    return False


cdef inline Py_ssize_t length_of(code) except -1:
    """Returns the length of a string, a tuple or a list, and 0 for anything else."""
    return len(code) if type(code) is str or type(code) is tuple or type(code) is list else 0


@cython.final
cdef class Scorer:
    """The quick path of `score` with no rules. It takes ASCII letters and digits, and ints from 0 up."""

    cdef list reply_by_outcome, win_by_length

    def __init__(self, reply_type, win_type):
        self.win_by_length = [win_type(length, 0) for length in range(SIDE)]
        self.reply_by_outcome = [None] * (SIDE * SIDE)
        for common in range(SIDE):
            for placed in range(common + 1):
                self.reply_by_outcome[SIDE * common + placed] = reply_type(placed, common - placed)

    def score(self, secret, guess, /):
        cdef int64_t[MOST_PEGS] hidden, tried
        cdef int length = read_keys(secret, hidden), position, other, placed = 0, common = 0
        if not length or read_keys(guess, tried) != length:
            return None
        for position in range(length):
            placed += hidden[position] == tried[position]
        if placed == length:
            return self.win_by_length[length]
        for position in range(length):
            for other in range(length):
                if tried[other] == hidden[position]:
                    tried[other] = NO_KEY
                    common += 1
                    break
        return self.reply_by_outcome[SIDE * common + placed]


cdef int read_keys(code, int64_t *keys) except -1:
    """Writes a key for each peg, equal for equal symbols. Returns the length, or 0 for an unusual code."""
    cdef Py_UCS4 characters[MOST_PEGS]
    cdef Py_ssize_t position, length = length_of(code)
    if not 0 < length <= MOST_PEGS:
        return 0
    if type(code) is str:
        PyUnicode_AsUCS4(code, characters, MOST_PEGS, False)
    for position in range(length):
        if type(code) is str:
            keys[position] = character_key(characters[position])
        else:
            keys[position] = item_key(PySequence_GetItem(code, position))
        if keys[position] == NO_KEY:
            return 0
    return <int>length


cdef inline int64_t item_key(item) except? NO_KEY:
    cdef int overflow
    if type(item) is int:
        return max(PyLong_AsLongLongAndOverflow(item, &overflow), NO_KEY)  # overflow gives -1, i.e. NO_KEY
    if type(item) is str and PyUnicode_GetLength(item) == 1:
        return character_key(PyUnicode_ReadChar(item, 0))
    return NO_KEY


cdef inline int64_t character_key(int64_t character) noexcept:
    """A digit's key is its number, and a letter's is negative, so that no int equals a letter."""
    if c'0' <= character <= c'9':
        return character - c'0'
    return -character if c'A' <= character <= c'Z' or c'a' <= character <= c'z' else NO_KEY
