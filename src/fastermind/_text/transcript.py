"""A whole game as text. Each line is a row, the reply to the line above, a header, or a note."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._game.limits import MAX_HISTORY
from .headers import Header, Role, parse_header
from .legends import definitions
from .lines import DECORATION, Line, Lines, comment_marks, unquoted, without_emphasis
from .lists import Item, unpack
from .notes import (
    heading_holds_guess,
    holds_guess,
    holds_reply,
    is_prompt,
    may_be_a_title,
    may_tell_order,
    title_words,
)
from .replies import Order, is_blank
from .rows import NUMBER, RowReader, Split
from .saved import RULES_LINE
from .text import LIST_LINES, MAX_LINE, MAX_TITLES, as_shown, at, check_length, plain
from .tokens import COUNTS, LABELS, has, said
from .vocabulary import Kind

HASH_NUMBER = re.compile(r"#[0-9]{1,3}\b")


@dataclass
class WrittenRow:
    """A guess, and the text of its reply, which is read once all the rows are known."""

    place: str
    guess: str
    reply: str  # starts with a line break if the reply had a line of its own
    order: Order | None  # the order that the row's header states


class Transcript:
    """Walks over the lines, and collects the rows, headers and notes. An error names the line at fault."""

    def __init__(self, reading: RowReader, lines: list[str]) -> None:
        self.rows: list[WrittenRow] = []
        self.warnings: list[str] = []
        self.notes: list[Line] = []  # the titles and comments, any of which may be a legend
        self.headers: set[str] = set()  # the text of each header
        self.unclear_header: Line | None = None
        self._reading, self._guesses, self._replies = reading, reading.guesses, reading.replies
        self._header, self._titles, self._place = Header(), list[str](), ""
        self._words_left_out: set[str] = set()
        self._lines = Lines(
            Line(f"line {number}", plain(reading.game, text))
            for number, text in enumerate(lines, 1)
            if text and not as_shown(text[:MAX_LINE]).startswith(LIST_LINES)
        )
        self._is_numbered = self._counts_up()
        self._has_hashes = {"#1 ", "#2 "} <= {line.text[:3] for line in self._lines}
        while self._lines:
            self._read_next()
        if self._titles and not self.rows and not self.headers:
            raise InvalidInput(f"{self._titles[0]}: this is no guess with its reply (start a note with #)")

    def _counts_up(self) -> bool:
        """Whether the rows are numbered: those with one number more than a guess and a reply start 1, 2, 3.

        One such row is not enough, since its first number may be a peg.
        """
        firsts = []
        for line in self._lines:
            numbers = NUMBER.findall(text := line.text[:MAX_LINE].partition("#")[0])
            has_one_more = len(numbers) == self._reading.game.length + 3
            after = self._reading.tokens(text.partition(numbers[0])[2]) if has_one_more else []
            if has_one_more and not has(after, Kind.TRIES, Kind.LEFT):  # the extra number may count tries
                firsts.append(numbers[0])
        return len(firsts) > 1 and firsts == [str(number + 1) for number in range(len(firsts))]

    def _read_next(self) -> None:
        self._place, text = self._lines.take()
        if RULES_LINE.match(as_shown(text)):  # a saved game's rows are always placed first
            self._header = Header(order=COUNTS)
            return
        with at(self._place):
            items = unpack(self._reading, self._place, text, self._lines)
            if items is None:
                self._read_line(text if self._guesses.leading(text) else self._with_whole_cells(text))
        for item in items or []:
            self._place = item.place
            with at(item.place):
                self._read_item(item)

    def _read_item(self, item: Item) -> None:
        if item.header:
            self.headers.add(item.header.text)
            self._add(item.header.read(self._reading, list(map(check_length, item.cells))), item.header.order)
        else:
            self._read_line(item.text)

    def _with_whole_cells(self, text: str) -> str:
        more = self._lines.take_rest_of_cell(text, in_table=bool(self._header.delimiter))
        text = check_length(" ".join([text, *more]))
        for line in more:
            self._warn_if_row(line.partition('"')[0], "in a quoted cell")
        return unquoted(text)

    def _read_line(self, line: str) -> None:
        check_length(line.removeprefix(self._guesses.leading(line)))  # long labels may fill a line
        text, comment = self._apart_from_comment(line)
        if not self._is_decoration(text):
            self._read_text(text, line)
        if comment:
            self._take_comment(comment, text)

    def _read_text(self, text: str, line: str) -> None:
        """Reads a legend, a reply or a heading. Any other text is read as a row, and refused if it is bad."""
        if not self._guesses.has_code(text) and (self._take_legend(text) or self._take_reply(text)):
            return
        if self._holds_guess(text) or not self._take_heading(text, line):
            self._take_rows(text)

    # Separating a line's text from its comment and decoration.

    def _apart_from_comment(self, line: str) -> tuple[str, str]:
        """Splits a line into text and comment. A # that numbers the row or is the game's own mark is text."""
        code, text, comment = self._guesses.leading(line), line, ""
        for mark in islice(comment_marks(line, len(code)), 3):
            before, after = line[: mark.start()].rstrip(), line[mark.end() :].lstrip("# ")
            is_peg = self._is_own_mark(mark[0]) and (before or self._awaits_reply())
            if not is_peg and not self._numbers_the_row(before, line[mark.start() :]):
                text, comment = before, after
                break
        if not self._is_own_mark("*"):
            text = code + without_emphasis(text[len(code) :], self._reading.game.length)
        return text, comment

    def _is_own_mark(self, mark: str) -> bool:
        return Kind.OWN in self._reading.vocabulary.kinds.get(mark[0], ())

    def _numbers_the_row(self, before: str, text: str) -> bool:
        if not HASH_NUMBER.match(text) or self._guesses.has_code(before):
            return False
        may_be_whole = not (before or self._has_hashes or self._guesses.find(text[1:]).lead)
        return not (may_be_whole and self._is_row(text[1:]))  # #1 2 3 4 1 0 is a row that is commented out

    def _is_decoration(self, text: str) -> bool:
        if self._guesses.leading(text) or not DECORATION.fullmatch(text):
            return False
        may_be_pegs = 0 < len(self._reading.tokens(text)) <= self._reading.game.length
        return not (may_be_pegs and self._awaits_reply())

    def _take_comment(self, comment: str, before: str) -> None:
        """Notes a comment, which may be a legend or a header. Warns if it holds a row or a part of one."""
        self.notes.append(Line(self._place, comment))
        is_heading = not before and not self.rows
        header = None if definitions(comment) else parse_header(self._reading, comment, is_comment=True)
        has_another_order = header and header.order not in (None, COUNTS)
        if header and is_heading and not self._header.roles:
            self._set_header(header)
        elif has_another_order or (is_heading and may_tell_order(self._reading, comment)):
            self.unclear_header = Line(self._place, comment)
        if self._cuts_a_row_short(before, comment):
            self._warn(comment, "may be a part of the row, but is a comment, and is left out")
        else:
            self._warn_if_row(comment, "a comment")

    def _cuts_a_row_short(self, before: str, comment: str) -> bool:
        if self.rows and self.rows[-1].place == self._place:
            return self._replies.would_change(self.rows[-1].reply, comment)
        return bool(before) and (self._is_row(before + comment) or self._is_row(f"{before} {comment}"))

    # What a line may be.

    def _take_legend(self, text: str) -> bool:
        if not definitions(text):
            return False
        header = parse_header(self._reading, text)  # guess,white (right place),black (wrong place)
        if header and header.delimiter and Role.GUESS in header.roles:
            self._set_header(header)
        elif not self.rows:
            self.unclear_header = Line(self._place, text)
        self.notes.append(Line(self._place, text))
        return True

    def _take_reply(self, text: str) -> bool:
        """Takes the text as the last guess's reply, or as its second half: `Cows: 2` under `Bulls: 1`."""
        if not self.rows or is_blank(self._reading.tokens(text)):
            return False
        row = self.rows[-1]
        if row.reply.startswith("\n") and self._is_half(row.reply) and self._is_half(text):
            text = f"{row.reply}, {text}"
        elif not self._awaits_reply():
            return False
        elif not is_blank(self._reading.tokens(row.reply)):
            self._warn(row.reply.strip(), "is not understood, and is left out", row.place)
        row.place, row.reply = self._place, f"\n{text.lstrip()}"
        return True

    def _awaits_reply(self) -> bool:
        """Whether the last row still lacks its reply. Unknown words after its guess do not count as one."""
        if not self.rows:
            return False
        words = self._reading.tokens(self.rows[-1].reply)
        return is_blank([token for token in words if not (token.is_word and token.is_a(Kind.UNKNOWN))])

    def _is_half(self, text: str) -> bool:
        words = [token for token in said(self._reading.tokens(text)) if token.word != "-"]
        has_name = has(words, *COUNTS, Kind.TOTAL, Kind.RIGHT)
        return has_name and sum(token.is_a(Kind.NUMBER) for token in words) == 1

    def _holds_guess(self, text: str) -> bool:
        if len(self._titles) > MAX_TITLES:
            return True
        found = self._guesses.find(text)
        if found.is_word and parse_header(self._reading, text):  # guess,black,white in a game of five letters
            return False
        if self.rows or self._guesses.leading(text):
            return holds_guess(self._reading, text)
        return heading_holds_guess(self._reading, text, self._lines.next_text())

    def _take_heading(self, text: str, line: str) -> bool:
        """Take a line with no guess as a header, a title or a prompt, unless it may be a mistyped row."""
        header = parse_header(self._reading, text) or parse_header(self._reading, line)  # guess,#cows,#bulls
        has_reply = holds_reply(self._reading, text, is_heading=not self.rows, is_first=not self._titles)
        _, words = title_words(self._reading, text)
        has_prose = any(token.is_word and not token.is_count for token in words)
        is_sure = header and (header.order or Role.GUESS in header.roles or not has_reply)
        if header and is_sure and (not self.rows or has(words, *LABELS)):
            self._set_header(header)
        elif has_reply or self._header.delimiter or (self.rows and not has_prose):
            return False
        else:
            self.notes.append(Line(self._place, text))
            if (self.rows or self._header.roles) and not is_prompt(words) and not is_blank(words):
                self._warn(text, "is no guess with its reply, and is left out")
        if not self.rows:
            self._titles.append(self._place)
            if may_tell_order(self._reading, text):
                self.unclear_header = Line(self._place, text)
        return True

    def _take_rows(self, text: str) -> None:
        if self._is_numbered and not self._header.guesses:
            text = NUMBER.sub(r"\g<0>. ", text, count=1)
        for row in [text] if self._header.guesses else self._reading.on_one_line(text):
            number = None if self._header.order or self._is_numbered else len(self.rows) + 1
            self._add(self._header.split(self._reading, row, number), self._header.order)
            if not self._header.order and may_be_a_title(self._reading, row):
                self._warn(row, "is read as a guess with its reply: if it is a title, start it with #")

    def _add(self, split: Split, order: Order | None) -> None:
        last = self.rows[-1] if self.rows else None
        # A line that gives the reply may repeat the guess above it.
        if last and last.guess == split.guess and is_blank(self._reading.tokens(last.reply)):
            self.rows.pop()
        self.rows.append(WrittenRow(self._place, split.guess, split.reply, order))
        if len(self.rows) > MAX_HISTORY:
            raise InvalidInput(f"a transcript may have at most {MAX_HISTORY:,} rows")
        if (words := NUMBER.sub("", split.left_out)) and words not in self._words_left_out:
            self._words_left_out.add(words)
            self._warn(split.left_out, "before the guess is not understood, and is left out")

    def _set_header(self, header: Header) -> None:
        self._header = header
        self.headers.add(header.text)

    def _is_row(self, text: str) -> bool:
        with suppress(InvalidInput):
            return self._replies.is_reply(self._header.split(self._reading, text).reply)
        return self._reading.is_row(text)

    def _warn_if_row(self, text: str, left_out_as: str) -> None:
        if self._is_row(self._reading.on_one_line(text)[0]):
            self._warn(text, f"is {left_out_as}, and is left out")

    def _warn(self, text: str, problem: str, place: str = "") -> None:
        self.warnings.append(f"{place or self._place}: {quote(text)} {problem}")
