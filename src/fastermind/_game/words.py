"""The lists of a game that is played on words."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from unicodedata import normalize

from .._base.caching import LazyAttribute
from .._base.checks import exact_str, quote, read_items
from .._base.errors import InvalidInput
from .limits import MAX_LETTERS, MAX_WORDS

_MAX_READ = 10 * MAX_WORDS  # items, repeats included: an endless iterator is refused after so many


@dataclass(frozen=True, eq=False, repr=False)
class Words:
    """Each list is sorted and has no repeats. The guesses include the secrets, or no game could be won."""

    secrets: tuple[str, ...]
    guesses: tuple[str, ...]

    @classmethod
    def read(cls, secrets: object, guesses: object, stored_length: int | None = None) -> "Words":
        """Reads both lists and composes their accents, unless every word has `stored_length` characters."""
        hidden = _read_list(secrets, "secrets")
        if not hidden:
            raise InvalidInput("the list of secrets is empty")
        others = [] if guesses is None else _read_list(guesses, "guesses")
        if any(len(word) != stored_length for word in (*hidden, *others)):
            hidden, others = ([normalize("NFC", word) for word in words] for words in (hidden, others))
        for name, words in ("secrets", hidden), ("guesses", others):
            _check_lengths(words, name, hidden[0])
        lists = cls(tuple(sorted(set(hidden))), tuple(sorted({*hidden, *others})))
        if len(lists.letters) > MAX_LETTERS:
            raise InvalidInput(_too_many_letters(lists))
        return lists

    @property
    def length(self) -> int:
        return len(self.secrets[0])

    @LazyAttribute
    def letters(self) -> str:
        return "".join(sorted(set("".join(self.guesses))))

    @LazyAttribute
    def _digest(self) -> bytes:
        """A hash of both lists, so that rules can be compared without reading every word."""
        from hashlib import sha256

        return sha256(repr((self.secrets, self.guesses)).encode()).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def __repr__(self) -> str:
        return f"<{len(self.secrets):,} secrets and {len(self.guesses):,} guesses>"


def _read_list(words: object, name: str) -> list[str]:
    demand = f"the {name} must be a list of words"
    too_many = InvalidInput(f"the list of {name} may have at most {MAX_WORDS:,} words")
    if isinstance(words, str):
        raise InvalidInput(f"{demand}, not the one string {quote(words)}")
    items = read_items(list(words) if isinstance(words, Set) else words, _MAX_READ + 1, demand)
    if len(items) > _MAX_READ:
        raise too_many
    for number, word in enumerate(items, 1):
        if not isinstance(word, str) or not word or not word.isprintable() or " " in word:
            raise InvalidInput(
                f"word {number} of the {name} must be a string of visible characters, not {quote(word)}"
            )
    if len(set(items)) > MAX_WORDS:
        raise too_many
    return list(map(exact_str, items))


def _check_lengths(words: list[str], name: str, first: str) -> None:
    for number, word in enumerate(words, 1):
        if len(word) != len(first):
            raise InvalidInput(
                f"word {number} of the {name}, {quote(word)}, has {len(word)} letters, "
                f"but {quote(first)} has {len(first)}"
            )


def _too_many_letters(lists: Words) -> str:
    rarest = [letter for letter, _ in Counter("".join(lists.guesses)).most_common()[MAX_LETTERS:]]
    cases = (
        ". Capitals and small letters count as different letters"
        if lists.letters != lists.letters.lower()
        else ""
    )
    return (
        f"the words have {len(lists.letters):,} different letters, and the limit is {MAX_LETTERS}: "
        f"leave out the words with the rarest letters, {quote(''.join(rarest))}{cases}"
    )
