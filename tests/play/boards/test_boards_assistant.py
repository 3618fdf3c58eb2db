"""Rows, boards and advice on several boards, through the library."""

import copy

import pytest

import guesstree as gt
from guesstree.games.familiar import is_familiar
from guesstree.play.rows import typed_rows
from guesstree.strategy.tree import Node, Strategy

WORDLE = gt.load("wordle-2021")
SMALL = gt.Game(WORDLE.answers[::12], WORDLE.guesses[::40])


def after(secrets, guesses, game=WORDLE, **options):
    assistant = gt.Assistant(game, boards=len(secrets), **options)
    for guess in guesses:
        assistant.record(guess, [game.row(guess, secret).colours for secret in secrets])
    return assistant


def test_one_board_is_the_default():
    assistant = gt.Assistant(SMALL, boards=1)
    assert assistant.record("crane", ["BBBBB"]) == gt.Row("crane", "BBBBB")
    assistant.undo()
    assert copy.copy(assistant).hint() == gt.Assistant(SMALL).hint()
    assert isinstance(gt.Assistant(SMALL, boards=2), gt.BoardsAssistant)


@pytest.mark.parametrize(
    ("game", "options", "said"),
    [
        (SMALL, {"boards": 0}, "from 1 to 16, not 0"),
        (SMALL, {"boards": 17}, "from 1 to 16"),
        (SMALL, {"boards": 2.5}, "from 1 to 16"),
        (SMALL, {"boards": 2, "by": "entropy"}, "by is for one board"),
        (SMALL, {"boards": 2, "strategy": Strategy(SMALL, Node("crane", {}))}, "for one board"),
        (SMALL.replace(mode="hard"), {"boards": 2}, "normal mode only"),
        (SMALL.replace(mode="strict"), {"boards": 2}, "normal mode only"),
    ],
)
def test_refusals(game, options, said):
    with pytest.raises(gt.OptionError, match=said):
        gt.Assistant(game, **options)


def test_the_limit_is_five_more_than_the_boards_unless_given():
    assert gt.Assistant(WORDLE, boards=4).game.max_guesses == 9
    assert gt.Assistant(gt.load("wordle-2021", max_guesses=6), boards=4).game.max_guesses == 6


@pytest.mark.parametrize("solved", [[], ["GGGGG"], ["BBBBB"], [None], [""], ["-"]])
def test_a_row_may_leave_out_a_solved_board(solved):
    assistant = after(["vivid", "crane", "moist"], ["crane"])
    row = assistant.record("sloth", ["bbbbb", *solved, "YBYYB"])
    assert row == ("sloth", ("BBBBB", None, "YBYYB"))
    assert str(row) == "sloth:BBBBB,YBYYB"


@pytest.mark.parametrize(
    ("colours", "said"),
    [
        (["BBBBB"], "colours for 1 board; give those of all 3, or the 2 still open"),
        (["BBBBB", "BBBB"], "board 3: 'BBBB' gives 4 colours"),
        ([None, None, "BBBBB"], "board 1: the board is still open"),
        (["BBBBB", "-"], "board 3: the board is still open"),
        ([[0] * 5] * 2, "board 1: its colours must be text"),
        (None, "a list"),
    ],
)
def test_a_bad_row_is_named_and_not_kept(colours, said):
    assistant = after(["vivid", "crane", "moist"], ["crane"])
    with pytest.raises(gt.ColoursError, match=said):
        assistant.record("sloth", colours)
    assert len(assistant.rows) == 1


@pytest.mark.parametrize(
    "typed",
    [
        ["crane:BBYBB,GBBBB", "sloth:BBBBB,YYYYY"],
        ["crane", "BBYBB,", "GBBBB", "sloth", "BBBBB", ",YYYYY"],
        "crane:BBYBB,GBBBB,sloth:BBBBB，YYYYY",
        "crane: BBYBB, GBBBB, sloth: BBBBB, YYYYY",
        "crane BBYBB GBBBB sloth:BBBBB  YYYYY",
    ],
)
def test_typed_rows(typed):
    rows = [("crane", ["BBYBB", "GBBBB"]), ("sloth", ["BBBBB", "YYYYY"])]
    assert typed_rows(gt.load("dordle"), typed) == rows


def test_a_word_that_looks_like_colours_starts_a_row():
    rows = typed_rows(gt.load("dordle"), "crane BBYBB GBBBB gyppy BBBBB YYYYY")
    assert [word for word, _ in rows] == ["crane", "gyppy"]


def test_an_obscure_suggestion_comes_with_a_familiar_one():
    assistant = gt.Assistant(gt.load("wordle"), boards=4)
    assistant.record("trace", "⬛⬛⬛⬛⬛ ⬛⬛🟨⬛⬛ ⬛🟨🟨🟨⬛ ⬛⬛⬛⬛⬛")
    hint = assistant.hint(1)
    assert not is_familiar(WORDLE, hint.suggestions[0].guess)
    assert is_familiar(WORDLE, hint.familiar.guess)
    assert after(["salty", "mound"], ["salet"]).hint().familiar is None


def test_a_known_word_is_played_as_a_free_probe():
    hint = after(["salty", "mound"], ["salet"]).hint()
    assert [board.remaining for board in hint.boards] == [1, 221]
    assert [(x.guess, x.probability, x.solves) for x in hint.suggestions] == [("salty", 1, (1,))]
    assert hint.reason == "salty solves board 1, and tests the other board for free"


def test_two_boards_with_one_secret_are_won_together():
    assistant = after(["salty", "salty"], ["salet"])
    assert assistant.hint().suggestions[0].expected_guesses == 1
    assert assistant.record("salty", "GGGGG,GGGGG").won
    hint = assistant.hint()
    assert (hint.status, [board.solved_in for board in hint.boards]) == ("solved", [2, 2])
    with pytest.raises(gt.OptionError, match="after the game was solved"):
        assistant.record("crane", [])
    assert assistant.undo().guess == "salty"
    assert assistant.hint().status == "playing"


def test_a_last_board_gets_the_advice_of_one_board():
    hint = after(["crane", "moist"], ["crane"]).hint()
    alone = gt.Assistant(WORDLE.replace(max_guesses=7))
    alone.record("crane", "BBBBB")
    assert hint.suggestions[0].guess == alone.hint().suggestions[0].guess
    assert hint.boards[0].solved and not hint.boards[1].solved


def test_a_slip_is_named_with_its_board():
    assistant = gt.Assistant(WORDLE, boards=2)
    assistant.record("salet", ["BBBBB", "GGGGY"])
    hint = assistant.hint()
    assert (hint.status, hint.suggestions, hint.boards[0].slips) == ("no-fit", (), ())
    assert any(
        (x.board, x.colours, x.example) == (2, "GGGBY", "salty") for x in hint.boards[1].slips
    )
    assert "board 2, row 1, tile" in hint.notes[0].text


def test_an_unlisted_answer_is_found():
    secrets = [next(x for x in SMALL.guesses if not SMALL.is_answer(x)), SMALL.answers[7]]
    assistant, widened = after(secrets, [], SMALL), False
    while (hint := assistant.hint(1)).status != "solved":
        widened |= hint.boards[0].widened
        guess = hint.suggestions[0].guess
        assistant.record(guess, [gt.colours(guess, secret) for secret in secrets])
    assert widened


def test_advice_goes_on_past_the_limit():
    game = WORDLE.replace(max_guesses=2)
    hint = after(["salty", "blast"], ["salet"], game).hint()
    assert (hint.status, hint.suggestions[0].win_probability) == ("playing", 0)
    assert "too few guesses" in hint.notes[0].text
    hint = after(["salty", "blast"], ["salet", "crony"], game).hint()
    assert (hint.status, hint.left, hint.suggestions[0].expected_guesses) == ("lost", 0, 2)


def test_the_advice_is_the_same_whatever_the_top_and_the_threads():
    few, many = (
        after(SMALL.answers[:3], ["fuzzy"], SMALL, threads=threads).hint(top)
        for threads, top in [(1, 1), (2, 40)]
    )
    assert few.sampled and len(many.suggestions) == 40
    assert few.suggestions[0] == many.suggestions[0]


def test_start_common_and_a_time_limit():
    start = SMALL.guesses[3]
    hint = gt.Assistant(SMALL, boards=2, start=start, common=True, time_limit=0).hint()
    assert (hint.suggestions[0].guess, hint.source, hint.exact) == (start, "start", False)
    assert hint.common and hint.suggestions[0].expected_guesses > 2


def test_past_answers_weigh_on_every_board():
    hint = after(
        ["bills", "bills"], ["fills"], gt.Game(["bills", "fills", "hills"]), past=["bills"]
    ).hint()
    assert hint.suggestions[0].guess == "hills"
    assert [board.likely for board in hint.boards] == [1, 1]
