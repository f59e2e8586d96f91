"""Answers that come through a pipe, in any encoding and in pieces of any size."""

import io
import subprocess
import sys
from itertools import repeat
from threading import Timer

import pytest
from terminal import piped

from fastermind._cli.piped import CHUNK, piped_lines
from fastermind._text.text import MAX_LINE

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
LINES = ["aa 1 0", "", "éa 0 2", "list", "aé 2 0"]


class Pieces(io.RawIOBase):
    """A pipe in which each read gets one piece."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)

    def readable(self):
        return True

    def readinto(self, buffer):
        piece = next(self.pieces, b"")
        buffer[: len(piece)] = piece
        return len(piece)


def lines_in(pieces):
    return piped_lines(io.BufferedReader(Pieces(pieces)))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_stream_reads_alike_whole_and_a_line_at_a_time(encoding, ending):
    assert list(lines_in([ending.join(LINES).encode(encoding)])) == LINES
    assert list(lines_in((line + ending).encode(encoding) for line in LINES)) == LINES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_stream_may_come_a_byte_at_a_time(encoding):
    assert list(lines_in(bytes([byte]) for byte in "\n".join(LINES).encode(encoding))) == LINES


@pytest.mark.parametrize(("encoding", "size"), [("utf-8-sig", 3), ("utf-16", 2), ("utf-32", 4)])
def test_a_byte_order_mark_may_come_by_itself(encoding, size):
    data = "\n".join(LINES).encode(encoding)
    assert list(lines_in([data[:size], data[size:]])) == LINES


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line", ["éa 0 2", "éé"])
def test_a_stream_may_be_longer_than_one_read(encoding, line):
    lines = [line] * (CHUNK // 3)
    assert list(piped_lines(io.BytesIO("\n".join(lines).encode(encoding)))) == lines


def test_the_encoding_is_chosen_once():
    assert list(lines_in(["éa\n".encode("cp1252"), "Ã©\n".encode("cp1252")])) == ["éa", "Ã©"]


def test_a_character_may_straddle_two_reads():
    assert list(piped_lines(io.BytesIO(b"\n" * (CHUNK - 1) + "éa\n".encode())))[-1] == "éa"


@pytest.mark.parametrize("piece", [b"R" * 99, "é".encode() * 99])
def test_a_line_without_an_end_is_not_waited_for(piece):
    assert MAX_LINE < len(next(lines_in(repeat(piece, 10_000)))) <= CHUNK


def test_the_limit_of_a_line_counts_characters():
    assert piped(["assist"], "é" * MAX_LINE + "\r\n")[0] == 0
    assert piped(["assist"], "é" * (MAX_LINE + 1) + "\n")[0] == 2


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
def test_a_program_can_wait_for_each_prompt(encoding):
    command = [sys.executable, "-X", "utf8", "-m", "fastermind", "assist", "--symbols", "aé", "--length", "2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        (watchdog := Timer(60, child.kill)).start()
        said = b""
        for number, line in enumerate(["aa 1 0\n", "éa 0 2\n", "aé 2 0\n"], 1):
            while b"Guess %d" % number not in said and (more := child.stdout.read1()):
                said += more
            child.stdin.write(line.encode(encoding))
            child.stdin.flush()
        said += child.stdout.read()
        watchdog.cancel()
    assert "Solved: the secret is aé" in said.decode()
