"""An encrypted store that holds the logs while entries run. It is on disk, so it does not fill memory."""

import hashlib
import os
import secrets
import tempfile
import zlib
from dataclasses import dataclass
from threading import Lock

KEY_BYTES = 32


@dataclass(frozen=True)
class Receipt:
    """Where one deposit lies in the vault's file, and the key that opens it."""

    offset: int
    size: int
    key: bytes


class Vault:
    """Deposits go into one temporary file, which the system removes however the grader ends.

    An entry that is not confined can open that file, for example through /proc. So each deposit is encrypted
    with a key of its own, which stays in the grader's memory.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._lock = Lock()

    def deposit(self, data: bytes) -> Receipt:
        key = secrets.token_bytes(KEY_BYTES)
        sealed = _masked(zlib.compress(data, 1), key)
        with self._lock:
            offset = self._file.seek(0, os.SEEK_END)
            self._file.write(sealed)
            self._file.flush()
        return Receipt(offset, len(sealed), key)

    def withdraw(self, receipt: Receipt) -> bytes:
        with self._lock:
            self._file.seek(receipt.offset)
            sealed = self._file.read(receipt.size)
        try:
            return zlib.decompress(_masked(sealed, receipt.key))
        except zlib.error:
            raise OSError("the grader's temporary file was damaged") from None

    def close(self) -> None:
        self._file.close()


def _masked(data: bytes, key: bytes) -> bytes:
    """The data XORed with the key's SHAKE-256 stream. Masking it a second time gives the data back."""
    stream = hashlib.shake_256(key).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
