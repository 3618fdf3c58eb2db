"""`review`."""

import random

import pytest

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.play.grading.review import review
from guesstree.play.state import State
from guesstree.rules.modes import MODES, broken_rule

from support.naive import random_game
from support.naive_value import Twin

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


def test_text_that_is_no_word_spends_a_turn(cli):
    result = review(ILLS, "bill bfhkm pills", secret="pills")
    assert [(turn.colours, turn.loss) for turn in result.turns[:1]] == [("", 1)]
    assert (result.outcome, balance(result)) == ("won", pytest.approx(3))
    assert review(ILLS, "bill bill bfhkm pills").outcome == "lost"
    assert "sure win given up" in review(ILLS, "bill bills pills", secret="pills").turns[1].fault
    assert review(ILLS, "bills pills").turns[0].safe is None
    run = cli("review", "--game", "wordle-2021", "crane", "slot", "salad")
    assert run.status == 0 and "Fault: rule broken: 'slot' has 4 tiles" in run.out


@pytest.mark.parametrize("mode", MODES)
def test_random_words_agree_with_the_naive_twin(mode):
    """Those that the mode forbids too."""
    seen = set()
    for seed in range(24):
        game, rng = random_game(seed, mode), random.Random(seed)
        secret, twin, state = rng.choice(game.answers), Twin(game), State.start(game)
        words = [*(word for word in rng.choices(game.guesses, k=2) if word != secret), secret]
        result = review(game, words, secret=secret)
        assert result.outcome == "lost" or balance(result) == pytest.approx(len(words)), seed
        for turn in result.turns:
            best, own = twin.worth(state), twin.worth(state, turn.guess)
            broke, fault = bool(broken_rule(mode, turn.guess, state.rows)), turn.fault or ""
            assert turn.exact and turn.before == len(game.candidates(state.rows))
            assert turn.loss == pytest.approx(max(own.cost - best.cost, int(broke))), seed
            faults = "rule broken" in fault, "sure win" in fault
            assert faults == (broke, own.risky and not best.risky), seed
            seen.add(faults)
            state = state.against(game, turn.guess, [secret])
    assert {(False, True), (mode != "normal", False)} <= seen


@pytest.mark.parametrize("prior", ["uniform", {"bills": 5, "pills": 2}])
@pytest.mark.parametrize("last", ["pills", "bfhkm", "zills"])
def test_any_answer_and_any_guess_balance(last, prior):
    words = ["qqqqq", "bills", "bills", last]
    lost = review(ILLS, words, prior=prior)
    assert (lost.outcome, lost.answer) == ("lost", last)
    result = review(ILLS.replace(max_guesses=6), words, prior=prior)
    assert result.turns[0].loss == pytest.approx(1) and balance(result) == pytest.approx(4)
    assert "not in the guess list" in result.turns[0].fault


def test_todays_game_with_a_rare_answer():
    result = review(load(), "tarse rewin kefir")
    assert balance(result) == pytest.approx(3) and result.turns[0].before == 14_855
    assert "kefir is not on this game's answer list" in map(str, result.notes)


def test_outcomes_and_assumed_answers():
    assert review(ILLS, "bills fills", secret="pills").outcome == "unfinished"
    assert review(ILLS, "bills fills hills", secret="pills").outcome == "lost"
    assert review(ILLS, "bills:BGGGG").answer is None
    only = review(ILLS, "bfhkm:BBBBB")
    assert only.answer == "pills" and "assuming" in only.notes[0].text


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
    [("thorn", None), ("tease", "e is not in place 2"), ("goose", "no g")],
)
def test_ignored_clues(guess, clue):
    game = Game(["those", "chose"], ["geese", guess])
    turn = review(game, ["geese", guess, "those"]).turns[1]
    assert turn.loss and (turn.fault is None if clue is None else turn.fault.endswith(clue))


def test_a_lost_game_balances_at_one_guess_past_the_limit_and_ten_more():
    assert balance(review(ILLS, "bills fills hills", secret="pills")) == pytest.approx(3 + 1 + 10)


@pytest.mark.parametrize("given", ["rows", "secrets"])
def test_several_boards(given):
    game = Game(ILLS.answers, ILLS.guesses)
    moves = {
        "rows": {"moves": "bills:GGGGG,BGGGG bfhkm:BBBBB pills:GGGGG"},
        "secrets": {"moves": "bills bfhkm pills", "secret": ["bills", "pills"]},
    }
    result = review(game, boards=2, **moves[given])
    assert (result.outcome, result.answer) == ("won", ("bills", "pills"))
    colours = [("GGGGG", "BGGGG"), (None, "BBBBB"), (None, "GGGGG")]
    assert [turn.colours for turn in result.turns] == colours
    assert result.expected == pytest.approx(3 - 1 / 6) and balance(result) == pytest.approx(3)
    assert result.best_play[0] == "bfhkm" and result.share.startswith("guesstree 3/7\n")


@pytest.mark.parametrize("estimated", [False, True])
def test_the_best_play_says_when_it_is_an_estimate(estimated, tmp_path, cli, monkeypatch):
    """Each guess rules out only itself, so 6 answers are won, and the others cost 17."""
    for name in ("TABLE_BYTES", "SHARED_TABLE_BYTES") * estimated:
        monkeypatch.setattr(f"guesstree.play.advice.scope.{name}", 0)
    family = [f"{chr(0x4E00 + number)}00" for number in range(40 if estimated else 9)]
    (tmp_path / "family").write_text("\n".join(family), "utf-8")
    arguments = "review", "--answers", tmp_path / "family", *family[:2]
    result = cli(*arguments, "--json").json
    assert result["expected"] == pytest.approx((21 + 17 * (len(family) - 6)) / len(family))
    assert result["sampled"] == estimated == ("expects about" in cli(*arguments).out)
