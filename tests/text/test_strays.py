"""A stray word, mark, column or line anywhere in a good transcript gives the same rows, or a refusal."""

import json
import re
from random import Random

import oracle
import pytest
from test_notation import read

from fastermind import InvalidInput, Rules
from fastermind._text.vocabulary import USUAL, Kind

WORDS = ["baker", "cabin", "daisy", "eagle", "frost", "lemon", "pearl", "plumb", "raven", "tiger"]
GAMES = [*map(Rules.named, ["classic", "4x6", "bulls-and-cows", "3x10"]), Rules.from_list(WORDS)]
NAMES = [("black", "white"), ("bulls", "cows"), ("fijas", "picas"), ("быков", "коров"), *("AB", "BW", "NB")]
REPLIES = [
    *("{0} {1}", "{0}-{1}", "({0}, {1})", "{0}{1}", "{0}A{1}B", "+{0} -{1}", "{1} white, {0} black"),
    *(
        "bulls: {0}, cows: {1}",
        "cows/bulls: {1}/{0}",
        "{0} {1} (9 tries left)",
        "{pegs}",
        "{circles}",
        "{pico}",
    ),
    *(
        "{0} are well placed and {1} are in the wrong place",
        "{total} digits are correct, {0} in the right place",
    ),
]

# A number, or a word that says what a number counts, would make another good row, and so would a new comment.
COUNTING = {Kind.NUMBER, Kind.PLACED, Kind.MISPLACED, Kind.WIN, Kind.NOTHING, Kind.PLACE, Kind.WRONG}
COUNTING |= {Kind.TOTAL, Kind.BUT, Kind.OF_THEM, Kind.ALL, Kind.REST}
KNOWN_WORDS = sorted(
    word for word, kinds in USUAL.kinds.items() if word[1:].isalpha() and not kinds & COUNTING
)
OTHER_WORDS = ["not", "never", "maybe", "or", "except", "minus", "lehmä", "zippy", "undone"]
MARKS = "*?!@~%^$\\<\"'()[]{},;|=_qé🟩\t\n"
CELLS = ["7", "0", "1", "x", "", "true", "0.8", "1 0", "black"]
COLUMNS = ["seed", "retries", "t1", "note", "model", "score", "correct", "left", "x"]
LINES = [
    *(
        "Game 2",
        "Total 2",
        "Total 1 0",
        "Cows first",
        "Terminal 1",
        "ignore that",
        "1 0",
        "2",
        "+",
        "--",
        "----",
    ),
    *(
        "white = right place",
        "Guess 9:",
        "You win!",
        "2 cows",
        "a,b,c",
        "Result:",
        '"',
        "[",
        "]",
        "...",
        "none",
    ),
]


def lines_of(rows, random):
    """A game in free rows, in a notation drawn at random."""
    lead = random.choice(["", "", "{}. ", "Guess {}: ", "Alice: ", "[12:30] "])
    between, gap = random.choice(["", "", " ", "-"]), random.choice([" ", ": ", " -> ", "\n", "\nResult: "])
    form, lines = random.choice(REPLIES), [random.choice(["", "My game\n", "# a note\n"])]
    for number, (guess, (placed, misplaced)) in enumerate(rows, 1):
        marks = {"pegs": "BW", "circles": "●○", "pico": ("Fermi ", "Pico ")}
        pegs = {name: one * placed + other * misplaced or "none" for name, (one, other) in marks.items()}
        reply = form.format(placed, misplaced, total=placed + misplaced, **pegs)
        lines.append(f"{lead.format(number)}{between.join(guess)}{gap}{reply}\n")
    return "".join(lines)


def table_of(rows, random):
    """A header and rows of cells."""
    step = random.choice([1, -1])
    return [[guess, *map(str, reply[::step])] for guess, reply in [("guess", random.choice(NAMES)), *rows]]


def written(table, layout):
    if layout == "objects":
        return json.dumps([dict(zip(table[0], row, strict=False)) for row in table[1:]], ensure_ascii=False)
    return "".join(f"{layout.join(row)}\n" for row in table)


def with_a_stray(rows, random):
    """Returns a good transcript, and the same with one stray in it."""
    table, layout = table_of(rows, random), random.choice([",", ";", "\t", " | ", "objects"])
    kind = random.choice(["word", "word", "mark", "mark", "line", "cell", "column"])
    if kind in ("cell", "column"):
        text, at = written(table, layout), random.randrange(4)
        if kind == "cell" and layout != "objects":
            random.choice(table).insert(at, random.choice(CELLS))
            return text, written(table, layout)
        for name in random.sample(COLUMNS, random.randint(1, 5)):
            for row in table:
                row.insert(at, name if row is table[0] else random.choice(CELLS))
        return text, written(table, layout)
    text = random.choice([written(table, layout), lines_of(rows, random), lines_of(rows, random)])
    start = len("# a note\n") if text.startswith("#") else 0
    places, stray = {
        "word": (r"(?m)^|$|\s|\b", f" {random.choice(random.choice([KNOWN_WORDS, OTHER_WORDS]))} "),
        "mark": ("", random.choice(MARKS)),
        "line": ("(?m)^", f"{random.choice(LINES)}\n"),
    }[kind]
    at = random.choice([found.start() for found in re.compile(places).finditer(text, start)])
    return text, text[:at] + stray + text[at:]


def random_game(random):
    rules = random.choice(GAMES)
    draw = random.sample if rules.distinct_guess else random.choices
    codes = ["".join(draw(rules.symbols, k=rules.length)) for _ in range(4)]
    secret, *guesses = random.sample(WORDS, 4) if rules.words else codes
    return rules, [(guess, oracle.score(secret, guess)) for guess in guesses]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_stray_gives_the_same_rows_or_a_refusal(seed):
    random, outcomes = Random(seed), set()
    for _ in range(1_000):
        rules, rows = random_game(random)
        text, changed = with_a_stray(rows, random)
        assert read(rules, text) == rows, text
        try:
            assert read(rules, changed) == rows, changed
            outcomes.add("read")
        except InvalidInput as error:
            assert str(error).startswith("line "), changed
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
