"""The files of --secrets and --guesses."""

import json
import re
from unicodedata import normalize

import pytest
from terminal import piped

from fastermind import InvalidInput
from fastermind._game.limits import MAX_WORDS
from fastermind._text import list_layouts, word_lists

WORDS = ["crane", "cañón", "slate"]
RUSSIAN = "\n".join(["книга", "кошка", "мышка", ""])


@pytest.fixture
def saved(tmp_path):
    def save(content, name="words.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def read(saved):
    return lambda content, *options: word_lists.read_words(saved(content), *options)


def hint(*options, rows=""):
    status, output = piped(["hint", "--json", "--all", *options], rows)
    return json.loads(output)["codes"] if status == 0 else (status, output)


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    "text",
    [
        '\r\nCrane\r\n\r\n  CAÑÓN\t\r\n"slate",\r\ncrane',
        "crane\rcañón\rslate\r\x1a",
        normalize("NFD", "crane\ncañón\nsla\u200bte"),
        "crane cañón\xa0slate",
        "crane, cañón,\nslate",
        "crane;cañón\tslate",
        "# 3 words\ncrane # a \"large bird\n#mound\n'cañón'\n\u201cslate\u201d",
        json.dumps(WORDS),
        json.dumps(WORDS, indent=2),
        json.dumps(WORDS, separators=(",", ":"), ensure_ascii=False),
        f"WORDS = {WORDS}",
        "# chosen\nWORDS: tuple[str, ...] = (  # three\n  'crane',  # a bird]\n  'cañón', 'slate',\n)\n",
        "const words = ['crane', 'cañón', 'slate'];",
        "{'crane', 'cañón', 'slate'}",
        "[crane, cañón, slate]",
        "crane,12\ncañón,7\nslate,1",
        "crane 10000\ncañón 20000\nslate 30000",
        "words,count\ncrane,12\ncañón,\n,\nslate,1",
        "words;share\ncrane;0,5\ncañón;1e-05\nslate;12%",
        "words\tnotes\tcount\ncrane\tlarge birds\t3\ncañón\t\t2\nslate\tstone\t1",
        '"words","count","notes"\n"crane","1,200","a ""large"", white bird"\n"cañón","7",""\n"slate","1",""',
        "word\ncrane\ncañón\nslate",
        '"Word"\ncrane cañón  # a gorge\nslate',
        'word,definition\ncrane,a large water bird\ncañón,"a gorge, or a gun"\n,stray\nslate,a stone',
        "words;notes\ncrane;a large bird\ncañón;gorge\nslate;stone",
        "palabra\tfecha\ncrane\t2021-06-19\ncañón\t2021-06-20\nslate\t2021-06-21",
        "crane,NA\ncañón,3\nslate,4",
        "crane, cañón, slate.",
        "3\ncrane/SM\ncañón po:noun\nslate/12,14\tnotes",
    ],
)
def test_the_ways_in_which_people_keep_a_list(read, text, length):
    assert read(text, length) == WORDS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1234 5678\n9012 3456", "1234 5678 9012 3456"),
        ("1234,17\n5678,3", "1234 5678"),
        ("1234,easy,17\n5678,hard,3", "1234 5678"),
        ("words,crane\nslate,guess # more", "words crane slate guess"),
        ("ab. cd.", "ab. cd."),
        ("total,9\ncrane,3", "total crane"),
        ("[1234, 5678,\n9012, 3456]", "1234 5678 9012 3456"),
        ("(1+2)=3\n(2+2)=4", "(1+2)=3 (2+2)=4"),
        ("don't\na-t-c\n'twas", "don't a-t-c 'twas"),
        (r"""['don\'t', "can't"]""", "don't can't"),
    ],
)
def test_a_list_of_one_length_may_hold_any_codes(read, text, words):
    assert read(text) == read(text, len(words.split()[0])) == words.split()


@pytest.mark.parametrize(
    ("text", "length", "words"),
    [
        ("a\nAbe's\nParis\na-t-c\nabbr.\nmp3ed\nAT&T\ncrane\nparis\ncranes", 5, "paris crane"),
        ("word\nant\nbear", 4, "word bear"),
        (
            "ox, bee\nant, cat, eel\nfox, gnu, hen\nowl, pig, rat",
            3,
            "bee ant cat eel fox gnu hen owl pig rat",
        ),
        ("ox ant\nbee, crane", 3, "ant bee"),
        ("word,count\nice cream,3\nant,2\nbee,1", 3, "ant bee"),
        ("7\n11\n13\n101", 2, "11 13"),
        ("123\nant\nox", 3, "ant"),
        ("घर\nपानी\nकिताब", 4, "पानी"),
        (normalize("NFD", "café\ncafés"), 5, "cafés"),
    ],
)
def test_a_dictionary_gives_its_words_of_one_length(read, text, length, words):
    assert read(text, length) == words.split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ΛΟΓΟΣ ΣΟΦΙΑ", "λογος σοφια"),
        ("KIRIK BİLGİ", "k\u0131r\u0131k bilgi"),
        ("İzmir India " + " ".join(f"iii{end}i" for end in "abc"), "izmir india iiiai iiibi iiici"),
        ("GRÖẞE Größe", "größe"),
    ],
)
def test_capitals_become_the_small_letters_of_their_language(read, text, words):
    assert read(text) == words.split()


@pytest.mark.parametrize(
    ("text", "length", "cause"),
    [
        ("crane\n\nslat\nslate", None, "line 3: 'slat' has 4 letters.* --length 5"),
        ("mine\ncrane\nslate", None, "line 1: 'mine' has 4 letters"),
        ("crane", 4, "line 1: 'crane' has 5 letters, and this file has no words of 4"),
        ('crane\n"sl te"', None, "line 2: .* not one word"),
        ("crane\nsl\ufffdte", None, "line 2: .* not one word"),
        ("x" * 33, None, "line 1: .* the limit is 32"),
        ("\n \n# crane", None, "no words"),
        ("[]", None, "no words"),
        ("Five letter words\ncrane\nslate", 5, "line 1: .* looks like a title"),
        ("crane,\nslate,3\nmound,4", 5, "line 1: .* has no number"),
        ("Report\nwords,count\ncrane,1\nslate,2", 5, "line 2: .* one header"),
        ("Report\nwords\ncrane,1\nslate,2", 5, "line 2: .* one header"),
        ("{\n  ab:1, cd:2}", 4, "line 2: .* is out of place"),
        ("crane,1\nslate,2\nmound,3\nTaken from a book", 5, "line 4: .* has no number"),
        ("rank,word,count\n1,crane,9\n2,slate,8", 5, "line 2: the first column holds numbers"),
        ("count,word\n900,crane\n800,slate", 5, "line 2: the first column holds numbers"),
        ("crane,1\nslate,2\nTotal,3", 5, "line 3: .* may be the table's sum"),
        ('crane,1,"a\nlarge\nbird"\nslate,2\nmound,3', 5, "line 1: the quotes"),
        ("ox\ncrane\nslate/SM", 5, "line 3: 'slate/SM' is not a plain word"),
        ("// these words\ncrane slate", 5, "line 1: '//' is not a plain word"),
        ("WORDS = 'crane', 'slate'", 5, "line 1: '=' is not a plain word"),
        ('\n["crane",\n"slate",', 5, "line 2: .* no closing ]"),
        ('["crane"]\nOTHER = ["slate"]', 5, "line 2: 'OTHER' is out of place"),
        ('["crane",\nfalse]', 5, "line 2: .* is out of place"),
        ('[["crane", 1], ["slate", 2]]', 5, "line 1: .* is out of place"),
        ('{"words": ["crane", "slate"]}', 5, "line 1: "),
        (r"['caf\xe9s']", 5, "line 1: .* an escape"),
        (b"PK\x03\x04\xff", None, "not plain text"),
        ("crane\nsl\0te\nmound", None, "line 2: .* NUL"),
    ],
)
def test_a_file_that_could_be_misread_is_refused(read, text, length, cause):
    with pytest.raises(InvalidInput, match=f"words.txt: .*{cause}"):
        read(text, length)


def test_the_limit_counts_the_words_that_are_kept(read):
    words = [f"a{number:06}" for number in range(MAX_WORDS + 1)]
    assert read("\n".join([*words, "crane"]), 5) == ["crane"]
    assert len(read("\n".join([*words[1:], "A000001"]))) == MAX_WORDS
    for length in None, 7:
        with pytest.raises(InvalidInput, match="at most 100,000 words"):
            read("\n".join(words), length)


@pytest.mark.parametrize("length", [None, 2])
@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_FILE_BYTES", "at most 2 bytes"),
        ("MAX_FILE_LINES", "and 2 lines"),
        ("MAX_CELLS", "line 1: a line may have at most 2 words"),
        ("MAX_SPELLINGS", "at most 100,000 words"),
    ],
)
def test_a_file_past_a_limit_is_refused_and_never_cut_short(read, monkeypatch, limit, cause, length):
    monkeypatch.setattr(list_layouts if limit == "MAX_CELLS" else word_lists, limit, 2)
    with pytest.raises(InvalidInput, match=cause):
        read("ab cd ef\ngh ij\nkl\n", length)


@pytest.mark.parametrize("named", [None, "cp1251"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"])
def test_unicode_is_read_as_what_it_is(read, encoding, named):
    assert read(RUSSIAN.encode(encoding), None, named) == RUSSIAN.split()


@pytest.mark.parametrize(
    ("text", "encoding", "line"), [(RUSSIAN, "cp1251", 1), ("lune\ncafé", "latin-1", 2), ("ねこ", "sjis", 1)]
)
def test_any_other_encoding_must_be_named(saved, text, encoding, line):
    options = "--secrets", saved(text.encode(encoding))
    status, output = hint(*options)
    assert status == 2
    assert re.search(f"line {line}: this list is neither ASCII nor Unicode.* --encoding NAME", output)
    assert hint(*options, "--encoding", encoding) == sorted(text.split())


def test_the_encoding_leaves_a_transcript_and_a_unicode_list_alone(saved):
    options = "--secrets", saved(RUSSIAN), "--guesses", saved("шапка".encode("koi8-r"), "more.txt")
    assert hint(*options, "--encoding", "koi8-r", rows="шапка 2 1\n") == ["кошка", "мышка"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("klingon", "no known"), ("base64", "no known"), ("", "no known"), ("ascii", "not text in ascii")],
)
def test_a_wrong_encoding_is_refused(saved, name, cause):
    status, output = hint("--secrets", saved(RUSSIAN.encode("cp1251")), "--encoding", name)
    assert (status, cause in output) == (2, True)


def test_an_encoding_needs_a_list():
    status, output = hint("--encoding", "cp1251")
    assert (status, "applies only to the lists" in output) == (2, True)


def test_the_length_picks_from_the_guesses_too(saved):
    options = "--secrets", saved("bat cat hat"), "--guesses", saved("a\nox\nbcz\nby", "more.txt")
    status, output = hint(*options)
    assert (status, "more.txt: line 1: " in output, "--length 3" in output) == (2, True, True)
    assert (
        json.loads(piped(["hint", "--json", "--strategy", "minimax", *options, "--length", 3])[1])["guess"]
        == "bcz"
    )
    assert "from 1 to 32" in hint(*options, "--length", 0)[1]
