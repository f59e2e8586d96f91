"""Text is read as a code by one rule, in every function and option."""

import json

import pytest
from terminal import piped

import fastermind as fm

FORMS = [
    "{}{}{}{}",
    "{} {} {} {}",
    "{},{},{},{}",
    "{}, {}, {}, {}",
    "[{}, {}, {}, {}]",
    "('{}', '{}', '{}', '{}')",
    " {}{}{}{}\n",
    "{}-{}-{}-{}",
]
GAMES = {  # the rules, the options that name them, a code as it is typed, and that code as it comes back
    "digits": (fm.Rules.named("4x6"), ["--game", "4x6"], "1123", "1123"),
    "lower case": (fm.Rules.named("classic"), ["--game", "classic"], "rrGb", "RRGB"),
    "upper case": (fm.Rules(4, "abc"), ["--symbols", "abc"], "AABc", "aabc"),
    "wide": (fm.Rules.named("4x17"), ["--game", "4x17"], "1a2g", "1A2G"),
    "labels": (fm.Rules(4, range(1, 5)), ["--labels", "1-4", "--length", "4"], "1123", (1, 1, 2, 3)),
}
every_form = pytest.mark.parametrize("form", FORMS)
every_game = pytest.mark.parametrize(("rules", "options", "typed", "code"), GAMES.values(), ids=GAMES)


@every_form
@every_game
def test_every_function(form, rules, options, typed, code):
    text, codes, solver = form.format(*typed), fm.Candidates(rules), fm.Solver(rules)
    assert rules.score(text, code) == rules.score(code, text) == (4, 0)
    assert rules.decode(rules.encode([text])) == [code]
    assert rules.replies([text], [text]).tolist() == [[[4, 0]]]
    assert (text in codes, codes[codes.index(text)], list(codes.filter(text, (4, 0)))) == (True, code, [code])
    assert codes.parts(text) == codes.parts(code)
    assert solver.assess(text).guess == fm.review(rules, [(text, (1, 0))])[0].guess == code
    solver.record(text, (1, 0))
    assert solver.history == fm.Solver(rules, history=[(text, (1, 0))]).history == ((code, (1, 0)),)
    assert fm.evaluate(rules, lambda rows, left: left[0] if rows else text, sample=1).games == 1
    if len(rules.symbols) <= 16:
        assert fm.build_tree(rules, "first", opening=text).guess == code


@every_form
@every_game
def test_every_option_and_command(form, rules, options, typed, code):
    def report(*arguments, text=""):
        return json.loads(piped([*arguments, *options, "--json"], text)[1])

    text, printed = form.format(*typed), json.loads(json.dumps(code))
    assert report("solve", text)["secret"] == printed
    assert report("hint", text=f"{text.strip()} 1 0")["rows"] == [[printed, [1, 0]]]
    if len(rules.symbols) <= 16:
        assert report("tree", "--strategy", "first", "--opening", text)["opening"] == printed


@every_form
def test_the_contest_and_a_score_without_rules(form):
    assert fm.decodificatore([4, (form.format(*"0123"), (1, 1))]) == fm.decodificatore([4, ("0123", (1, 1))])
    assert fm.score(form.format(*"1123"), form.format(*"1132")) == (2, 2)
    assert json.loads(piped(["solve", form.format(*"0123"), "--json"])[1])["secret"] == "0123"


@every_form
def test_a_word_of_a_list(form):
    rules = fm.Rules.from_list(["tear", "rate"])
    assert rules.score(form.format(*"TEAR"), form.format(*"Team")) == (3, 0)
    assert fm.Rules.from_list(["Rome", "Oslo"]).score("Rome", form.format(*"roME")) == (4, 0)


@pytest.mark.parametrize("word", ["c_a_e", "c,a,e", "(ran)"])
def test_a_word_of_the_right_length_keeps_its_punctuation(word):
    assert fm.Rules.from_list(["crane"]).score("crane", word) == (3, 0)


def test_solve_takes_the_length_from_labels_that_are_run_together():
    assert json.loads(piped(["solve", "11234", "--labels", "1-12", "--json"])[1])["secret"] == [1, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("symbols", "text", "code"),
    [
        ("aAb", "aAbB", "aAbb"),
        ("1,", "1,1,", "1,1,"),
        ("1,", "1 , 1 ,", "1,1,"),
        ("[]12", "[12]", "[12]"),
        ("12-", " 1-2-", "1-2-"),
        ("'12", "'1' 2", None),
        ("123,", "1,1,2,3", None),
        ("123-", "1-1-2-3", None),
        ("123[", "[1, 1, 2, 3]", None),
    ],
)
def test_a_symbol_is_always_that_symbol(symbols, text, code):
    rules = fm.Rules(4, symbols)
    if code:
        assert rules.decode(rules.encode([text])) == [code]
    else:
        with pytest.raises(fm.InvalidInput):
            rules.encode([text])


@pytest.mark.parametrize(
    "text", ["10 11", "1 2 10", "1,123", "1,,1,2,3", "1-2-10", "1 2 3", "[1123", "1 " * 10**6, ""], ids=len
)
def test_text_that_could_be_another_code_is_refused(text):
    with pytest.raises(fm.InvalidInput):
        fm.Solver(fm.Rules.named("4x12")).assess(text)
