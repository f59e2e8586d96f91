"""The lines of piped input, each as soon as it has come, since the sender may be waiting for an answer."""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterator
from functools import lru_cache
from io import BufferedIOBase

from .._base.decoding import encoding_of
from .._text.text import MAX_LINE

CHUNK = 1 << 16  # the most bytes that are read at a time
# This matches an unfinished line. Half a character or byte order mark would mislead the choice of encoding.
TOO_LITTLE = re.compile(rb"[\x01-\x7f]*+[^\n]{1,%d}" % (4 * MAX_LINE))


@lru_cache(maxsize=1)  # every prompt goes on with the same iterator
def piped_lines(stream: BufferedIOBase) -> Iterator[str]:
    """Yields the lines without their endings. Of a line that is too long, it may yield only the start."""
    rest = ""
    for text in _texts(stream):
        *lines, rest = (rest + text).split("\n")
        yield from (line.rstrip("\r") for line in lines)
        if len(rest) > MAX_LINE + len("\r"):
            yield rest
            rest = ""
    if rest:
        yield rest.rstrip("\r")


def _texts(stream: BufferedIOBase) -> Iterator[str]:
    """Decodes the stream. Plain ASCII says nothing about its encoding, so the first other bytes settle it."""
    while (data := stream.read1(CHUNK)) and data.isascii() and b"\0" not in data:
        yield data.decode()
    if not data:
        return
    while TOO_LITTLE.fullmatch(data) and (more := stream.read1(CHUNK)):
        data += more
    decoder = getincrementaldecoder(encoding_of(data))(errors="replace")
    while data:
        # A sender that encodes each line by itself may give each a byte order mark.
        yield decoder.decode(data).replace("\ufeff", "")
        data = stream.read1(CHUNK)
    yield decoder.decode(b"", final=True)
