"""Importing a list of past answers: its forms, the check of its days, and mending."""

import json
from datetime import date, timedelta

import pytest

import guesstree as gt
from guesstree.games.history import store
from guesstree.games.history.known import KNOWN

from support.answers import daily

FIRST_FOUR = ["cigar", "rebut", "sissy", "humph"]
WORDS = ["lemon", "melon", "peach", "grape", "mango", "olive"]


def run_of(first, words):
    return {date.fromisoformat(first) + timedelta(at): word for at, word in enumerate(words)}


@pytest.fixture
def update(home, tmp_path, set_today):
    set_today("2026-09-01")

    def run(content, name="list", **options):
        if isinstance(content, dict):
            content = "".join(f"{day},{word}\n" for day, word in content.items())
        (tmp_path / name).write_text(content)
        return dict(gt.history(update=tmp_path / name, **options).answers)

    return run


def test_the_known_answers_are_words():
    assert all(map(gt.load().is_guess, KNOWN.values())) and KNOWN[date(2026, 8, 1)] == "slush"


@pytest.mark.parametrize(
    "text",
    [
        '{"sissy": {"date": "2021-06-21", "id": 9}, "humph": {"date": "2021-06-22", "id": 4}}',
        '{"sissy": {"number": 2}, "humph": {"number": 3}}',
        '{"sissy": 2, "humph": 3}',
        '{"answers": {"3": "HUMPH", "2": "SISSY"}, "count": 2}',
        '{"June": {"2021-06-21": "sissy"}, "Later": {"2021-06-22": "humph"}}',
        "date,problem #,answer\nJun. 22,3,HUMPH\nJun. 21,2,SISSY",
        "date,word\n44368,sissy\n44369,humph",
        "Wordle #2: SISSY\nWordle #3: HUMPH",
        "let a = [{date: '2021-06-21', word: 'sissy'}, {date: '2021-06-22', word: 'humph',},];",
        'const a = [{on: new Date("2021-06-21"), word: "sissy"},\n'
        '// {on: "2021-06-23", word: "awake"},\n{on: new Date("2021-06-22"), word: "humph"}]',
        'DAYS = ["Mon", "Tue"]\nPAST = {\n  "2021-06-21": "sissy",  # it\'s odd\n'
        '  "2021-06-22": "humph",\n}',
        "PAST = [('2021-06-21', 'sissy'), ('2021-06-22', 'humph')]",
        'm.put("2021-06-21", "sissy");\nm.put("2021-06-22", "humph");',
        'export const past = {2: "sissy", 3: "humph"};',
    ],
)
def test_forms(text, update):
    assert update(text) == run_of("2021-06-21", FIRST_FOUR[2:])


@pytest.mark.parametrize("text", [json.dumps(FIRST_FOUR), "\n".join(FIRST_FOUR[::-1]).upper()])
def test_bare_words_from_the_first_answer_on(text, update):
    assert update(text) == daily(FIRST_FOUR)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (run_of("2021-06-20", FIRST_FOUR), "2021-06-20 was rebut, not cigar"),
        ("1 cigar\n2 rebut\n3 sissy", "2021-06-20 was rebut"),
        (run_of("2022-11-05", WORDS), "2022-11-07 was begin, not peach"),
        (run_of("2024-04-29", WORDS), "2024-05-01 was diary"),
        ({"2024-04-01": "frond", "2024-04-30": "diary", "2024-05-01": "slice"}, "2024-05-01 was"),
        ("\n".join(f"{word},2024-05-05" for word in WORDS), "does not give its words dates"),
        ({"2024-04-01": "frond"} | run_of("2024-04-29", WORDS), "2024-05-01 was diary, not peach"),
        ("\n".join(WORDS), "does not give its words dates"),
    ],
)
def test_a_wrong_list_is_refused_and_nothing_is_stored(content, message, update, home):
    with pytest.raises(gt.FileError, match=message):
        update(content)
    assert not (home / "history.json").exists()


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("2021-06-23,awakke", "line 5: the answer is not a word"),
        ("2021-06-23,awkae", "cannot have been Wordle's answer, on 2021-06-23"),
        ("2021-06-31,awake", "line 5: 2021-06-31 is not a day"),
        ("2021-07-01,modal", "cannot have been Wordle's answer, on 2021-07-01"),
        ("2021-06-23,awake\n2021-06-23,aware", "two answers on 2021-06-23"),
        ("2022-05-09,fetus\n2022-05-10,butch", "on 2022-05-09 to 2022-05-10"),
        ("2026-09-01,lemon", "spoil no game"),
    ],
)
def test_one_fault_costs_its_day(line, note, update, caplog):
    lines = "".join(f"{day},{word}\n" for day, word in daily(FIRST_FOUR).items())
    assert update(lines + line) == daily(FIRST_FOUR)
    assert note in caplog.text and "lemon" not in caplog.text


def test_a_typo_shifts_no_bare_word_and_refuses_no_short_list(update):
    assert update("word\ncigar\nrebut\nsisssy\nhumph") == {
        day: word for day, word in daily(FIRST_FOUR).items() if word != "sissy"
    }
    added = update(run_of("2024-04-30", ["lemon", "dairy", "ＭＥＬＯＮ"]))
    assert [added.get(day) for day in run_of("2024-04-30", "abc")] == ["lemon", None, "melon"]


def test_mending_drops_no_day_beyond_the_nearest_right_ones(update):
    sound = run_of("2024-04-29", ["lemon", "melon", "diary"]) | run_of("2024-06-01", ["basin"])
    sound |= run_of("2024-06-02", WORDS)
    store.add(sound | run_of("2024-05-11", WORDS))
    right = run_of("2024-05-11", WORDS[1:4])
    assert update(right, replace=True) == sound | right


def test_mending_doubts_the_days_around_a_known_day_that_is_wrong(update):
    store.add(daily(FIRST_FOUR[:3]) | run_of("2024-04-29", WORDS))
    assert update("0 cigar", replace=True) == daily(FIRST_FOUR[:3]) | {date(2024, 5, 1): "diary"}


def test_of_two_answers_the_known_one_is_kept(update, caplog):
    assert update("2022-02-15 agora\n2022-02-15 aroma") == {date(2022, 2, 15): "aroma"}
    assert "two answers on 2022-02-15" in caplog.text


@pytest.mark.parametrize("changed", [{2: "berry"}, {2: "grape", 3: "peach"}])
def test_a_slip_or_swap_leaves_the_stored_days(changed, update, caplog):
    store.add(run_of("2024-05-10", WORDS[:5]))
    listed = [changed.get(at, word) for at, word in enumerate(WORDS)]
    assert update(run_of("2024-05-10", listed)) == run_of("2024-05-10", WORDS)
    assert "kept on 2024-05-12" in caplog.text


def test_a_shifted_history_is_mended_and_kept(update, home, caplog):
    store.add(run_of("2024-05-11", WORDS))
    old, right = (home / "history.json").read_bytes(), run_of("2024-05-10", WORDS[:5])
    with pytest.raises(gt.FileError, match=r"2024-05-11 is stored as lemon.*replace mends"):
        update(right)
    assert update(right, replace=True) == right
    assert "dropped 2024-05-15 to 2024-05-16" in caplog.text
    mended = update({"2024-05-12": "berry"}, replace=True)
    assert mended == right | {date(2024, 5, 12): "berry"}
    assert (home / "history-old-1.json").read_bytes() == old
    assert "peach" in (home / "history-old-2.json").read_text()


def test_replacing_takes_no_wrong_list_and_needs_a_file(update, cli, source, tmp_path):
    with pytest.raises(gt.FileError, match="2021-06-19 was cigar"):
        update(daily(FIRST_FOUR[1:]), replace=True)
    assert "with a file" in cli("history", "--update", "--replace").err and not source.asked
    store.add(daily(FIRST_FOUR[1:]))
    (tmp_path / "right").write_text("0 cigar\n1 rebut")
    run = cli("history", "--update", tmp_path / "right", "--replace", "--json")
    assert (run.json["days"], run.json["added"]) == (3, 0) and "history-old-1.json" in run.err


@pytest.mark.parametrize("proxy", ["socks4://127.0.0.1:9", "http://127.0.0.1:port"])
def test_a_proxy_that_cannot_be_used(proxy, cli, source, monkeypatch):
    for name in ("ALL_PROXY", "all_proxy"):
        monkeypatch.setenv(name, proxy)
    run = cli("history", "--update", "--source", source.address)
    assert run.status == 2 and "ALL_PROXY" in run.err and not source.asked
