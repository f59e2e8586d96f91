"""Drawing game lengths with Matplotlib, from the `plot` extra."""

import io
import struct
import zlib
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from .._base.errors import InvalidInput
from .._base.files import write_atomically
from .._trees.tree import Tree
from .printing import printable

FORMATS = (".png", ".svg", ".pdf")
INCHES, DOTS_PER_INCH = (8.0, 3.4), 150
LEGEND_COLUMNS = 3
PNG_END_BYTES = 12  # the size of the chunk that ends every PNG file
GROUP_WIDTH = 0.8  # the share of the space between two lengths that their bars fill
STYLE = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "svg.hashsalt": "fastermind",  # a fixed salt and no date make the same trees give the same SVG
    "text.parse_math": False,  # a dollar sign in a name is text
}


def check_plot(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InvalidInput(f"cannot tell the format of {path}: end its name with {', '.join(FORMATS)}")
    if find_spec("matplotlib") is None:
        raise InvalidInput("--plot needs Matplotlib: pip install 'fastermind[plot]'")


def plot(path: Path, trees: Mapping[str, Tree]) -> None:
    """A group of bars for each length, with a bar for each tree."""
    from matplotlib import style
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    picture, suffix, width = io.BytesIO(), path.suffix.lower(), GROUP_WIDTH / len(trees)
    with style.context(STYLE):
        figure = Figure(INCHES, DOTS_PER_INCH, layout="constrained")
        axes = figure.add_subplot(xlabel="guesses", ylabel="share of secrets")
        for index, (name, tree) in enumerate(trees.items()):
            places = [length + (index + 0.5) * width - GROUP_WIDTH / 2 for length in tree.histogram]
            shares = [secrets / len(tree.candidates) for secrets in tree.histogram.values()]
            axes.bar(
                places, shares, width, label=f"{printable(name)}: mean {tree.mean:.3f}, worst {tree.worst}"
            )
        axes.set_xticks(range(1, max(tree.worst for tree in trees.values()) + 1))
        axes.yaxis.set_major_formatter(PercentFormatter(xmax=1, decimals=0))
        figure.legend(loc="outside upper center", ncols=LEGEND_COLUMNS, frameon=False, fontsize="small")
        figure.savefig(picture, format=suffix[1:], metadata={"Date": None} if suffix == ".svg" else None)
    write_atomically(path, _sealed(picture.getvalue(), suffix))


def is_as_plotted(path: Path) -> bool:
    """Whether `plot` wrote this file, and nobody has changed it since."""
    data, suffix = path.read_bytes(), path.suffix.lower()
    end, seal_bytes = _seal_end(data, suffix), len(_sealed(b"", suffix))
    return data == _sealed(data[: end - seal_bytes] + data[end:], suffix)


def _sealed(picture: bytes, suffix: str) -> bytes:
    """Adds the picture's checksum, as a comment that viewers do not show."""
    checksum, end = b"%08x" % zlib.crc32(picture), _seal_end(picture, suffix)
    if suffix == ".png":
        chunk = b"tEXtfastermind\0" + checksum  # four bytes of type, then a keyword and its text
        seal = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    else:
        seal = (b"<!-- fastermind %s -->\n" if suffix == ".svg" else b"%% fastermind %s\n") % checksum
    return picture[:end] + seal + picture[end:]


def _seal_end(picture: bytes, suffix: str) -> int:
    """The offset at which the checksum ends, which is before any part that the format needs last."""
    if suffix == ".png":
        return len(picture) - PNG_END_BYTES
    return picture.rfind(b"startxref") if suffix == ".pdf" else len(picture)
