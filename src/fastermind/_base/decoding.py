"""Decoding the bytes of a file or of piped input, whose encoding is unknown."""

ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    "cp1252",
]


def encoding_of(data: bytes) -> str:
    from chardet import detect  # imported late, so that it does not slow the start of every command

    found = detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"


def decoded(data: bytes) -> str:
    """Decodes Unicode or Windows-1252. Bytes that are not text become replacement or control characters."""
    return data.decode(encoding_of(data), errors="replace")


def strictly_decoded(data: bytes, otherwise: str) -> str:
    """Decodes the data as Unicode if it is that, and else as `otherwise`. Bad bytes raise UnicodeError."""
    name = encoding_of(data)
    return data.decode(name if name.lower().startswith("utf") else otherwise)
