"""The assistant and `hint`."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.play.advice import scope
from guesstree.play.assistant import Assistant
from guesstree.rules.colours import Row, colours
from guesstree.rules.modes import MODES, broken_rule
from guesstree.runtime.errors import ColoursError, OptionError, WordError
from guesstree.search.exact.workspaces import PROCESS_BYTES
from guesstree.strategy.formats.files import save_strategy
from guesstree.strategy.tree import Node, Strategy

pytestmark = pytest.mark.slow

ILLS = ["bills", "fills", "hills", "kills", "mills", "pills"]


def after(game, rows="", **options):
    assistant = Assistant(load(game) if isinstance(game, str) else game, **options)
    for row in rows.split():
        assistant.record(*row.split(":"))
    return assistant


def play(assistant, secret):
    while not (assistant.rows and assistant.rows[-1].won):
        guess = assistant.hint().suggestions[0].guess
        assert not broken_rule(assistant.game.mode, guess, assistant.rows)
        assistant.record(*assistant.game.row(guess, secret))
    return len(assistant.rows)


@pytest.mark.parametrize(
    ("row", "remaining", "total"), [("salet:GBYBB", 24, 56), ("crane:BBYBB", 134, 358)]
)
def test_known_positions(cli, row, remaining, total):
    hint = cli("hint", "--game", "wordle-2021", row, "--json").json
    assert (hint["remaining"], hint["exact"], len(hint["suggestions"])) == (remaining, True, 5)
    expected = [each["expected_guesses"] for each in hint["suggestions"]]
    assert expected == sorted(expected) and expected[0] == pytest.approx(total / remaining)
    assert sum(each["probability"] for each in hint["candidates"]) == pytest.approx(1)


def test_a_suggestion_describes_its_groups():
    assistant = after("wordle-2021", "crane:BBYBB")
    for each in assistant.hint().suggestions:
        groups = assistant.groups(each.guess)
        assert each.worst == len(next(iter(groups.values())))
        assert bool(each.probability) == ("GGGGG" in groups)
        assert all(colours(each.guess, c.word) == shown for shown in groups for c in groups[shown])


def test_widens_when_only_other_guesses_fit(cli):
    run = cli("hint", "--game", "wordle-2022", "slate", "BBBYG", "chirp:BBBGB", "--json")
    assert [each["word"] for each in run.json["candidates"]] == ["entre", "metre", "outre", "terre"]
    assert run.json["widened"] and "widened" in run.err and run.status == 0


@pytest.mark.parametrize("secret", ["kefir", "guano", "zizit", "jests"])
def test_todays_game_reaches_any_word(secret):
    assert play(after("wordle"), secret) <= (6 if load().is_answer(secret) else 9)


@pytest.mark.parametrize("mode", MODES)
def test_the_advice_obeys_the_mode_and_wins_in_time(mode):
    game = load("nerdle-mini", mode=mode, max_guesses=4)
    assert all(play(Assistant(game), secret) <= 4 for secret in game.answers[::25])


def test_a_sure_win_comes_before_the_average():
    prior = dict.fromkeys(ILLS, 1) | {"bills": 1000}
    game = Game(ILLS, ["bfhkm"], max_guesses=2)
    first, *others = Assistant(game, prior=prior).hint().suggestions
    assert (first.guess, first.risky, first.win_probability) == ("bfhkm", False, 1)
    assert others[0].guess == "bills" and others[0].risky and others[0].probability > 0.99
    assert (
        Assistant(game.replace(max_guesses=3), prior=prior).hint().suggestions[0].guess == "bills"
    )


def test_without_a_sure_win_it_takes_the_best_chance():
    first = Assistant(Game(ILLS, ["bfhzz"], max_guesses=2)).hint().suggestions[0]
    assert (first.guess, first.risky) == ("bfhzz", True)
    assert first.win_probability == pytest.approx(4 / 6)


def test_past_answers_are_unlikely_but_possible():
    chances = after(Game(ILLS), past=["bills"]).hint().candidates
    assert chances[-1].word == "bills" and 0 < chances[-1].probability < chances[0].probability / 10


def test_past_answers_keep_the_sure_opening():
    hint = after(load(mode="hard"), past=["cigar"]).hint()
    assert hint.suggestions[0].risky is False and hint.certainty == "estimate"


def test_undo_and_bad_rows_leave_the_history():
    assistant = after("wordle-2021", "salet:GBYBB")
    before = assistant.hint()
    for row, error in [(("sale", "GGGG"), WordError), (("plink", "GQGGG"), ColoursError)]:
        with pytest.raises(error):
            assistant.record(*row)
    assistant.record("PLINK", "⬛🟩⬛⬛⬛")
    assert assistant.undo() == Row("plink", "BGBBB")
    assert assistant.hint() == before
    assistant.undo()
    with pytest.raises(OptionError):
        assistant.undo()


def test_unlisted_and_illegal_guesses_get_a_note():
    hint = after(load("wordle-2021", mode="hard"), "salet:GBYBB qqqqq:BBBBB").hint()
    assert hint.remaining == 24
    assert [each.code for each in hint.notes] == ["unlisted-guess", "illegal-row"]
    assert "not in the guess list" in hint.notes[0].text and "breaks hard" in hint.notes[1].text


def test_solved_and_lost():
    solved = after("wordle", "crane:GGGGG")
    assert (solved.hint().status, solved.hint().suggestions) == ("solved", ())
    with pytest.raises(OptionError):
        solved.record("crane", "GGGGG")
    lost = after(Game(ILLS, max_guesses=1), "bills:BGGGG").hint()
    assert (lost.status, lost.suggestions[0].win_probability) == ("lost", 0)
    assert lost.suggestions[0].expected_guesses == 3


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_slip_is_found_in_any_row(cli, place):
    rows = [f"{guess}:{colours(guess, 'those')}" for guess in ("geese", "short", "tough")]
    right = rows[place]
    rows[place] = right[:-1] + "Y" * (right[-1] != "Y") + "B" * (right[-1] == "Y")
    run = cli("hint", "--game", "wordle-2021", *rows, "--json")
    assert (run.status, run.json["status"], run.json["remaining"]) == (1, "no-fit", 0)
    slips = [(s["row"], s["tile"], f"{s['guess']}:{s['colours']}") for s in run.json["slips"]]
    assert (place + 1, 5, right) in slips
    assert f"row {place + 1}, tile 5" in run.err


def test_two_slips_point_at_the_rows(cli):
    run = cli("hint", "crane:BBBBB", "crane:GGGBB")
    assert run.status == 1 and "check row 1 or 2" in run.err


@pytest.mark.parametrize(("by", "guess"), [("entropy", "soare"), ("worst", "arise")])
def test_greedy_advice(by, guess):
    hint = after("wordle-2021", by=by).hint()
    assert guess in [each.guess for each in hint.suggestions[: 1 if by == "entropy" else 5]]
    assert (hint.source, hint.exact) == ("greedy", False)


def test_a_strategy_is_followed_until_the_player_leaves_it(cli, tmp_path):
    game, node = Game(ILLS, ["bfhkm"]), None
    for word in ILLS:
        node = Node(word, {"BGGGG": node} if node else {})
    save_strategy(Strategy(game, node), path := tmp_path / "slow.json")
    hint = cli("hint", "--strategy", path, "pills:BGGGG", "--json").json
    assert (hint["source"], hint["suggestions"][0]["guess"]) == ("strategy", "mills")
    assert hint["suggestions"][0]["expected_guesses"] == pytest.approx(3)
    hint = cli("hint", "--strategy", path, "bills:BGGGG", "--json").json
    assert (hint["source"], hint["suggestions"][0]["guess"]) == ("search", "bfhkm")


def test_nerdle_takes_true_equations_only(cli):
    for guess in ["01+02=03", "0*1234=0", "-1+10=+9", "12-21=-9"]:
        run = cli("hint", "--game", "nerdle", f"{guess}:{colours(guess, '10+23=33')}", "--json")
        assert "never an answer" in run.err
        assert all(load("nerdle").is_guess(each["guess"]) for each in run.json["suggestions"])
    run = cli("hint", "--game", "nerdle", "12+34=47:BBBBBGBB")
    assert run.status == 2 and "46" in run.err and "47" in run.err


def test_unproved_advice_says_so_and_is_the_same_in_every_thread():
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda _: after("wordle", "adieu:BBBBB").hint(), range(2))
    assert one == other and not one.exact and not one.sampled


def test_no_time_at_all_still_gives_advice():
    hint = after("wordle-2021", "fuzzy:BBBBB", time_limit=0).hint()
    assert hint.suggestions and not hint.exact


def test_a_position_too_large_for_its_table_is_estimated():
    hint = after("nerdle-mini", memory=PROCESS_BYTES + 64_000).hint()
    assert hint.sampled and not hint.exact and hint.suggestions[0].certainty == "estimate"
    assert hint.suggestions[0].expected_guesses == pytest.approx(544 / 206, abs=0.15)


def test_sampled_guesses_are_exact_only_where_no_other_could_be_better(monkeypatch):
    monkeypatch.setattr(scope, "FEWEST_GUESSES", 64)
    monkeypatch.setattr(scope, "MOST_GUESSES", 64)
    hint = after("wordle-2021", "salet:GBYBB").hint()
    assert hint.certainty == "reachable" and hint.suggestions[0].expected_guesses >= 56 / 24
    hint = after("wordle-2021", "crane:BBYBB sloth:GYBBB").hint()
    assert hint.exact and not hint.sampled


def test_sampled_guesses_prove_nothing_just_because_one_candidate_is_very_likely(monkeypatch):
    game = load("wordle-2021")
    prior = dict.fromkeys(game.answers, 1.0) | {"shyly": 100.0}
    best = after(game, "salet:GBYBB", prior=prior).hint()
    monkeypatch.setattr(scope, "FEWEST_GUESSES", 64)
    monkeypatch.setattr(scope, "MOST_GUESSES", 64)
    hint = after(game, "salet:GBYBB", prior=prior).hint()
    assert best.suggestions[0].expected_guesses < hint.suggestions[0].expected_guesses < 2
    assert best.exact and hint.certainty == "reachable"


def test_a_sample_that_cannot_hold_every_candidate_is_not_searched(monkeypatch):
    monkeypatch.setattr(scope, "FEWEST_GUESSES", 64)
    monkeypatch.setattr(scope, "MOST_GUESSES", 64)
    hint = after("wordle-2021", "crane:BBYBB").hint()
    assert hint.sampled and hint.suggestions[0].risky is None


def test_a_candidate_takes_a_tie_among_the_runners_up():
    hint = after("wordle-2022", "slate:BBBYG chirp:BBBGB").hint(4)
    assert [each.guess for each in hint.suggestions] == ["metre", "entre", "terre", "outre"]


def test_candidates_wrap_between_words_on_a_terminal(cli, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "30")
    lines = cli("hint", "--game", "wordle-2021", "salet:GBYBB").out.splitlines()
    assert "scold 4.2%, scowl 4.2%," in lines


@pytest.mark.parametrize("words", [["ab"], ["ab", "ba"]])
def test_tiny_lists(words):
    assert play(Assistant(Game(words)), words[-1]) == len(words)


@pytest.mark.parametrize("options", [["--top", "0"], ["--by", "luck"], ["--time-limit", "-1"]])
def test_bad_options(cli, options):
    run = cli("hint", "--no-history", *options)
    assert run.status == 2 and len(run.err.splitlines()) == 1


@pytest.mark.parametrize("limit", [6, 1])
@pytest.mark.parametrize("estimated", [False, True])
def test_the_expected_guesses_of_a_long_family(limit, estimated, monkeypatch):
    """Each guess rules out only itself."""
    if estimated:
        monkeypatch.setattr(scope, "TABLE_BYTES", 0)
    game = Game([f"{chr(0x4E00 + number)}00" for number in range(300)], max_guesses=limit)
    first = Assistant(game).hint(1).suggestions[0]
    guesses = sum(min(turn, limit + 1) for turn in range(1, 301)) / 300
    assert (first.expected_guesses, first.win_probability) == pytest.approx((guesses, limit / 300))
    assert (first.certainty == "estimate") == estimated


def test_the_estimate_for_a_long_family_past_the_limit():
    words = [f"{chr(0x4E00 + number)}00" for number in range(300)]
    first = after(Game(words, max_guesses=1), f"{words[0]}:BGG").hint(1).suggestions[0]
    assert (first.expected_guesses, first.win_probability) == (pytest.approx(150), 0)
