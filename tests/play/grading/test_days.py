"""The day of a reviewed game, the answer of a day, and games whose outcome nothing gives."""

from datetime import date, timedelta

import pytest

import guesstree as gt
from guesstree.games.history.days import History

from support.answers import FIRST, daily

FAMILY = ["bills", "fills", "hills", "kills", "mills", "pills"]
GAME = gt.Game([*FAMILY, "mound", "round", "cigar"], ["bfhkm"])
PAST = ["cigar", "mound", "bills", "round"]
MOUND, BILLS = date(2021, 6, 20), date(2021, 6, 21)
ALL_SIX = ["cigar", "fills", "hills", "kills", "mills", "pills"]


@pytest.fixture
def past(set_today):
    set_today("2021-07-01")
    return History.of(daily(PAST))


def fields(notes):
    return {note.code: note.fields for note in notes}


def test_a_recent_answer_gives_the_day(past):
    moves = ["round", "mound"]
    found = gt.review(GAME, moves, past=past)
    notes = fields(found.notes)
    assert notes["day-of-answer"] == {"day": MOUND} and notes["history"]["days"] == 1
    assert found.turns == gt.review(GAME, moves, past=past, date=MOUND).turns
    assert found.turns == gt.review(GAME, moves, past=["cigar"]).turns
    assert found.turns != gt.review(GAME, moves, past=PAST).turns


@pytest.mark.parametrize(
    ("moves", "secret"), [(["round:BGGGG", "mound:GGGGG"], None), (["round"], "mound")]
)
def test_colours_or_a_secret_give_the_day_too(moves, secret, past):
    notes = fields(gt.review(GAME, moves, secret=secret, past=past).notes)
    assert notes["day-of-answer"] == {"day": MOUND}


@pytest.mark.parametrize(("age", "code"), [(365, "day-of-answer"), (366, "repeat")])
def test_an_answer_of_over_a_year_ago_is_a_repeat(age, code, set_today):
    set_today(str(MOUND + timedelta(age)))
    notes = fields(gt.review(GAME, ["mound"], past=History.of(daily(PAST))).notes)
    assert notes.keys() == {code, "history", "last-word"} and notes[code] == {"day": MOUND}
    assert notes["history"]["days"] == (4 if code == "repeat" else 1)


def test_an_answer_used_twice_gives_its_later_day(set_today):
    set_today("2021-07-01")
    result = gt.review(GAME, ["mound"], past=History.of(daily([*PAST, "mound"])))
    assert fields(result.notes)["day-of-answer"] == {"day": FIRST + timedelta(4)}


def test_a_new_answer_is_todays(past):
    notes = fields(gt.review(GAME, ["fills"], past=past).notes)
    assert notes.keys() == {"history", "last-word"} and notes["history"]["days"] == 4


def test_a_history_cut_at_a_day_keeps_that_day(past):
    notes = fields(gt.review(GAME, ["mound"], past=past.before(BILLS)).notes)
    assert "day-of-answer" not in notes and notes["history"]["days"] == 2


@pytest.mark.parametrize("day", [BILLS, "2021-06-21"])
@pytest.mark.parametrize(("moves", "outcome"), [(ALL_SIX, "lost"), (["fills"], "unfinished")])
def test_a_date_gives_the_answer(day, moves, outcome, past):
    result = gt.review(GAME, moves, past=past, date=day)
    notes = fields(result.notes)
    assert (result.outcome, result.answer) == (outcome, "bills") and "last-word" not in notes
    assert notes["answer-of-day"] == {"day": BILLS, "answer": "bills"}


def test_a_secret_overrules_the_days_answer(past):
    result = gt.review(GAME, ["mound"], secret="mound", past=past, date=BILLS)
    assert result.outcome == "won" and fields(result.notes).keys() == {"history"}


def test_colours_that_contradict_the_days_answer_are_refused(past):
    with pytest.raises(gt.NoCandidatesError, match="the answer bills gives"):
        gt.review(GAME, ["mound:GGGGG"], past=past, date=BILLS)


def test_a_date_that_the_history_lacks_gives_no_answer(past):
    assert gt.review(GAME, ["fills"], past=past, date="2021-06-30").outcome == "won"
    with pytest.raises(gt.OptionError, match="may have lost"):
        gt.review(GAME, ALL_SIX, past=past, date="2021-06-30")


@pytest.mark.parametrize("past", [None, PAST])
def test_a_date_needs_a_history(past):
    with pytest.raises(gt.OptionError, match="needs a history"):
        gt.review(GAME, ["bills"], past=past, date=BILLS)


def test_no_win_is_assumed_on_the_last_guess():
    with pytest.raises(gt.OptionError, match=r"pills was the last guess.*secret"):
        gt.review(GAME, ALL_SIX)
    assert gt.review(GAME, ALL_SIX[1:]).outcome == "won"
    assert gt.review(GAME.replace(max_guesses=7), ALL_SIX).outcome == "won"
    for secret, outcome in ("pills", "won"), ("bills", "lost"):
        assert gt.review(GAME, ALL_SIX, secret=secret).outcome == outcome
        assert gt.review(GAME, [GAME.row(x, secret) for x in ALL_SIX]).outcome == outcome


def test_in_a_log_such_a_game_has_an_unknown_outcome():
    batch = gt.review_batch(GAME, [ALL_SIX, ["mound"], {"guesses": ALL_SIX, "answer": "bills"}])
    records, summary = list(batch), batch.summary
    assert [x["outcome"] for x in records] == ["unknown"] * 6 + ["won"] + ["lost"] * 6
    for turn, (record, guess) in enumerate(zip(records, ALL_SIX, strict=False), 1):
        given = {key: value for key, value in record.items() if value is not None}
        assert given == {"game": 1, "turn": turn, "guess": guess, "outcome": "unknown"}
        assert list(record) == list(records[-1])
    assert (summary.games, summary.won, summary.lost, summary.unknown) == (3, 1, 1, 1)
    assert (summary.turns, summary.mean, summary.skipped) == (7, 1, 0)


def test_with_retries_a_refused_word_does_not_use_up_the_limit():
    log = [["zzzzz", *ALL_SIX[1:]]]
    assert {x["outcome"] for x in gt.review_batch(GAME, log)} == {"unknown"}
    assert {x["outcome"] for x in gt.review_batch(GAME, log, retry=True)} == {"won"}


def test_each_game_of_a_log_is_graded_on_its_day(past):
    games = [
        (["round", "mound"], None),
        (["mound", "round"], None),
        (["mound", "fills"], None),
        (ALL_SIX, "2021-06-21"),
        (["mound", "fills"], "2021-06-21"),
        (["bills", "fills"], "2021-06-30"),
    ]
    log = [{"guesses": moves, "date": day} for moves, day in games]
    reviews = [gt.review(GAME, moves, past=past, date=day) for moves, day in games]
    wanted = [(x.answer, x.outcome, turn.loss, turn.comment) for x in reviews for turn in x.turns]
    found = gt.review_batch(GAME, log, past=past, threads=2)
    assert [(x["answer"], x["outcome"], x["loss"], x["comment"]) for x in found] == wanted


@pytest.mark.parametrize("heading", ["date", "Game date", "puzzle_date"])
@pytest.mark.parametrize("written", ["2021-06-21", "2021-06-21T08:30:00", "21 June 2021"])
def test_a_date_column_gives_a_blank_answer(heading, written, past, tmp_path):
    (tmp_path / "log").write_text(f"{heading},answer,guesses\n{written},,fills\n")
    [record] = gt.review_batch(GAME, tmp_path / "log", past=past)
    assert (record["answer"], record["outcome"]) == ("bills", "unfinished")


@pytest.mark.parametrize(
    "dates", [("01/07/2021", "21/06/2021"), ("07/01/2021", "06/21/2021"), ("44378", "44368")]
)
def test_the_dates_of_a_log_settle_their_order_and_may_be_serials(dates, set_today):
    set_today("2021-07-03")
    past = History.of({BILLS: "bills", date(2021, 7, 1): "mound"})
    log = [{"date": day, "guesses": ["fills"]} for day in dates]
    assert [x["answer"] for x in gt.review_batch(GAME, log, past=past)] == ["mound", "bills"]


def test_a_date_that_cannot_be_read_matters_only_with_a_history(past, caplog):
    log = [{"date": "soon", "guesses": ["fills"]}]
    assert [x["outcome"] for x in gt.review_batch(GAME, log)] == ["won"]
    assert list(gt.review_batch(GAME, log, past=past)) == []
    assert "item 1: skipped: its date, 'soon', is not a day" in caplog.text


def second_turn(moves, secret, past):
    turn = gt.review(GAME, moves, secret=secret, past=past).turns[1]
    return turn, fields(turn.remarks).get("past-answer")


def test_a_guess_that_lost_by_being_a_past_answer(past):
    turn, remark = second_turn(["fills", "mound"], "round", past)
    assert turn.loss > 0.9 and remark == {"guess": "mound", "day": MOUND}
    assert "it had been the answer on 2021-06-20" in turn.comment


def test_an_answer_of_a_later_day_was_no_past_one(past):
    turn, remark = second_turn(["fills", "round"], "mound", past)
    assert (turn.loss, remark) == (0, None)


@pytest.mark.parametrize("guess", ["cigar", "bills"], ids=["ruled out", "weak anyway"])
def test_a_past_answer_that_lost_for_another_reason(guess, past):
    turn, remark = second_turn(["round", guess], "fills", past)
    assert turn.loss > 0.5 and remark is None and "answer on" not in turn.comment
