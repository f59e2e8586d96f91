"""The one rule by which text is split into the pegs of a code."""

import re
from collections.abc import Container

_COMMAS = ",\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}"
_WITH_COMMAS = r"[^,]+(?:,[^,]+)+,?"
_WORD = r"[^\W_]+"
_MARKED = rf"{_WORD} ?([-;:|/._]) ?{_WORD}(?: ?\1 ?{_WORD})+"


def split_code(text: str, symbols: Container[str] = "", at_marks: bool = True) -> list[str]:
    """Returns the words of a code: one for each peg, or a single word if nothing parts the pegs.

    Spaces and commas part the pegs. With `at_marks`, so does a mark between every two pegs, as in 1-1-2-3.
    The brackets and quotes of a printed list are dropped. A character in `symbols` is never punctuation.
    """
    text = text.strip()
    if at_marks and (mark := mark_between_pegs(text)) and mark not in symbols:
        return re.findall(_WORD, text)
    commas = [ord(comma) for comma in _COMMAS if comma not in symbols]
    has_commas = "," not in symbols and re.fullmatch(_WITH_COMMAS, text.translate(dict.fromkeys(commas, ",")))
    if len(text.split(maxsplit=1)) == 1 and not has_commas:
        is_plain = all(one.isalnum() or one in symbols for one in text[1:-1])
        return [_unwrapped(text, ("[]", "()"), symbols) if is_plain else text]
    words = _unwrapped(text, ("[]", "()"), symbols).translate(dict.fromkeys(commas, " ")).split()
    return [_unwrapped(word, ("''", '""'), symbols) for word in words]


def mark_between_pegs(text: str) -> str | None:
    """Returns the dash of 1-2-3, or whichever such mark stands between all of three or more words."""
    found = re.fullmatch(_MARKED, text.strip())
    return found[1] if found else None


def _unwrapped(text: str, pairs: tuple[str, ...], symbols: Container[str]) -> str:
    is_wrapped = len(text) > 2 and text[0] + text[-1] in pairs
    return text[1:-1] if is_wrapped and text[0] not in symbols and text[-1] not in symbols else text
