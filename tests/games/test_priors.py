import sys

import pytest

from guesstree.games.frequencies import frequencies
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.games.priors import weights
from guesstree.runtime.errors import FileError, MissingExtraError, OptionError

GAME = Game(["about", "kazoo", "qqqqq"], ["salet"])


def chances_of(game, *prior, **options):
    """The words that have a chance, with their chances."""
    pairs = zip(game.guesses, weights(game, *prior, **options).tolist(), strict=True)
    return {word: chance for word, chance in pairs if chance}


def test_only_wordle_has_a_prior_of_its_own():
    assert weights(GAME) is weights(load("wordle-2021")) is weights(load(), "uniform") is None
    assert weights(load(answers="all")) is None


def test_a_name_alone_brings_no_prior():
    wordle = load()
    assert weights(Game(GAME.answers, name="wordle")) is None
    assert weights(Game(wordle.answers[1:], wordle.guesses, name="wordle")) is None


def test_the_wordle_prior_is_tiered_and_covers_every_guess():
    game, old = load(mode="hard"), set(load("wordle-2022").answers)
    chances = chances_of(game)
    assert tuple(chances) == game.guesses
    assert sum(chances.values()) == pytest.approx(1)
    tiers = old, set(game.answers) - old, set(game.guesses) - set(game.answers) - old
    high, middle, low = (sorted(map(chances.get, tier)) for tier in tiers)
    assert high[0] > middle[-1] > middle[0] > low[-1] > low[0] > 0
    assert chances["kefir"] > chances["xylyl"]


def test_a_file_leaves_every_answer_possible(tmp_path, caplog):
    (tmp_path / "p.csv").write_text("word;weight\nABOUT;8,9\nkazoo;1\nsalet;5\nqqqqq;0")
    expected = {"about": 0.89, "kazoo": 0.1, "qqqqq": 0.01}
    assert chances_of(GAME, tmp_path / "p.csv") == pytest.approx(expected)
    assert "not an answer: salet" in caplog.text
    assert "no weight to qqqqq" in caplog.text
    assert chances_of(GAME, {"About": 89, "kazoo": 10}) == pytest.approx(expected)


def test_extreme_weights_stay_positive():
    chances = chances_of(GAME, {"about": 1e308, "kazoo": 1e308, "qqqqq": 1e-308})
    assert min(chances[word] for word in GAME.answers) > 0


def test_past_answers_are_unlikely_but_possible(tmp_path, caplog):
    (tmp_path / "past").write_text("2024-01-01,ABOUT\n2024-01-02,zzzzz\n2024-01-03,about")
    chances = chances_of(GAME, past=tmp_path / "past")
    assert chances["about"] * 50 == pytest.approx(chances["kazoo"])
    assert "not an answer: zzzzz" in caplog.text
    assert 0 < chances_of(load(), past=["KEFIR"])["kefir"] < chances_of(load())["kefir"] / 40


def test_frequencies():
    pytest.importorskip("wordfreq")
    chances = chances_of(GAME, "frequency")
    assert chances["about"] > chances["kazoo"] > chances["qqqqq"] > 0
    greek = chances_of(Game(["λόγος", "ξξξξξ"], language="el", fold_accents=True), "frequency")
    assert greek["λογοσ"] > greek["ξξξξξ"]
    with pytest.raises(OptionError, match="no frequencies for language 'xx'"):
        weights(Game(GAME.answers, language="xx"), "frequency")


@pytest.mark.parametrize(
    ("language", "common", "rare"),
    [
        ("sr", "књига", "жирафа"),
        ("ro", "aceşti", "ţânţar"),
        ("tl", "araw", "unan"),
        ("nn", "norsk", "sjark"),
    ],
)
def test_frequencies_follow_wordfreqs_spellings_and_languages(language, common, rare):
    wordfreq = pytest.importorskip("wordfreq")
    found = [frequencies(Game([word], language=language), "")[word] for word in (common, rare)]
    assert found[0] > found[1] > 0
    assert found[0] == pytest.approx(wordfreq.word_frequency(common, language), rel=0.02)


def test_a_language_does_not_get_the_frequencies_of_english():
    pytest.importorskip("wordfreq")
    with pytest.raises(OptionError, match="no frequencies for language 'cy'"):
        weights(Game(GAME.answers, language="cy"), "frequency")


def test_frequencies_need_their_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    with pytest.raises(MissingExtraError, match="frequencies"):
        chances_of(GAME, "frequency")


@pytest.mark.parametrize(
    ("game", "prior", "error", "message"),
    [
        (GAME, "frequncy", OptionError, "did you mean frequency"),
        (GAME, "missing.csv", FileError, "cannot read"),
        (GAME, {"about": -1}, OptionError, "0 or more"),
        (GAME, {"salet": 1}, OptionError, "no weight to any"),
        (GAME, 5, OptionError, "a prior is"),
        (Game(["1+2=3"]), "frequency", OptionError, "equations have no"),
    ],
)
def test_bad_priors(game, prior, error, message):
    with pytest.raises(error, match=message):
        chances_of(game, prior)
