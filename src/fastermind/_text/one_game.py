"""The signs that a second game starts in a transcript. Two games must never be read as one."""

from .._base.errors import InvalidInput

OWN_FILE = "give each game a file of its own"


class OneGame:
    """Remembers how the rows are numbered and named, and refuses a row that belongs to another game."""

    def __init__(self) -> None:
        self.numbers: list[int] = []  # the numbers that were written before the guesses
        self._name: list[str] = []
        self._has_list = self._has_heading = False

    def check_number(self, number: int) -> None:
        if self.numbers and number <= self.numbers[0] < self.numbers[-1]:
            raise InvalidInput(f"the rows' numbers start again here: {OWN_FILE}, or correct the number")
        self.numbers.append(number)

    def check_name(self, cells: list[str]) -> None:
        """Refuses a change in the cells that tell games apart, such as the game's number or its secret."""
        self._name = self._name or cells
        if cells and cells != self._name:
            raise InvalidInput(f"this row belongs to another game than the rows above it: {OWN_FILE}")

    def check_heading(self, has_rows: bool) -> None:
        """Notes the heading of a game from a log, and refuses one that follows a row or another heading."""
        if has_rows or self._has_heading:
            raise InvalidInput(f"another game starts here: {OWN_FILE}")
        self._has_heading = True

    def check_list(self) -> None:
        """Notes that a pasted list of rows starts, and refuses a second such list."""
        if self._has_list:
            raise InvalidInput(f"a second list of rows starts here: join the two lists, or {OWN_FILE}")
        self._has_list = True
