import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.rules.colours import Row, code_to_colours, colours_to_code
from guesstree.rules.modes import broken_rule
from guesstree.rules.reading import colours, read_colours, split_rows
from guesstree.rules.spelling import OWN_LETTERS, language_code, spell
from guesstree.runtime.errors import ColoursError, OptionError, WordError


@pytest.mark.parametrize(
    ("guess", "answer", "reply"),
    [
        ("sease", "essay", "YYYYB"),
        ("geese", "those", "BBBGG"),
        ("added", "dread", "YYBYG"),
        ("lolly", "dolly", "BGGGG"),
        ("balsa", "float", "BYYBB"),
        ("GEESE", "Those", "BBBGG"),
        ("2×3=6", "3*2=6", "YGYGG"),
        ("SEN\u0303OR", "señor", "GGGGG"),
    ],
)
def test_colours(guess, answer, reply):
    assert colours(guess, answer) == reply


def test_colours_need_equal_lengths():
    with pytest.raises(WordError, match="3 tiles"):
        colours("cat", "horse")


@given(st.text("BYG", min_size=2, max_size=10))
def test_codes_and_colours_match(reply):
    assert code_to_colours(colours_to_code(reply), len(reply)) == reply


@pytest.mark.parametrize(
    ("guess", "hard", "strict"),
    [
        ("eerie", True, True),
        ("geese", True, False),  # black letters may be played again
        ("sense", True, False),
        ("crane", False, False),  # too few copies of e
        ("emeer", False, False),  # the green has moved
    ],
)
def test_modes(guess, hard, strict):
    rows = [Row("these", "BBYBG")]
    legal = [not broken_rule(mode, guess, rows) for mode in ("normal", "hard", "strict")]
    assert legal == [True, hard, strict]


@pytest.mark.parametrize(
    "text",
    [
        *("BYGBB", "bygbb", "BPGBB", ".yg-_", "XYGxx", "01200", "B Y G B B"),
        *("⬛🟨🟩⬛⬛", "⬜🟪🟩⬜⬜", "⬛\ufe0f🟦🟧⬜\ufe0f⬛", "-YG—"),
    ],
)
def test_colours_as_typed(text):
    assert read_colours(text, 5) == "BYGBB"


@pytest.mark.parametrize(("text", "message"), [("BYGB", "4 colours"), ("BYRBB", "'R' in")])
def test_bad_colours(text, message):
    with pytest.raises(ColoursError, match=message):
        read_colours(text, 5)


@pytest.mark.parametrize(
    "rows",
    [
        ["salet:BBYBB", "gyppy:gyppy"],
        ["salet", "BBYBB", "gyppy", "gyppy"],
        ["salet BBYBB", ("gyppy", "gyppy")],
        [["salet", "BBYBB"], "gyppy : gyppy"],
        "salet: BBYBB, gyppy gyppy",
    ],
)
def test_rows_as_typed(rows):
    assert split_rows(rows) == [("salet", "BBYBB"), ("gyppy", "gyppy")]


def test_rows_with_spaces_inside():
    assert split_rows("1 + 2 = 3 01200 -1+2=1 ⬛ 🟩") == [("1+2=3", "01200"), ("-1+2=1", "⬛🟩")]


@pytest.mark.parametrize("rows", [["salet"], ["salet:"], ["salet", "crane:BBBBB"], [5], [("a",)]])
def test_bad_rows(rows):
    with pytest.raises(ColoursError, match="WORD:COLOURS"):
        split_rows(rows)


@pytest.mark.parametrize(
    ("text", "language", "fold", "word"),
    [
        (" CRANE ", None, False, "crane"),
        ("SEN\u0303OR", None, False, "señor"),
        ("GRÖẞE", None, False, "größe"),
        ("größe", None, True, "große"),
        ("größe", "de", True, "größe"),
        ("cañón", None, True, "canon"),
        ("cañón", "es", True, "cañon"),
        ("söpöé", "fi", True, "söpöe"),
        ("łódź", None, True, "lodz"),
        ("nhận", "vi", True, "nhân"),
        ("ΛΌΓΟΣ", None, False, "λόγοσ"),
        ("λόγος", None, True, "λογοσ"),
        ("שלום", None, False, "שלומ"),
        ("IŞIK", "tr", False, "ışık"),
        ("İZMI\u0307R", "tr", True, "izmir"),
        ("İRIS", None, False, "iris"),
        ("がぎ", None, True, "がぎ"),
        ("çështjé", "sq", True, "çështje"),
        ("ýaňyşžäé", "tk", True, "ýaňyşžäe"),
        ("ёстой", "mn", True, "ёстой"),
        ("8 ÷ 2 x 3 − 1 = 11", None, False, "8/2*3-1=11"),
        ("2^3×3^2=72", None, False, "2³*3²=72"),
        ("xerox", None, False, "xerox"),
    ],
)
def test_spelling(text, language, fold, word):
    assert spell(text, language, fold) == word
    assert spell(unicodedata.normalize("NFD", text), language, fold) == word


@given(
    st.text(st.characters(categories=["L"])), st.sampled_from([None, *OWN_LETTERS]), st.booleans()
)
def test_a_spelled_word_stays_as_it_is(text, language, fold):
    word = spell(text, language, fold)
    assert spell(word, language, fold) == spell(word) == word


def test_language_codes():
    assert language_code("PT-br") == "pt"
    with pytest.raises(OptionError, match="such as en"):
        language_code("Spanish")


def test_full_width_typing():
    def wide(text):
        return "".join(chr(ord(character) + 0xFEE0) for character in text)

    assert spell(wide("Salet")) == "salet"
    assert spell(wide("3^2x2=18")) == "3²*2=18"
    assert split_rows(wide("salet:bybbg")) == [("salet", "bybbg")]
    assert read_colours(wide("bybbg"), 5) == "BYBBG"


def test_korean_keeps_its_syllables_or_its_jamo():
    jamo = unicodedata.normalize("NFD", "한글")
    assert (spell("한글", None, True), spell(jamo, None, True)) == ("한글", jamo)
