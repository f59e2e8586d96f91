"""Small HTML tables, which a Jupyter notebook shows in place of a repr."""

from collections.abc import Iterable, Mapping
from html import escape


def html_table(caption: str, headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Build a table of escaped text. Its CSS classes stop MathJax from reading `$...$` as a formula."""
    body = "".join(_row("td", row) for row in rows)
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(caption)}</caption>'
        f"<thead>{_row('th', headings)}</thead><tbody>{body}</tbody></table>"
    )


def lengths_table(caption: str, histogram: Mapping[int, int]) -> str:
    """Build a table from a histogram that maps a number of guesses to the games that took that many."""
    count = sum(histogram.values())
    rows = [(str(guesses), f"{games:,}", f"{games / count:.2%}") for guesses, games in histogram.items()]
    return html_table(caption, ("guesses", "games", "share"), rows)


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
