import pytest
from fastapi.testclient import TestClient

from guesstree.games.history import store
from guesstree.web.app import create_app
from guesstree.web.site import Site

from support.answers import daily


@pytest.fixture
def api(home):
    return TestClient(create_app(site=Site(history=True)), base_url="http://127.0.0.1/api")


def ask(api, **more):
    """Whether light is likely, and the notes."""
    hint = api.post("hint", json={"rows": ["might:BGGGG"], **more}).json()
    [light] = (each for each in hint["candidates"] if each["word"] == "light")
    return light["probability"] > 0.01, " ".join(each["text"] for each in hint["notes"])


def test_advice_follows_the_file_and_the_day(api, home, set_today):
    set_today("2021-06-20")
    assert ask(api) == (True, "")
    store.add(daily(["cigar", "light"]))
    assert ask(api) == (True, "using the history of 1 past answer up to 2021-06-19")
    set_today("2021-06-21")
    assert ask(api) == (False, "using the history of 2 past answers up to 2021-06-20")
    assert ask(api, date="2021-06-20")[0]
    assert ask(api, game="wordle-2021") == (True, "")
    assert ask(TestClient(create_app(), base_url="http://127.0.0.1/api")) == (True, "")
    (home / "history.json").write_text("{")
    likely, notes = ask(api)
    assert likely and "cannot be read" in notes and str(home) not in notes


def reviewed(api, *moves, **more):
    review = api.post("review", json={"moves": moves, **more}).json()
    return review, {note["code"]: note["fields"] for note in review["notes"]}


def test_a_review_says_when_its_answer_counts_as_a_repeat(api, set_today):
    set_today("2023-01-01")
    store.add(daily(["cigar", "light"]))
    review, notes = reviewed(api, "tarse", "light")
    assert (notes["history"]["days"], notes["repeat"]) == (2, {"day": "2021-06-20"})
    assert (review["date"], review["repeat_of"]) == (None, "2021-06-20")


def test_a_recent_answer_gives_a_review_its_day(api, set_today):
    set_today("2021-07-01")
    store.add(daily(["cigar", "light"]))
    review, notes = reviewed(api, "tarse", "light")
    assert (notes["history"]["days"], notes["day-of-answer"]) == (1, {"day": "2021-06-20"})
    assert (review["date"], review["repeat_of"]) == ("2021-06-20", None)
    assert review["turns"] == reviewed(api, "tarse", "light", date="2021-06-20")[0]["turns"]
    assert reviewed(api, "tarse", "light", history=False)[1].keys() == {"last-word"}


def test_the_last_guess_needs_a_date_or_an_answer(api):
    store.add(daily(["cigar", "light"]))
    moves = ["tarse", "doily", "chump", "might", "fight", "night"]
    refused = api.post("review", json={"moves": moves})
    assert refused.status_code == 422 and "may have lost" in refused.json()["detail"]
    review, notes = reviewed(api, *moves, date="2021-06-20")
    assert (review["outcome"], review["answer"]) == ("lost", "light") and "answer-of-day" in notes
    assert reviewed(api, *moves, secret="night", history=False)[0]["outcome"] == "won"
