"""The reader on other languages, on what programs print, and on what it must never misread in silence."""

import json
from random import Random

import pytest
from test_notation import read

from fastermind import InvalidInput, Rules

BULLS = "bulls-and-cows"
GAME = [("0123", (1, 2)), ("4501", (0, 1))]


@pytest.mark.parametrize(
    "reply",
    [
        *("1 negro 2 blancos", "1 negra y 2 blancas", "dos blancos y un negro", "NEGROS: 1, BLANCOS: 2"),
        *("1 marcador negro, 2 marcadores blancos", "1N 2B", "2b1n", "NBB", "negro blanco blanco"),
        *("Tienes una fija y dos picas.", "Picas=2 Fijas=1", "1 muerto y 2 heridos", "2 heridas, 1 muerta"),
        *("1 bien 2 regulares", "¡1 toro y 2 vacas!", "1 bien colocado, 2 mal colocados"),
        *(
            "1 nero e 2 bianchi",
            "una nera e due bianche",
            "Bianchi 2 - Neri 1",
            "1 piolo nero, 2 pioli bianchi",
        ),
        *("1 bien placé et 2 mal placés", "2 mal placées, 1 bien placée", "1 BIEN PLACE 2 MAL PLACES"),
        *(
            "1 bien place\u0301, 2 mal-place\u0301s",
            "un noir et deux blancs",
            "1 noire 2 blanches",
            "1BP 2MP",
        ),
        *("1 schwarz, 2 weiß", "ein schwarzer und zwei weiße Stifte", "2 WEISS 1 SCHWARZ", "1S 2W"),
        *(
            "1 бык и 2 коровы",
            "Коров: 2, быков: 1",
            "1 БЫК 2 КОРОВЫ",
            "один бык, две коровы",
            "2к 1б",
            "1Б2К",
        ),
        *(
            "быки - 1, коровы - 2",
            "1스트라이크 2볼",
            "2볼1스트라이크입니다",
            "스트라이크 1개와 볼 2개",
            "1S 2B",
        ),
        *(
            "1ヒット2ブロー",
            "ヒット:1、ブロー:2",
            "1ヒットと2ブローです",
            "1ﾋｯﾄ 2ﾌﾞﾛｰ",
            "1H2B",
            "2B 1H",
            "1 Hit 2 Blows",
        ),
        *(
            "1 strike and 2 balls",
            "Fermi Pico Pico",
            "pico, pico, fermi",
            "PicoPicoFermi!",
            "2 picos, 1 fermi",
        ),
        *("Fermi Bagel Pico Pico", "You have a bull and two cows.", "cows/bulls: 2/1", "1 2 (black, white)"),
        *("1 correct, 2 misplaced", "2 digits in the wrong place and 1 in the right place", "HBB", "BCC"),
        *("1 well-placed, 2 misplaced", "whitePegs=2 blackPegs=1", "Sorry, only 1 bull and 2 cows"),
    ],
)
def test_a_reply_in_words(reply):
    assert read(BULLS, f"0123 {reply}") == read(BULLS, f"0123\n{reply}") == GAME[:1]


@pytest.mark.parametrize(
    "reply", ["Bagels", "BAGEL!", "nada", "niente", "rien", "낫싱", "быков нет", "0H0B", "0N"]
)
def test_no_pegs_in_words(reply):
    assert read(BULLS, f"0123 {reply}") == read(BULLS, f"0123\n{reply}") == [("0123", (0, 0))]


@pytest.mark.parametrize(
    "guess",
    [
        *("rojo, verde, azul y amarillo", "roja verde azul y amarilla", "Rosso, Verde, Blu e Giallo"),
        *("red, green, blue, and yellow", "rouge vert bleu jaune", "rot grün blau und gelb", "r g b y"),
        *("My guess is RGBY", "Intento 3: ROJO-VERDE-AZUL-AMARILLO", "Try a guess: R G B Y"),
    ],
)
def test_colours_in_words(guess):
    assert read("classic", f"{guess}: 1 negro y 2 blancos") == [("RGBY", (1, 2))]


def test_brown_and_pink():
    rows = read(Rules(4, "KWNI"), "brown pink black white 1 0\nmarrón, rosa, negro y blanco: negro")
    assert rows == [("NIKW", (1, 0))] * 2


@pytest.mark.parametrize(
    ("other", "reply"),
    [
        *((other, (2, 0)) for other in ("1W", "0B 1C", "BW")),
        *((o, (0, 2)) for o in ("1A", "1H", "N", "1S 0B")),
    ],
)
@pytest.mark.parametrize("lone", ["2B", "BB", "b: 2"])
def test_a_partner_anywhere_decides_b(other, reply, lone):
    assert read(BULLS, f"0123 {lone}\n4501 {other}")[0] == ("0123", reply)
    assert read(BULLS, f"4501 {other}\n0123 {lone}")[1] == ("0123", reply)


def test_a_guess_is_no_partner_of_b():
    assert read(Rules(4, "ABHNS"), "A H N S BB") == [("AHNS", (2, 0))]
    assert read(BULLS, "guess,N/B\n0123,BB") == [("0123", (0, 2))]


HEADERS = [
    *("intento blancos negros", "Número Picas Fijas", "NUMERO HERIDOS MUERTOS", "jugada regular bien"),
    *("intento vacas toros", "Intento B N", "tentativo bianchi neri", "Versuch Weiß Schwarz", "guess B H"),
    *("Число Коровы Быки", "ЧИСЛО КОРОВ БЫКОВ", "число К Б", "숫자 볼 스트라이크", "予想 ブロー数 ヒット数"),
    *(
        "guess whitePegs blackPegs",
        "guess white_count black_count",
        "Guess NumCows NumBulls",
        "guess blow hit",
    ),
    *(
        "GUESS WHITEPEGS BLACKPEGS",
        "essai malPlacés bienPlacés",
        "essai nb_blancs nb_noirs",
        "guess Pico Fermi",
    ),
    *(
        "guess wrongPosition rightPosition",
        "guess balls strikes",
        "intento marcadores_blancos marcadores_negros",
    ),
]


@pytest.mark.parametrize("names", HEADERS)
def test_a_header_decides_the_order(names):
    for gap in " ", ",", ";", "\t", " | ":
        rows = "\n0123 2 1\n4501 1 0".replace(" ", gap)
        for label in "", "# ", "// my log: ", "# columns: ":
            assert read(BULLS, label + names.replace(" ", gap) + rows, "total-first") == GAME, (label, gap)
    rows = [dict(zip(names.split(), (guess, *reply[::-1]), strict=True)) for guess, reply in GAME]
    assert (
        read(BULLS, json.dumps(rows)) == read(BULLS, json.dumps(rows, ensure_ascii=False, indent=1)) == GAME
    )


@pytest.mark.parametrize(
    "text",
    [
        "Intento,Número,Picas,Fijas\n1,0123,2,1\n2,4501,1,0",
        "Número,Intento,Picas,Fijas\n1,0123,2,1\n2,4501,1,0",
        "Essai;Mal placés;Bien placés\n0123;2;1\n4501;1;0",
        "arvaus,n_white,n_black\n0123,2,1\n4501,1,0",
        "guess,#cows,#bulls\n0123,2,1\n4501,1,0",
        "guess,No. of cows,No. of bulls\n0123,2,1\n4501,1,0",
        "guess,right colour wrong place,right colour right place\n0123,2,1\n4501,1,0",
        "secret,guess,numMisplaced,numCorrect\n9320,0123,2,1\n9320,4501,1,0",
        "# white,black,guess\n2,1,0123\n1,0,4501",
        "guess - +\n0123 2 1\n4501 1 0",
        "guess ○ ●\n0123 2 1\n4501 1 0",
        "userGuess,ncows,nbulls,time\n0123,2,1,1700\n4501,1,0,1702",
        "guess,whiteHits,blackHits\n0123,2,1\n4501,1,0",
        "0123 1 bull(s), 2 cow(s)\nIs it 4501? Answer (cows, bulls): 1, 0",
        "guess,cows,bulls\n0123,2,1\nguess,bulls,cows\n4501,0,1",
        "#1 0 1 2 3 1A2B\n#2 4 5 0 1 0A1B",
        "#1 0123 1 2 #2 is next\n#2: 4501 0 1",
        "#1 0 1 2 3 +1 -2\n#2 4 5 0 1 -1",
        "Mastermind 2024\n- 0123, 1 bull 2 cows\n- 4501, 0 bulls 1 cow",
        "1 0 1 2 3 1A2B\n2 4 5 0 1 0A1B",
        "Intento #1: 0123 1 2\nAttempt 2/10: 4501 0 1",
        "Enter a 4-digit number: 0123\n1 bull, 2 cows\nTry again!\nNumber: 4501\n1 cow\nEnter a number:",
        "Guess 1 of 12: 0123\nBulls: 1\nCows: 2\n\nGuess 2 of 12: 4501\nBulls: 0\nCows: 1",
        "Guess 1:\n0123\nResult:\n1 2\nGuess 2:\n4501\nResult:\n0 1",
        "> 0123\nYour guess 0123 has 1 bull and 2 cows\n> 4501\nYour guess 4501 has 0 bulls and 1 cow",
        "Is it 0123? 1 2\nMy guess is 4501. Score?\n0 1",
        "0123\n+--\n------\n4501\n-",
        "[0, 1, 2, 3]\n[1, 2]\nGuess: [4, 5, 0, 1]\nResult: (0, 1)",
        "Pico Fermi Bagels\nGuess #1:\n> 0123\nFermi Pico Pico\nGuess #2:\n> 4501\nPico",
        "숫자를 입력해주세요 : 0123\n2볼 1스트라이크\n숫자를 입력해주세요 : 4501\n1볼",
        "1回目:0123は1ヒット2ブロー\n2回目:4501は0ヒット1ブロー",
        "[12:30:05] 0123 1 2\n2024-03-01 12:31 4501 0 1",
        '{"guess": "0123", "cows": 2, "bulls": 1}\n{"bulls": 0, "cows": 1, "guess": 4501, "note": "#2, ]"}',
        "[{'guess': [0, 1, 2, 3], 'score': {'white': 2, 'black': 1}}, {'guess': '4501', 'score': '0A1B'},]",
        '{"secret": [9, 3, 2, 0], "turns": [{"try": 1, "code": "0123", "result": [1, 2]},\n["4501", 0, 1]]}',
        "[([0.0, 1.0, 2.0, 3.0], (1.0, 2.0)), ([4, 5, 0, 1], (0, 1))]",
        '{"0123": [1, 2], "4501": "1 cow"}',
        '[["guess", "cows", "bulls"], ["0123", 2, 1], ["4501", 1, 0]]',
        '[{"guess": "0123", "cowsAndBulls": [2, 1]}, {"guess": "4501", "cowsAndBulls": [1, 0]}]',
        'guess,bulls,cows,note\n0123,1,2,"slow,\n\n# and ""odd""\n2 1"\n4501,0,1,',
        'note;guess;bulls;cows\n"#1 was\nslow";0123;1;2\n"a \u201cgood\u201d; one";4501;0;1',
        'guess,"white\npegs","black\npegs"\n0123,2,1\n4501,1,0',
        'guess,bulls,cows,note\n0123,1,2,"a row in a cell:\n4567,0,0,x"\n4501,0,1',
        '{"columns": ["guess", "cows", "bulls"], "data": [["0123", 2, 1], ["4501", 1, 0]]}',
        "guess,bulls,cows,seed,retries,seconds,cost\n0123,1,2,7,0,8,9\n4501,0,1,7,0,8,9",
        "guess,bulls,cows,t1,t2,t3,t4\n0123,1,2,7,0,8,9\n4501,0,1,7,0,8,9",
        "game,turn,guess,bulls,cows\n7,1,0123,1,2\n7,2,4501,0,1",
    ],
)
def test_what_programs_print_and_people_paste(text):
    assert read(BULLS, text) == GAME


@pytest.mark.parametrize(
    ("order", "numbers"),
    [("placed-first", "1 2"), ("misplaced-first", "21"), ("total-first", "3:1"), ("total-last", "(1, 3)")],
)
def test_an_order_is_for_bare_numbers_only(order, numbers):
    assert read(BULLS, f"arvaus,eka,toka\n0123 {numbers}\n4501 0A1B", order) == GAME
    assert read(None, "# rules: 4 pegs of [0123456789]\n0123 1 2\n4501 0 1", order) == GAME


def test_a_title_with_a_year_above_named_counts():
    assert read("classic", "Mastermind 2024\nR, G, B, Y - 1 black 2 white") == [("RGBY", (1, 2))]


def test_an_empty_list_of_pegs():
    assert read(BULLS, '{"tags": [], "rows": [{"guess": "0123", "pegs": []}]}') == [("0123", (0, 0))]


def test_a_total_holds_the_placed():
    with pytest.raises(InvalidInput, match=r"line 1: the total .* is less"):
        read(BULLS, "0123 1 2", "total-first")


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"RGBY {marks}"
            for marks in ("*++", "++*", "*+*", "**", "2 1 *", "++#", "+?", "+!", "+=", "+/", "+x")
        ),
        *(f"RGBY {marks}" for marks in ("■●●", "⬛⚪", "●•", "+○", "🟩🟨", "■■\nRRGG ●○", "CW", "1*2")),
        *(
            f"RGBY {words}"
            for words in (
                "1 bull and a goat",
                "1 bull * 2 cows",
                "1 bull 2 lehmää",
                "2 correct",
                "1 of 3",
                "no one",
            )
        ),
        *(
            f"RGBY {words}"
            for words in ("1 bull 1 black", "not won", "2 bulls, win", "bulls cows", "RRGG 1b 1w")
        ),
        *("R G B Y M 1b 1w", "R G B C Y 1b 1w", "M: R G B Y 1 0", "2 black RGBY 1 white", "X R G B Y 1 0"),
        *(
            "RGBY\nRRGG\n1 0",
            "RGBY\n1 0\n0 1",
            "RGBY\nBB\nW",
            "RGBY 1 bull\n2 cows",
            "RGBY\n*+",
            "RGBY 1 0\nTotal 1 0",
        ),
        *(
            "RGBY 1B\nRRGG 1A\nGGBB 1W",
            "RGBY 1 0\n#2 RGB 1 0",
            "RGBY 1 0\n7",
            "R, G, , Y / result --\nRGBY 1 0",
            "RGBY\nBBBB",
            "Guess: RG, 1 bull 1 cow",
        ),
        *(
            '{"guess": "RGBY", "x": 1, "y": 0}',
            '[{"guess": "RGBY", "black": 1}]',
            '[{"guess": "RGBY",\n"black" 1}]',
        ),
        *(
            '{"guesses": ["RGBY", "RRGG"], "results": [[1, 0], [0, 1]]}',
            "eka,toka,black,white\nRGBY,RRGG,1,0",
        ),
    ],
)
def test_what_is_in_doubt_is_refused(text):
    with pytest.raises(InvalidInput, match=r"^line \d"):
        read("classic", text)


@pytest.mark.parametrize("blank", "_.-0")
@pytest.mark.parametrize(
    "row", ["1__4 1 0", "1 _ _ 4 1 0", "2. 1,_,_,4: B", "[('1__4', (1, 0))]", "1__4\n1A"]
)
def test_a_blank_in_a_guess(blank, row):
    assert read(Rules(4, "1234", blank=blank), row.replace("_", blank)) == [(f"1{blank * 2}4", (1, 0))]


@pytest.mark.parametrize(
    ("scoring", "reply", "texts"),
    [
        ("placed-only", (2, 0), ["1234 2", "1234 ;2 correct", "1234 2B", "1234\n2", "guess,black\n1234,2"]),
        ("placed-only", (2, 0), ["1234 2 0", "1 2 3 4 2", '{"guess": "1234", "correct": 2}', "x,y\n1234,2,"]),
        ("placed-only", (4, 0), ["1234 4", "1234 win"]),
        ("shared-only", (0, 2), ["1234 2", "1234 0 2", "1234 2 in common", '{"guess": "1234", "shared": 2}']),
        ("shared-only", (0, 4), ["1234 4"]),
        ("shared-only", (4, 0), ["1234 win", "1234 4 win", "1234 4 0"]),
    ],
)
def test_a_scoring_with_one_number(scoring, reply, texts):
    for text in texts:
        assert read(Rules(4, "123456", scoring=scoring), text) == [("1234", reply)], text


NAMES = [
    *(("black", "white"), ("bulls", "cows"), ("fijas", "picas"), ("neri", "bianchi"), ("быков", "коров")),
    *(("bien placés", "mal placés"), ("Schwarze", "Weiße"), ("스트라이크", "볼"), ("ヒット", "ブロー")),
    *("AB", "BW", "BC", "NB", "HB", "БК"),
]


def written(rows, random):
    """A game in a notation drawn at random."""
    names, step = random.choice(NAMES), random.choice([1, -1])
    layout = random.choice(["table", "objects", "words", "words", "pegs"])
    if layout == "objects":
        objects = [dict([("guess", guess), *zip(names, reply, strict=True)][::step]) for guess, reply in rows]
        return json.dumps(objects, indent=random.choice([None, 1]), ensure_ascii=False)
    if layout == "table":
        gap = random.choice([",", ";", "\t", " | "])
        return "\n".join(gap.join(map(str, (guess, *r[::step]))) for guess, r in [("guess", names), *rows])
    lead = random.choice(["", "{}. ", "#{} ", "Guess {}: ", "Enter a number: "])
    between, gap = random.choice(["", " ", "-"]), random.choice([" ", ": ", " -> ", "\n", "\nResult: "])
    term, joint = random.choice(["{0} {1}", "{1}: {0}"]), random.choice([" ", ", ", " and ", " y "])
    marks = random.choice(["●○", "⬛⬜", ("Fermi ", "Pico ")])
    lines = []
    for number, (guess, reply) in enumerate(rows, 1):
        terms = [term.format(*pair) for pair in zip(reply, names, strict=True)]
        pegs = marks[0] * reply[0] + marks[1] * reply[1] or "none"
        lines.append(
            lead.format(number)
            + between.join(guess)
            + gap
            + (pegs if layout == "pegs" else joint.join(terms[::step]))
        )
    return "\n".join(lines)


def random_games(seed):
    random = Random(seed)
    for _ in range(60):
        rules = Rules.named(random.choice(["classic", BULLS, "5x8"]))
        draw = random.sample if rules.distinct_guess else random.choices
        secret, *guesses = ("".join(draw(rules.symbols, k=rules.length)) for _ in range(4))
        rows = [(guess, rules.score(secret, guess)) for guess in guesses if guess != secret]
        yield rules, rows, written(rows, random)


@pytest.mark.parametrize("seed", range(3))
def test_random_games_in_random_notations_read_back(seed):
    for rules, rows, text in random_games(seed):
        assert read(rules, text) == rows, text
