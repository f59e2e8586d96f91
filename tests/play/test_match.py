"""The match's state machine."""

import pytest

from fastermind import InvalidInput, Reply, Rules
from fastermind._game.rules import game_of
from fastermind._play.match import Match, Phase


def started(secret, game="classic"):
    match = Match(game_of(Rules.named(game)))
    match.hide(secret)
    return match


def test_a_breaker_who_wins_becomes_the_maker():
    match = started("RGBY")
    match.guess("RBGG")
    match.guess("RGBY")
    assert match.rows == [("RBGG", (1, 2)), ("RGBY", (4, 0))]
    assert (match.phase, match.winner) == (Phase.CRACKED, 1)
    match.next_game()
    assert (match.phase, match.maker, match.breaker, match.rows) == (Phase.HIDING, 1, 0, [])
    assert (match.game_number, match.games_won(0), match.games_won(1)) == (2, 0, 1)


@pytest.mark.parametrize(
    ("last", "phase", "maker"), [("CCCC", Phase.OUT_OF_TRIES, 0), ("RGBY", Phase.CRACKED, 1)]
)
def test_the_twelfth_try_decides(last, phase, maker):
    match = started("RGBY")
    for _ in range(11):
        match.guess("CCCC")
    assert (match.phase, match.winner) == (Phase.GUESSING, None)
    match.guess(last)
    assert (match.phase, match.games_won(maker)) == (phase, 1)
    with pytest.raises(InvalidInput, match="no game"):
        match.guess("RGBY")
    match.next_game()
    assert (match.maker, match.games_won(maker), match.games_won(1 - maker)) == (maker, 1, 0)


@pytest.mark.parametrize(
    "move",
    [
        lambda match: match.guess("RGBY", Reply(0, 0)),
        lambda match: match.hide("CCCC"),
        lambda match: match.rescore(1, Reply(4, 0)),
        Match.take_back,
        Match.next_game,
    ],
)
def test_an_illegal_move_changes_nothing(move):
    match = started("RGBY")
    match.guess("RRRR")
    with pytest.raises(InvalidInput):
        move(match)
    assert (match.phase, match.secret, match.rows) == (Phase.GUESSING, "RGBY", [("RRRR", (1, 0))])


def test_replies_given_by_hand_can_be_mended():
    match = started(None)
    for guess in "RRGG", "BBCC", "MMYY":
        match.guess(guess, Reply(0, 0))
    match.take_back()
    match.rescore(2, Reply(1, 1))
    assert match.rows == [("RRGG", (0, 0)), ("BBCC", (1, 1))]
    match.rescore(1, Reply(4, 0))
    assert (match.phase, match.rows) == (Phase.CRACKED, [("RRGG", (4, 0))])


def test_an_unordered_reply_hides_its_order_but_not_the_win():
    match = started("012345", "contest-6")
    for guess in "012354", "123450", "012345":
        match.guess(guess)
    assert [reply for _, reply in match.rows] == [(2, 4), (0, 6), (6, 0)]
    assert match.phase is Phase.CRACKED
