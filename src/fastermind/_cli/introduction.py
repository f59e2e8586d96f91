"""The first screen of a game at a prompt: its rules, its colours, and examples of what to type."""

from functools import partial
from random import Random

from .._game.forms import Row
from .._game.game import Game
from .._game.scoring import AnyReply
from .._game.spaces import CodeSpace
from .._text.reader import Reader
from .._text.vocabulary import COLOURS
from .board import MARKS_LEGEND, describe, quote_reply, reply_form, spell_reply, spell_row
from .dialogue import say
from .entries import is_guess

EXAMPLE_SEED = "examples"  # --seed cannot give this seed, so an example tells nothing about a secret
OFFER_OF_HELP = 'Type "help" for commands.'


def say_rules(game: Game) -> None:
    say("The secret is ", describe(game), ".")
    names = [game.notation.names[symbol] for symbol in game.secrets.symbols]
    if not game.secrets.is_list and all(name.upper() in COLOURS for name in names):
        say("Colours: ", ", ".join(f"{name} {COLOURS[name.upper()]}" for name in names), ".")
    if game.feedback.marks_positions:
        say("Marks: ", MARKS_LEGEND, ".")
    if game.hard:
        say("Each guess must keep every G in its place, and use every Y.")


def example_code(game: Game, space: CodeSpace) -> str:
    return game.text(space.random(Random(EXAMPLE_SEED)))


def example_reply(reader: Reader) -> str:
    return quote_reply(reader, _example_row(reader.game)[1])


def say_how_to_assist(reader: Reader) -> None:
    row = _example_row(reader.game)
    reply, form = quote_reply(reader, row[1]), reply_form(reader)
    if is_guess(reader, typed := spell_reply(reader, row[1])) and not reader.is_only_marks(typed):
        say(f"Press Enter to take a guess, then type its reply ({form}), such as {reply}.")
    else:
        say(f"Type the reply to each suggestion ({form}), such as {reply}.")
    both = f'"{spell_row(reader, row)}"' if isinstance(row[1], str) else spell_row(reader, row)
    say(f"For your own guess, type both, such as {both}.")
    say(OFFER_OF_HELP)


def _example_row(game: Game) -> Row:
    """Returns a row that can happen. It prefers a reply that has both counts, and leaves a hole empty."""
    dice = Random(EXAMPLE_SEED)
    guess = game.guesses.random(dice)
    replies = [game.feedback.score(game.secrets.random(dice), guess) for _ in range(20)]
    return guess, max(replies, key=partial(_variety, game))


def _variety(game: Game, reply: AnyReply) -> tuple[int, ...]:
    if isinstance(reply, str):
        return (len(set(reply)),)
    return sum(reply) < game.length, all(reply), any(reply)
