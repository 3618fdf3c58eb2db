"""The evaluator and `review`."""

import random

import pytest

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.play.evaluator import Evaluator
from guesstree.play.grading.faults import ignored_clue
from guesstree.play.review import review
from guesstree.rules.colours import Row, colours
from guesstree.rules.modes import MODES, broken_rule
from guesstree.runtime.errors import NoCandidatesError, WordError

from support.naive import can_win, least_total, random_game

ILLS = Game(["bills", "fills", "hills", "kills", "mills", "pills"], ["bfhkm"], max_guesses=3)


def balance(result):
    return result.expected + sum(turn.loss - turn.luck for turn in result.turns)


def test_a_known_game(cli):
    run = cli("review", "--game", "wordle-2021", "crane", "sloth", "salad", "--json")
    result, turn = run.json, run.json["turns"][1]
    assert (result["outcome"], result["answer"]) == ("won", "salad")
    assert result["expected"] == pytest.approx(7920 / 2315)
    assert (turn["colours"], turn["before"], turn["after"], turn["exact"]) == (
        "GYBBB",
        134,
        4,
        True,
    )
    assert turn["loss"] == pytest.approx(18 / 134)
    assert turn["fault"] is None


def test_the_evaluator_on_known_positions():
    evaluator = Evaluator(load("wordle-2021"))
    assert evaluator.value(["salet:GBYBB"]) == pytest.approx(56 / 24)
    assert evaluator.loss([("crane", "BBYBB")], "sloth") == pytest.approx(18 / 134)
    assert evaluator.loss("crane:BBYBB", "crane") == pytest.approx(1)
    assert evaluator.loss([], "raise") == pytest.approx((8014 - 7920) / 2315)
    assert evaluator.value(["crane:GGGGG"]) == 0
    with pytest.raises(NoCandidatesError, match="tile"):
        evaluator.value(["crane:GGGGY"])


def test_the_evaluator_reports_what_the_game_would_refuse():
    evaluator = Evaluator(load("wordle-2021", mode="hard"))
    grades = [evaluator.grade("crane:BBYBB", x) for x in ("salty", "silty", "aaaaa", "salt")]
    assert [grade.fault for grade in grades] == [
        None,
        "rule broken: silty must hold a after crane:BBYBB",
        "rule broken: aaaaa is not in the guess list",
        "rule broken: 'salt' has 4 tiles, but this game's words have 5",
    ]
    assert (grades[-1].loss, grades[-1].expected) == (1, evaluator.value("crane:BBYBB"))
    with pytest.raises(WordError):
        evaluator.loss("crane:BBYBB", "salt")


def test_text_that_is_no_word_spends_a_turn(cli):
    result = review(ILLS, "bill bfhkm pills")
    assert [(turn.colours, turn.loss) for turn in result.turns[:1]] == [("", 1)]
    assert (result.outcome, balance(result)) == ("won", pytest.approx(3))
    assert review(ILLS, "bill bill bfhkm pills").outcome == "lost"
    assert "sure win given up" in review(ILLS, "bill bills pills").turns[1].fault
    assert review(ILLS, "bills pills").turns[0].safe is None
    run = cli("review", "--game", "wordle-2021", "crane", "slot", "salad")
    assert run.status == 0 and "Fault: rule broken: 'slot' has 4 tiles" in run.out


@pytest.mark.parametrize("mode", MODES)
def test_random_games_agree_with_the_naive_search(mode):
    given_up = 0
    for seed in range(24):
        game, rng = random_game(seed, mode), random.Random(seed)
        secret = rng.choice(game.answers)
        words = [*(word for word in rng.choices(game.guesses, k=2) if word != secret), secret]
        result = review(game, words)
        assert balance(result) == pytest.approx(len(words))
        rows = []
        for turn in result.turns:
            size, fault = len(game.candidates(rows)), turn.fault or ""
            assert turn.exact and turn.before == size and turn.loss >= 0
            assert ("rule broken" in fault) == bool(broken_rule(mode, turn.guess, rows))
            if "rule broken" not in fault:
                best = least_total(game, rows, [turn.best], left=size + 1)
                played = least_total(game, rows, [turn.guess], left=size + 1)
                assert turn.loss == pytest.approx(max(played - best, 0) / size), seed
                quickest = least_total(game, rows, left=size)
                assert best == quickest or least_total(game, rows) != quickest, seed
                lost = can_win(game, rows) and not can_win(game, rows, [turn.guess])
                assert ("sure win" in fault) == lost, seed
                given_up += lost
            rows.append(Row(turn.guess, turn.colours))
    assert given_up


@pytest.mark.parametrize("prior", ["uniform", {"bills": 5, "pills": 2}])
@pytest.mark.parametrize("last", ["pills", "bfhkm", "zills"])
def test_any_answer_and_any_guess_balance(last, prior):
    result = review(ILLS, ["qqqqq", "bills", "bills", last], prior=prior)
    assert (result.outcome, result.answer) == ("lost", last)
    assert result.turns[0].loss == pytest.approx(1) and balance(result) == pytest.approx(4)
    assert "not in the guess list" in result.turns[0].fault


def test_todays_game_with_a_rare_answer():
    result = review(load(), "tarse rewin kefir")
    assert balance(result) == pytest.approx(3) and result.turns[0].before == 14_855
    assert "kefir is not on this game's answer list" in result.notes


def test_outcomes_and_assumed_answers():
    assert review(ILLS, "bills fills", secret="pills").outcome == "unfinished"
    assert review(ILLS, "bills fills hills", secret="pills").outcome == "lost"
    assert review(ILLS, "bills:BGGGG").answer is None
    only = review(ILLS, "bfhkm:BBBBB")
    assert only.answer == "pills" and "assuming" in only.notes[0]


def test_the_share_grid_gives_no_word_away(cli):
    out = cli("review", "--game", "nerdle-mini", "4*7=28", "9-1=08", "2*9=18", "--share").out
    assert out.startswith("nerdle-mini 3/6\n") and "🟪" in out and "🟩" * 6 in out
    assert "=" not in out


def test_the_table_names_faults_and_the_answer(cli):
    run = cli("review", "--game", "nerdle-mini", "--mode", "hard", "4*7=28", "6+6=12", "2*9=18")
    assert "Fault: rule broken" in run.out and "The answer is 2*9=18" in run.out


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "nothing to review"),
        (["crane", "sloth", "crane"], 2, "after the game was solved"),
        (["crane", "BBYBB"], 2, "WORD:COLOURS"),
        (["crane:BBYBB", "--secret", "those"], 1, "gives crane:BBBBG"),
        (["crane:GGGGY"], 1, "slip"),
        (["cranes"], 2, "6 tiles"),
    ],
)
def test_bad_games(cli, arguments, status, message):
    run = cli("review", *arguments)
    assert run.status == status and message in run.err


@pytest.mark.parametrize(
    ("guess", "clue"),
    [
        ("those", None),
        ("thorn", None),
        ("tease", "e is not in place 2"),
        ("goose", "no g"),
    ],
)
def test_ignored_clues(guess, clue):
    found = ignored_clue(guess, [Row("geese", colours("geese", "those"))])
    assert found is None if clue is None else found.endswith(clue)


def family(size):
    """Each guess rules out only itself, so the best play takes (size + 1) / 2 guesses."""
    return [f"{chr(0x4E00 + number)}00" for number in range(size)]


@pytest.mark.parametrize(("size", "estimated"), [(9, False), (300, True)])
def test_the_best_play_says_when_it_is_an_estimate(size, estimated, tmp_path, cli):
    (tmp_path / "family").write_text("\n".join(family(size)), "utf-8")
    arguments = "review", "--answers", tmp_path / "family", *family(2)
    result = cli(*arguments, "--json").json
    assert result["sampled"] == estimated == (result["expected"] != (size + 1) / 2)
    assert ("only an estimate" in cli(*arguments).out) == estimated
