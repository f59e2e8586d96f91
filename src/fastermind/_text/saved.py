"""Saved games: a line that gives the rules, any lists of words, and then the rows, placed first.

A `configurazione` and a game from the grader's log have no such line, but they imply a contest's rules.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._game.forms import Row
from .._game.rules import SWITCHES, Rules, game_of
from .._game.symbols import Label
from .._game.words import Words
from .text import LIST_LINES, as_shown, at

# The version of the saved format. Format 1 states no version, and no rules but the length, the symbols and
# the on/off switches. Format 2 lacks labels, lists of words and large games. Format 3 lacks marks and hard
# mode. It is still written for every game without marks, so that earlier releases can open those.
FORMAT = 4
FORMAT_WITHOUT_MARKS = 3

RULES_LINE = re.compile(
    r'"?# ?rules ?: ?(?P<length>[0-9]{1,2}) pegs of '
    r"(?:\[(?P<symbols>\S+)\]|labels \[(?P<labels>[^\]]+)\]|a list)(?P<terms>.*)",
    re.IGNORECASE,
)
# Brackets or a format's number tell a damaged line of rules from a person's own comment about the rules.
MEANT_AS_RULES = re.compile(r"\W*rules\b.*(?:pegs of (?:labels )?\[|scoring\W+format [0-9])", re.IGNORECASE)
VERSION = re.compile(r"\bformat ([0-9]{1,9})")
ROW = re.compile(r"(?P<guess>.+) (?:win|[0-9]{1,2} [0-9]{1,2}|[GY.]+)")
BLANK = re.compile(r"blank \[(\S+?)\](?!\])")
SCORING = re.compile(r"\b([\w-]{1,20}) scoring")
SWITCH_TERMS = [switch.replace("_", " ") for switch in SWITCHES]
HARD_TERM = "hard mode"
KNOWN_TERM = re.compile(
    "|".join([*SWITCH_TERMS, HARD_TERM, "no leading zero", BLANK.pattern, SCORING.pattern, VERSION.pattern])
)
# The start of a contest's history as a Python list: `[7]` or `[7, ([...`, perhaps after `configurazione =`.
CONFIGURAZIONE = re.compile(
    r"""(?m)^(?:>>> )?(?:\w+ ?[=:] ?)?\[\s*(10|[1-9])\s*(?:,\s*[(\[]\s*[(\["']|\]\s*$)"""
)
LOGGED_GAME = re.compile(r"Game [0-9]+: the secret is (?P<secret>[0-9]{6,8})")  # its heading in a log
LOG_TITLE = re.compile(r".*, run [0-9]+ of seed -?[0-9]+")  # the first line of a log
LOGGED_BLANK = "_"
LOGGED_GUESS = re.compile(rf"[0-9{LOGGED_BLANK}]*")


def format_transcript(rules: Rules, rows: list[Row]) -> str:
    game, lines = game_of(rules), [rules_line(rules), *_list_lines(rules)]
    for guess, reply in rows:
        lines.append(
            f"{game.text(guess)} {'win' if reply == (game.length, 0) else game.feedback.text(reply)}"
        )
    return "".join(f"{line}\n" for line in lines)


def rules_line(rules: Rules) -> str:
    """The first line of a saved game, such as `# rules: 4 pegs of [123456], standard scoring, format 3`."""
    terms = [f"# rules: {rules.length} pegs of {_symbols_term(rules)}"]
    terms += [switch.replace("_", " ") for switch in SWITCHES if getattr(rules, switch)]
    if not rules.leading_zero:
        terms.append("no leading zero")
    if rules.blank is not None:
        terms.append(f"blank [{_label_text(rules, rules.blank)}]")
    if rules.hard:
        terms.append(HARD_TERM)
    version = FORMAT if game_of(rules).feedback.marks_positions else FORMAT_WITHOUT_MARKS
    return ", ".join([*terms, f"{rules.scoring} scoring", f"format {version}"])


def _symbols_term(rules: Rules) -> str:
    if rules.words:
        return "a list"
    if isinstance(rules.symbols, tuple):
        return f"labels [{' '.join(_label_text(rules, label) for label in rules.symbols)}]"
    return f"[{rules.symbols}]"


def _label_text(rules: Rules, label: Label) -> str:
    """Writes a label. A string of digits, such as '07', is quoted to tell it from a number."""
    is_digits = isinstance(rules.symbols, tuple) and isinstance(label, str) and label.isdecimal()
    return f"'{label}'" if is_digits else str(label)


def _label(text: str) -> Label:
    return int(text) if text.isdecimal() and len(text) < 20 else text.strip("'")


def _list_lines(rules: Rules) -> list[str]:
    if not rules.words:
        return []
    others = sorted(set(rules.words.guesses) - set(rules.words.secrets))
    lists = zip(LIST_LINES, (rules.words.secrets, others), strict=True)
    return [start + " ".join(words) for start, words in lists if words]


class RulesLine(NamedTuple):
    """The line of a transcript that states its rules."""

    number: int  # from 1
    found: re.Match[str]
    lines: list[str]  # of the whole transcript

    def rules(self, listed: Rules | None = None) -> Rules:
        """The stated rules. `listed` supplies the words of a game on a list, if the transcript has none."""
        with at(f"line {self.number}"):
            return _saved_rules(self.found, self.lines, listed)


def find_rules_line(lines: list[str]) -> RulesLine | None:
    """The line that states the rules. A damaged line is refused, and so is a second that differs."""
    shown, first = list(map(as_shown, lines)), None
    for number, line in enumerate(shown, 1):
        if found := RULES_LINE.match(line):
            first = first or RulesLine(number, found, shown)
            if line != first.found[0]:
                raise InvalidInput(
                    f"line {number}: these rules differ from those in line {first.number}: "
                    "delete one of the two lines, or give each game a file of its own"
                )
        elif MEANT_AS_RULES.match(line):
            example = rules_line(Rules.named("4x6"))
            raise InvalidInput(f"line {number}: these rules cannot be read: write them as in '{example}'")
    return first


def declared_rules(lines: list[str]) -> Rules | None:
    """The game that a saved transcript names, or that a `configurazione` or a logged game implies."""
    if line := find_rules_line(lines):
        return line.rules()
    if found := CONFIGURAZIONE.search("\n".join(lines)):
        return Rules.named(f"contest-{found[1]}")
    if heading := next(filter(None, map(LOGGED_GAME.fullmatch, map(as_shown, lines))), None):
        guesses = (found[0] for line in lines if (found := LOGGED_GUESS.match(as_shown(line))))
        return logged_rules(len(heading["secret"]), guesses)
    return None


def check_not_a_whole_log(lines: list[str]) -> None:
    if lines[1:] and LOG_TITLE.fullmatch(lines[0]) and lines[1].startswith("Codes: "):
        raise InvalidInput(
            "this is the whole log of a run: give one of its games, from a line such as "
            "'Game 1: the secret is ...' down to the next empty line"
        )


def logged_rules(length: int, guesses: Iterable[str]) -> Rules:
    """The rules of a logged game. They have a blank only if it was played, since the tables have none."""
    has_blank = any(LOGGED_BLANK in guess for guess in guesses)
    return replace(Rules.named(f"contest-{length}"), blank=LOGGED_BLANK if has_blank else None)


def is_as_saved(lines: list[str]) -> bool:
    """Whether this is a saved game, of any format, that holds nothing but its rules and plain rows."""
    first, *others = [line for line in lines if line] or [""]
    try:
        if not RULES_LINE.match(first) or (rules := declared_rules(lines)) is None:
            return False
        known_terms = {*rules_line(rules).split(", "), *(f"format {older}" for older in range(1, FORMAT))}
        lists = _list_lines(rules)
        return known_terms.issuperset(first.split(", ")) and all(
            line in lists or _is_plain_row(rules, line) for line in others
        )
    except InvalidInput:
        return False


def _is_plain_row(rules: Rules, line: str) -> bool:
    row, game = ROW.fullmatch(line), game_of(rules)
    return row is not None and game.text(game.read_guess(row["guess"])) == row["guess"]


def _saved_rules(found: re.Match[str], lines: list[str], listed: Rules | None) -> Rules:
    terms = found["terms"]
    if (version := VERSION.search(terms)) and int(version[1]) > FORMAT:
        raise InvalidInput(f"this game is saved in {version[0]}: it needs a newer fastermind")
    if unknown := re.search(r"\w[^,;]*", KNOWN_TERM.sub(",", terms)):
        raise InvalidInput(
            f"{quote(unknown[0])} is not one of the rules: write {', '.join(SWITCH_TERMS)}, no leading zero, "
            f"{HARD_TERM}, blank [_] or a scoring such as placed-only scoring, and put a note on a line of "
            "its own"
        )
    given: dict[str, Any] = {switch: switch.replace("_", " ") in terms for switch in SWITCHES}
    given["leading_zero"], given["hard"] = "no leading zero" not in terms, HARD_TERM in terms
    if scoring := SCORING.search(terms):
        given["scoring"] = scoring[1]
    if blank := BLANK.search(terms):
        given["blank"] = _label(blank[1]) if found["labels"] else blank[1]
    if found["labels"]:
        return Rules(int(found["length"]), list(map(_label, found["labels"].split())), **given)
    if found["symbols"]:
        return Rules(int(found["length"]), found["symbols"], **given)
    secrets, guesses = (_listed(start, lines) for start in LIST_LINES)
    if secrets:
        words = Words.read(secrets, guesses, stored_length=int(found["length"]))
        listed = Rules(words.length, words.letters, words=words)
    if listed is None:
        raise InvalidInput("this game is played on a list of words: name its file with --secrets")
    if listed.length != int(found["length"]):
        raise InvalidInput(f"this game has {found['length']} pegs, but its list has words of {listed.length}")
    return replace(listed, **given)


def _listed(start: str, lines: list[str]) -> list[str]:
    return next((line.removeprefix(start).split() for line in lines if line.startswith(start)), [])
