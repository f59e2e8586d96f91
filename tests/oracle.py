"""The rules and the strategies, written for plainness. Nothing here comes from the package."""

import math
from collections import Counter, defaultdict
from functools import cache

# The least is best. The product of n ** n orders guesses as the sum of n log n does, with no rounding.
MEASURES = {
    "minimax": max,
    "most-parts": lambda sizes: -len(sizes),
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
}
ONE_STEP = ("first", *MEASURES)
# Scorings that only the tests have: the reply to a guess that does not win, in codes of three pegs or more.
GROUPS = {
    "scattered": lambda placed, misplaced: divmod((5 * placed + misplaced**2 + placed * misplaced) % 7, 3),
    "paired-in-class": lambda placed, misplaced: (placed - placed % 2, misplaced + placed % 2),
    "placed-parity": lambda placed, misplaced: (placed % 2, 0),
    "shared-parity": lambda placed, misplaced: (0, (placed + misplaced) % 2),
    "shared-or-few": lambda placed, misplaced: (0, max(placed + misplaced, 1)),
    "present-only": lambda placed, misplaced: (0, placed + misplaced),  # counted as under each-peg
    "silent": lambda placed, misplaced: (0, 0),
}


@cache
def score(secret, guess):
    """As a person does it: strike out the placed symbols, then pair off the rest."""
    unplaced = [(hidden, tried) for hidden, tried in zip(secret, guess, strict=True) if hidden != tried]
    unpaired = [hidden for hidden, _ in unplaced]
    for _, tried in unplaced:
        if tried in unpaired:
            unpaired.remove(tried)
    return len(secret) - len(unplaced), len(unplaced) - len(unpaired)


def marks(secret, guess):
    """A symbol that is not placed is yellow if the secret has more unplaced copies than came before it."""
    unplaced = [at for at in range(len(secret)) if secret[at] != guess[at]]

    def mark(at):
        held = sum(secret[other] == guess[at] for other in unplaced)
        earlier = sum(guess[other] == guess[at] for other in unplaced if other < at)
        return "G" if at not in unplaced else "Y" if earlier < held else "."

    return "".join(map(mark, range(len(secret))))


def is_legal_in_hard_mode(history, guess):
    """For each row: the greens stay, and every green or yellow symbol can be struck out of the guess."""
    for earlier, given in history:
        left = list(guess)
        for at, mark in enumerate(given):
            if (mark == "G" and guess[at] != earlier[at]) or (mark != "." and earlier[at] not in left):
                return False
            if mark != ".":
                left.remove(earlier[at])
    return True


def scored(rules, secret, guess):
    """The ordered reply, under the rules' way of scoring."""
    if rules.scoring == "per-position":
        return marks(secret, guess)
    placed, misplaced = score(secret, guess)
    if rules.scoring == "misplaced-only" and secret != guess:
        return 0, misplaced
    if rules.scoring in GROUPS and secret != guess:
        if rules.scoring == "present-only":
            misplaced = sum(tried in secret for tried in guess) - placed
        return GROUPS[rules.scoring](placed, misplaced)
    if rules.scoring == "placed-only":
        return placed, 0
    if rules.scoring == "shared-only" and secret != guess:
        return 0, placed + misplaced
    if rules.scoring == "each-peg":
        return placed, sum(
            tried != hidden and tried in secret for hidden, tried in zip(secret, guess, strict=True)
        )
    return placed, misplaced


def secrets(rules):
    if rules.words:
        return rules.words.secrets
    return _codes(rules.symbols, rules.length, rules.distinct_secret, rules.leading_zero, None)


def guesses(rules):
    """Those that a solver may suggest."""
    if rules.words:
        return rules.words.guesses
    return _codes(rules.symbols, rules.length, rules.distinct_guess, rules.leading_zero, rules.blank)


@cache
def _codes(symbols, length, distinct, leading_zero, blank):
    codes = [""]
    for _ in range(length):
        codes = [
            code + symbol
            for code in codes
            for symbol in symbols + (blank or "")
            if symbol == blank or not (distinct and symbol in code)
        ]
    return tuple(code for code in codes if leading_zero or code[0] != "0" or blank == "0")


def reply(rules, secret, guess):
    """What a player learns. A win is always known for one."""
    pair = scored(rules, secret, guess)
    return tuple(sorted(pair)) if rules.unordered_reply and secret != guess else pair


def parts(rules, codes, guess):
    found = defaultdict(list)
    for code in codes:
        found[reply(rules, code, guess)].append(code)
    return found


def sizes(rules, codes, guess):
    return {key: len(part) for key, part in parts(rules, codes, guess).items()}


def fitting(rules, history):
    codes = secrets(rules)
    for guess, given in history:
        readings = {tuple(given), tuple(given)[::-1]} if rules.unordered_reply else {tuple(given)}
        codes = [code for code in codes if tuple(scored(rules, code, guess)) in readings]
    guessed = {guess for guess, _ in history} if rules.unordered_reply else set()
    return [code for code in codes if code not in guessed] or list(codes)


def suspects(rules, history):
    return [row + 1 for row in range(len(history)) if fitting(rules, history[:row] + history[row + 1 :])]


def choose(rules, codes, strategy, candidates_only=False):
    if strategy == "first":
        return codes[0]

    def rank(guess):
        return MEASURES[strategy](sizes(rules, codes, guess).values()), guess not in codes

    return min(codes if candidates_only else guesses(rules), key=rank)


def games(rules, codes, strategy, candidates_only=False, opening=None):
    """{secret: the guesses that find it}"""
    guess = opening or choose(rules, codes, strategy, candidates_only)
    played = {}
    for part in parts(rules, codes, guess).values():
        later = {guess: []} if part == [guess] else games(rules, part, strategy, candidates_only)
        played |= {secret: [guess, *rest] for secret, rest in later.items()}
    return played


def games_of(tree, codes):
    """The same for a tree, by walking it."""
    played = {}
    for key, part in parts(tree.rules, codes, tree.guess).items():
        later = {tree.guess: []} if part == [tree.guess] else games_of(tree[key], part)
        played |= {secret: [tree.guess, *rest] for secret, rest in later.items()}
    return played


def histogram(played):
    return dict(Counter(map(len, played.values())))


def least_total(rules, codes, limit=math.inf, candidates_only=False, opening=None):
    """Tries every guess everywhere. Infinite if no strategy keeps to the limit."""

    def split(codes, guess):
        return frozenset(tuple(part) for part in parts(rules, codes, guess).values() if part != [guess])

    @cache
    def splits(codes):
        every = {split(codes, guess) for guess in (codes if candidates_only else guesses(rules))}
        return [pieces for pieces in every if codes not in pieces]

    def total(codes, pieces, left):
        return len(codes) + sum(best(piece, left - 1) for piece in pieces)

    @cache
    def best(codes, left):
        return min(total(codes, pieces, left) for pieces in splits(codes)) if left else math.inf

    return total(codes, split(codes, opening), limit) if opening else best(tuple(codes), limit)


def most_wins(rules, history, tries, limit=math.inf, candidates_only=False, opening=None):
    """(secrets found within the tries, total) for the best tree, or None if none keeps to the limit.

    Tries every guess everywhere, in hard mode too. The tries and the limit count from the end of the history.
    """

    def after(codes, legal, guess, tries, left):
        missed, total = len(codes) - (guess in codes) if tries == 1 else 0, len(codes)
        for key, part in parts(rules, codes, guess).items():
            if part != [guess]:
                its_missed, its_total = best(tuple(part), allowed(legal, [(guess, key)]), tries - 1, left - 1)
                missed, total = missed + its_missed, total + its_total
        return missed, total

    def allowed(legal, rows):
        return tuple(one for one in legal if is_legal_in_hard_mode(rows, one)) if rules.hard else legal

    @cache
    def useful(codes, legal):
        """Outside hard mode, guesses that make the same parts are one."""
        kept = {}
        for guess in codes if candidates_only else legal or guesses(rules):
            split = frozenset(tuple(part) for part in parts(rules, codes, guess).values() if part != [guess])
            if codes not in split:
                kept[guess if rules.hard else split] = guess
        return list(kept.values())

    @cache
    def best(codes, legal, tries, left):
        if not left:
            return math.inf, math.inf
        return min(after(codes, legal, guess, max(tries, 0), left) for guess in useful(codes, legal))

    codes, legal = tuple(fitting(rules, history)), allowed(guesses(rules), history) if rules.hard else None
    missed, total = (
        after(codes, legal, opening, tries, limit) if opening else best(codes, legal, tries, limit)
    )
    return None if total == math.inf else (len(codes) - missed, total)


def least_hard_total(rules, limit=math.inf, candidates_only=False):
    """The same for a whole game in hard mode, where a position is its codes and its legal guesses."""

    def total(codes, legal, guess, left):
        return len(codes) + sum(
            best(
                tuple(part),
                tuple(one for one in legal if is_legal_in_hard_mode([(guess, key)], one)),
                left - 1,
            )
            for key, part in parts(rules, codes, guess).items()
            if part != [guess]
        )

    @cache
    def best(codes, legal, left):
        useful = [
            one
            for one in legal
            if one in codes or (not candidates_only and len(parts(rules, codes, one)) > 1)
        ]
        return min(total(codes, legal, guess, left) for guess in useful) if left else math.inf

    return best(secrets(rules), guesses(rules), limit)
