"""A game with digraphs plays as its twin does, which has a character for each."""

import json
import pickle
import re

import pytest

import guesstree as gt
from guesstree.rules.modes import MODES

pytestmark = pytest.mark.slow

WORDS = ["llan", "llach", "allt", "dydd", "bedd", "dall", "call", "cath", "chwa", "chad"]
WORDS += ["hedd", "hall", "dal", "lled", "del"]
STAND_INS = {"ch": "ç", "dd": "ð", "ll": "ł", "th": "þ"}
GAME = gt.Game(WORDS, language="cy")


def twin(text):
    return re.sub("|".join(STAND_INS), lambda match: STAND_INS[match[0]], text)


@pytest.fixture
def welsh(tmp_path):
    (tmp_path / "cy.txt").write_text("\n".join(WORDS))
    return "--answers", tmp_path / "cy.txt", "--language", "cy"


def test_words_are_as_written_and_count_by_tiles():
    word = GAME.word("LLACH")
    assert (word, list(word), json.dumps(word)) == ("llach", ["ll", "a", "ch"], '"llach"')
    assert GAME.tiles == 3 and "l" not in word and pickle.loads(pickle.dumps(GAME)) == GAME
    assert (
        GAME.row("dall", "lled").colours == gt.colours(*map(GAME.word, ["dall", "lled"])) == "YBY"
    )
    assert gt.Game(["blĳf", "IJzer"], language="nl").answers == ("blijf", "ijzer")
    assert gt.Game(["llan"], language="cy", digraphs="none").tiles == 4
    assert gt.Game(["dzsem"], digraphs=["dz", "DZS"]).tiles == 3


@pytest.mark.parametrize("mode", MODES)
def test_it_plays_as_its_twin(mode):
    game, other = GAME.replace(mode=mode), gt.Game(map(twin, WORDS), mode=mode)
    assert gt.solve(game).total == gt.solve(other).total
    for guess in WORDS:
        for answer in WORDS:
            row = game.row(guess, answer)
            twins = other.candidates([other.row(twin(guess), twin(answer))])
            assert sorted(map(twin, game.candidates([str(row)]))) == list(twins)
    moves = ["dall", "lled", "del", "llan"]
    own, twins = gt.review(game, moves), gt.review(other, list(map(twin, moves)))
    for one, two in zip(own.turns, twins.turns, strict=True):
        assert (one.loss, bool(one.fault)) == (pytest.approx(two.loss), bool(two.fault))


@pytest.mark.parametrize("mode", MODES)
def test_sat_counts_copies_of_a_digraph(mode):
    pytest.importorskip("pysat")
    words = ["llall", "llad", "dall", "llllt", "allll", "dddll", "addd", "dad", "lladd"]
    for limit in (2, 3):
        game = gt.Game(words, digraphs="ll,dd", mode=mode, max_guesses=limit)
        by_sat, exact = (gt.solve(game, objective="win", method=x) for x in ("sat", "exact"))
        assert by_sat.status == exact.status


@pytest.mark.parametrize(
    "text",
    ["llan\nllawn\nll'n\ndydd\ndal", "x = ['ll a n', 'd y dd', 'd a l']", "ll a n\nd y dd\nd a l"],
)
def test_lists(text, tmp_path):
    (tmp_path / "list").write_text(text)
    game = gt.load(answers=tmp_path / "list", length=3, digraphs="ll,dd")
    assert game.answers == ("dal", "dydd", "llan")


def test_a_log_of_rows(tmp_path):
    (tmp_path / "log").write_text('[["dall", "YBY"], ["lled", "GGG"]]')
    assert [turn["guess"] for turn in gt.review_batch(GAME, tmp_path / "log")] == ["dall", "lled"]


def test_patterns_and_letters():
    assert gt.words(GAME, "?a?", has="ll", without="d,n,ch").words == ("call", "hall")
    assert gt.words(GAME, "*l").words == ("dal", "del")
    assert gt.families(GAME, top=None)[0].pattern == "?all"


@pytest.mark.parametrize("name", ["s.json", "s.csv", "s.tree"])
def test_strategy_files_and_journals(name, cli, welsh, tmp_path):
    options = *welsh, "--journal", tmp_path / "journal", "-o", tmp_path / name, "--json"
    total = cli("solve", *options).json["total"]
    assert cli("solve", *options).json["total"] == total
    assert "llach" in (tmp_path / name).read_text()
    told = () if name == "s.json" else welsh
    assert cli("verify", tmp_path / name, *told, "--json").json["total"] == total


def test_a_stored_strategy_keeps_its_tiles(tmp_path):
    game = gt.Game(["llan", "lawr"], language="cy", digraphs=())
    gt.save_strategy(gt.solve(game).strategy, tmp_path / "s.json")
    assert '"version": 1' in (tmp_path / "s.json").read_text()
    assert gt.load_strategy(tmp_path / "s.json").game == game


def test_refusals(cli, welsh, tmp_path):
    assert "two or three letters" in cli("words", *welsh, "--digraphs", "l").err
    assert "needs a list" in cli("words", "--digraphs", "ch").err
    assert "no certificate" in cli("solve", *welsh, "--certificate", tmp_path / "c.proof").err
