"""The API on several boards."""

import json

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import guesstree as gt
from guesstree.games.history import store
from guesstree.play.host import Host
from guesstree.rules.colours import colours
from guesstree.web.games import Games
from guesstree.web.limits import CANDIDATES_SENT, LIMITS, SUGGESTIONS_SENT
from guesstree.web.site import Site

from support.answers import made_up
from support.hosting import hosted

pytestmark = pytest.mark.slow

TWO = {"game": "wordle-2021", "boards": 2}


def ask(at, **request):
    return httpx.post(f"{at}api/hint", json=request, timeout=120, trust_env=False)


@pytest.fixture(scope="module")
def api():
    with hosted() as at, httpx.Client(base_url=f"{at}api", timeout=120, trust_env=False) as client:
        yield lambda path="hint", **request: client.post(path, json=request)


def test_a_hint_is_the_librarys(api):
    assistant = gt.Assistant(gt.load("wordle-2021"), boards=2)
    assistant.record("salet", ["BBBBB", "GBYBB"])
    own = json.loads(json.dumps(assistant.hint(SUGGESTIONS_SENT), default=vars))
    assert own["boards"][0]["remaining"] > CANDIDATES_SENT
    del own["boards"][0]["candidates"][CANDIDATES_SENT:]
    del own["candidates"][CANDIDATES_SENT:]
    for path in ("hint", "boards/hint"):
        assert api(path, **TWO, rows=["SALET:.....,g.y.."]).json() == own | {"obscure": []}
    assert own["max_guesses"] == 7


def test_one_board_is_the_default(api):
    request = {"game": "wordle-2021", "rows": ["salet:GBYBB"]}
    hint = api(**request, boards=1).json()
    assert hint == api(**request).json() and [x["remaining"] for x in hint["boards"]] == [24]


def test_a_review_is_the_librarys(api):
    moves, secrets = ["1+2=3", "9-4=5", "2*4=8"], ["9-4=5", "2*4=8"]
    own = gt.review(gt.load("nerdle-micro"), moves, boards=2, secret=secrets)
    request = {"game": "nerdle-micro", "boards": 2}
    review = api("review", **request, moves=moves, secret=secrets).json()
    assert review == json.loads(json.dumps(own, default=vars)) | {"date": None, "repeat_of": None}
    assert review["turns"][-1]["colours"] == [None, "GGGGG"]
    refused = api("review", **request, moves=moves, secret=secrets[0])
    assert refused.status_code == 422 and "all 2 boards" in refused.json()["detail"]


def test_a_split_is_of_the_board_that_is_asked_for(api):
    request = {**TWO, "rows": ["salet:BBBBB,GBYBB"], "guess": "corny"}
    for board, size in (1, 221), (2, 24):
        groups = api("split", **request, board=board).json()["groups"]
        assert sum(group["size"] for group in groups) == size
    assert api("split", **request, board=3).status_code == 422


def test_a_row_lists_every_board_or_the_open_ones(api):
    first = "salet:GBYBB,BYBBB"
    short, full = (
        api(**TWO, rows=[first, "skill:GGGGG,BBBBB", f"corny:{colours}"]).json()
        for colours in ("BYBGB", "GGGGG,BYBGB")
    )
    assert short == full
    assert [board["solved"] for board in short["boards"]] == [True, False]


def test_a_slip_names_its_board(api):
    hint = api(**TWO, rows=["crane:BBYBB,GGGGY"]).json()
    assert (hint["status"], hint["boards"][0]["slips"]) == ("no-fit", [])
    assert (2, "GGGGB") in [(slip["board"], slip["colours"]) for slip in hint["boards"][1]["slips"]]


def test_the_limit_is_five_more_than_the_boards_unless_given(api):
    request = {"game": "nerdle-micro", "boards": 3, "rows": ["1+2=3:GGGGG,GGGGG,GGGGG"]}
    assert [api(**request, **more).json()["left"] for more in ({}, {"max_guesses": 4})] == [7, 3]
    own = Games(gt.load("nerdle-micro").replace(max_guesses=9))
    with hosted(Site(games=own)) as at:
        assert ask(at, **request).json()["max_guesses"] == 9


@pytest.mark.parametrize(
    ("game", "boards", "limit"),
    [
        ("dordle", 2, 7),
        ("quordle", 4, 9),
        ("octordle", 8, 13),
        ("bi-nerdle", 2, 7),
        ("quad-nerdle", 4, 10),
    ],
)
def test_a_named_game_brings_its_boards_and_limit(api, game, boards, limit):
    host = Host(gt.load(game), seed=0)
    for secret in host.secrets:
        host.reply(secret)
    request = {"game": game, "rows": [str(row) for row in host.state.rows]}
    hint = api(**request).json()
    assert (hint["status"], len(hint["boards"]), hint["max_guesses"]) == ("solved", boards, limit)
    assert api(**request, max_guesses=12).json()["max_guesses"] == 12


def test_bare_boards_advise_only_words_that_the_named_games_take(api):
    bare, typed = (api(boards=2, **more).json()["suggestions"] for more in ({}, {"game": "wordle"}))
    assert bare and all(gt.load("wordle-2021").is_guess(each["guess"]) for each in bare)
    assert typed[0]["guess"] == "tarse"


def test_past_answers_count_only_if_asked_for(home):
    store.add(past := made_up(5))
    answer = past[max(past)]
    rows = [f"tarse:{colours('tarse', answer)},GGGGG"]
    rows += [f"{word}:{colours(word, answer)}" for word in ("doily", "chump")]
    with hosted(Site(history=True)) as at:
        hints = [
            ask(at, boards=2, rows=rows, **more).json()
            for more in ({"game": "wordle"}, {"history": True})
        ]
    usual, weighed = (hint["boards"][0]["likely"] for hint in hints)
    assert weighed == usual - 1


def test_the_longest_game_fits_a_request(api):
    rows = [f"10+10=20:{','.join(['YYYYYYYY'] * LIMITS.boards)}"] * LIMITS.board_rows
    assert api(game="nerdle", boards=LIMITS.boards, rows=rows).json()["status"] == "no-fit"


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"game": "quordle"}, "quordle has 4 boards, not 2"),
        ({"boards": 0}, "greater than or equal to 1"),
        ({"boards": 17}, "less than or equal to 16"),
        ({"boards": 2.5}, "boards: "),
        ({"mode": "hard"}, "normal mode only"),
        ({"mode": "strict"}, "normal mode only"),
        ({"max_guesses": 0}, "max_guesses: "),
        ({"max_guesses": 33}, "less than or equal to 32"),
        ({"rows": ["salet:BBBBB"]}, "colours for 1 board"),
        ({"rows": ["salet:BBBBB,BBBB"]}, "board 2"),
        ({"rows": ["salet"]}, "has no colours"),
        ({"rows": ["salet:BBBBB,BBBBB,crony:BBBBB,BBBBB"]}, "give one word"),
        ({"rows": ["salet:BBBBB,BBBBB,crony：BBBBB,BBBBB"]}, "give one word"),
        ({"rows": ["salet:" + "BBBBB," * 50]}, "at most 256 characters"),
        ({"rows": ["salet:BBBBB,BBBBB"] * 33}, "the limit is 32 rows"),
        ({"rows": ["salet:GGGGG,GGGGG", "crony:BBBBB,BBBBB"]}, "after the game was solved"),
        ({"start": "saleq"}, "not in the guess list"),
    ],
)
def test_a_bad_request_is_told_why(api, request_, message):
    reply = api(**TWO | request_)
    assert reply.status_code == 422
    assert message in reply.json()["detail"]


REPLIES = st.lists(st.text("GYB", min_size=5, max_size=5) | st.text("GB-,é\0"), max_size=3)
ROWS = st.builds(
    "{}:{}".format, st.sampled_from(["1+2=3", "9/3=3", "1/0=1", "é"]), REPLIES.map(",".join)
)


@given(rows=st.lists(ROWS, max_size=3), commutative=st.booleans())
def test_any_rows_are_answered_or_refused(api, rows, commutative):
    reply = api(game="nerdle-micro", boards=2, rows=rows, commutative=commutative)
    assert reply.status_code in (200, 422)
