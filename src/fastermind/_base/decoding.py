"""Decoding the bytes of a file or of piped input, whose encoding is unknown."""

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def decoded(data: bytes) -> str:
    """Guess the encoding and decode. Bytes that are not text become replacement or control characters."""
    from chardet import detect  # imported late, so that it does not slow the start of every command

    found = detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def strictly_decoded(data: bytes, otherwise: str) -> str:
    """Decode Unicode as what it is, and anything else as `otherwise`. Bad bytes raise UnicodeError."""
    from chardet import detect

    found = detect(data, include_encodings=[*ENCODINGS, "utf-32-le", "utf-32-be"], max_bytes=len(data) + 1)
    name = found["encoding"] or ""
    return data.decode(name if name.lower().startswith("utf") else otherwise)
