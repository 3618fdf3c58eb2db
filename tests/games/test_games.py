import hashlib
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.colours import Row, colours, fits
from guesstree.runtime.errors import FileError, OptionError, WordError


def digest(words):
    return hashlib.sha256("".join(f"{word}\n" for word in words).encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("name", "answers", "guesses"),
    [
        (None, 3158, 14855),
        ("wordle-2022", 2309, 14855),
        ("wordle-2021", 2315, 12972),
        ("nerdle", 17723, 17723),
        ("nerdle-midi", 6661, 6661),
        ("nerdle-mini", 206, 206),
        ("nerdle-micro", 127, 127),
    ],
)
def test_presets_pass_the_checks_that_they_skip(name, answers, guesses):
    game = load(name)
    assert (len(game.answers), len(game.guesses)) == (answers, guesses)
    assert game == Game(game.answers, game.guesses)
    assert game.is_equations == game.name.startswith("nerdle")


def test_the_lists_never_change():
    old, new = load("wordle-2021"), load("wordle")
    assert (digest(old.answers), digest(old.guesses)) == ("f40e47975cf360ff", "feacc549249b5dcb")
    assert (digest(new.answers), digest(new.guesses)) == ("3e443482b78dee0f", "ba86911aea83d038")
    withdrawn = set(old.answers) - set(load("wordle-2022").answers)
    assert withdrawn == {"agora", "fibre", "lynch", "pupal", "slave", "wench"}


def test_each_file_replaces_one_list(tmp_path):
    own, more = tmp_path / "own", tmp_path / "more"
    own.write_text("qqqqq crane")
    more.write_text("zzzzz")

    def sizes(*name, **options):
        game = load(*name, **options)
        assert game.name is None
        return len(game.answers), len(game.guesses)

    assert sizes(answers=own) == (2, 2)
    assert sizes(answers=str(own), guesses=more) == (2, 3)
    assert sizes("wordle-2021", answers=own) == (2, 12973)
    assert sizes("wordle-2021", guesses=more) == (2315, 2316)
    assert sizes("wordle-2021", answers="all") == (12972, 12972)
    assert sizes(answers="all", guesses=own) == (2, 2)
    assert sizes(answers=["cat", "horse", "DOG"], length=3) == (2, 2)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"game": "wordel"}, OptionError, "did you mean wordle"),
        ({"mode": "hrad"}, OptionError, "did you mean hard"),
        ({"max_guesses": 0}, OptionError, "from 1 to 100"),
        ({"max_guesses": 101}, OptionError, "from 1 to 100"),
        ({"max_guesses": 2.5}, OptionError, "from 1 to 100"),
        ({"length": 6}, OptionError, "wordle have 5 tiles"),
        ({"length": 11}, OptionError, "from 2 to 10"),
        ({"answers": "no-such-file"}, FileError, "cannot read no-such-file"),
        ({"answers": []}, WordError, "at least one answer"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        load(**options)


def test_lists_of_two_lengths_are_named(tmp_path):
    (tmp_path / "cats").write_text("cat")
    with pytest.raises(OptionError, match="cats have 3 tiles, but the guesses of wordle have 5"):
        load("wordle", answers=tmp_path / "cats")


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (["cat", "horse"], "mixed length"),
        (["a", "b"], "2 to 10 tiles"),
        (["abcdefghijk"], "2 to 10 tiles"),
        (["a b"], "cannot be a tile"),
        (["a,b"], "cannot be a tile"),
        (["a\x1bb"], "cannot be a tile"),
        ([123], "not text"),
    ],
)
def test_bad_words(answers, message):
    with pytest.raises(WordError, match=message):
        Game(answers)


def test_a_string_is_not_a_list():
    with pytest.raises(OptionError, match="list of words"):
        Game("words.txt")


def test_a_game_is_a_value():
    game = Game(["DOG", "cat", "cat"], ["ılı"], name="pets", language="tr")
    assert (game.answers, game.guesses) == (("cat", "dog"), ("cat", "dog", "ılı"))
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, hash(copy)) == (game, hash(game))
    assert (copy.name, copy.word("ILI")) == ("pets", "ılı")
    changes = {"mode": "hard"}, {"max_guesses": 5}, {"answers": ["cat"]}, {"guesses": []}
    others = [game.replace(**change) for change in changes]
    assert game not in others
    assert len({game, *others}) == 5
    assert [other.name for other in others] == ["pets", "pets", None, None]
    with pytest.raises(AttributeError):
        game.mode = "hard"


def test_encoding():
    game = Game(["ba", "añ", "a𐐨"])
    assert game.alphabet == "abñ𐐨"
    assert game.encode(["ñb", "z𐐨"]).tolist() == [[2, 1], [4, 3]]
    assert game.encode([]).shape == (0, 2)


@pytest.mark.parametrize(
    ("name", "text", "listed", "message"),
    [
        ("wordle", "cranr", True, "not in the guess list; did you mean .*crane"),
        ("wordle", "cat", False, "3 tiles, but this game's words have 5"),
        ("wordle", "cr4ne", False, "'4' in 'cr4ne'"),
        ("nerdle", "12+34=47", False, "46.*47"),
        ("nerdle", "01+02=03", True, "not in the guess list"),
        ("nerdle", "(1+2)=03", False, r"'\(' in"),
    ],
)
def test_refused_words(name, text, listed, message):
    with pytest.raises(WordError, match=message):
        load(name).word(text, listed=listed)


def test_accepted_words():
    assert load().word("QQQQQ", listed=False) == "qqqqq"
    assert load("nerdle").word("9X8÷6=12") == "9*8/6=12"
    for equation in ("01+02=03", "0*1234=0", "-1+10=+9", "12-21=-9"):
        assert load("nerdle").word(equation, listed=False) == equation
    assert Game(["cañón"], language="es", fold_accents=True).word("CAÑÓN") == "cañon"


def test_candidates_of_typed_rows():
    game = load("wordle-2021")
    assert len(game.candidates(["SALET:00000"])) == 221
    assert len(game.candidates([Row("salet", "GBYBB")])) == 24
    assert game.candidates([]) == game.answers


def words(letters):
    return st.text(letters, min_size=4, max_size=4)


@settings(max_examples=300)
@given(
    st.lists(words("abc"), min_size=1, max_size=40), words("abcxy"), words("abcxy"), words("BYG")
)
def test_candidates_follow_the_plain_rules(answers, first, second, any_colours):
    game = Game(answers)
    true = [Row(guess, colours(guess, answers[0])) for guess in (first, second)]
    for rows in (true[:1], true, [Row(first, any_colours)]):
        fit = tuple(word for word in game.answers if all(fits(word, row) for row in rows))
        assert game.candidates(rows) == fit
