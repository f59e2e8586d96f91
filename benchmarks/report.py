"""The closing table, as Markdown."""

HEADINGS = ("What", "fastermind", "Against", "Ratio", "Target")


class Report:
    def __init__(self):
        self.rows = []
        self.skipped = {}

    def figure(self, what, value, target="", *, against="", ratio=""):
        self.rows.append((what, value, against, ratio, target))

    def speedup(self, what, ours, rival, theirs, least=None):
        """How many times faster `ours` seconds are than `theirs`."""
        ratio = theirs / ours
        against = f"{rival}: {duration(theirs)}"
        self.figure(what, duration(ours), at_least(ratio, least, "x"), against=against, ratio=times(ratio))

    def cost(self, what, ours, unit, theirs, most=None):
        """How many times longer `ours` seconds are than `theirs`."""
        ratio = ours / theirs
        against, text = f"{unit}: {duration(theirs)}", f"{times(ratio)} as long"
        self.figure(what, duration(ours), at_most(ratio, most, "x"), against=against, ratio=text)

    def skip(self, what, why):
        self.skipped[what] = why

    def lines(self):
        widths = [max(map(len, column)) for column in zip(HEADINGS, *self.rows, strict=True)]
        for row in (HEADINGS, ["-" * width for width in widths], *self.rows):
            yield f"| {' | '.join(map(str.ljust, row, widths))} |"
        for what, why in self.skipped.items():
            yield f"Skipped {what}: {why}."


def at_least(value, bound, unit=""):
    return "" if bound is None else f">= {bound:g}{unit} {verdict(value >= bound)}"


def at_most(value, bound, unit=""):
    return "" if bound is None else f"<= {bound:g}{unit} {verdict(value <= bound)}"


def verdict(met):
    return "met" if met else "MISSED"


def times(ratio):
    return f"{rounded(ratio)}x"


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{rounded(seconds / size)} {unit}"
    return f"{rounded(seconds * 1e6)} us"


def rounded(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
