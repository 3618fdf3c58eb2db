"""Logs as agents' environments write them, and logs that make no sense."""

import csv
import io
import json

import pytest

import guesstree as gt

pytestmark = pytest.mark.slow

WORDS = ["apple", "batch", "catch", "clamp", "hatch", "latch", "match", "patch"]
GAME = gt.Game(WORDS)
PLAYED = [(1, "match", "BGGGG"), (1, "hatch", "GGGGG")]
TWO = [*PLAYED, (2, "clamp", "GBYBB"), (2, "catch", "GGGGG")]
PROMPT = {"role": "user", "content": "Wrap your word in brackets: <guess>[apple]</guess>"}
SCORED = "\nM A T C H\nX G G G G\nYou have 5 guesses left."


@pytest.fixture
def log(tmp_path):
    def saved(content):
        (tmp_path / "log").write_text(content if isinstance(content, str) else json.dumps(content))
        return tmp_path / "log"

    return saved


@pytest.fixture
def review(cli, log, tmp_path):
    (tmp_path / "words").write_text("\n".join(WORDS))
    return lambda content, *options: cli(
        "review", "--answers", tmp_path / "words", "--batch", log(content), *options
    )


def turns(batch, **options):
    return [(x["game"], x["guess"], x["colours"]) for x in gt.review_batch(GAME, batch, **options)]


def chat(*texts):
    return [{"role": ("assistant", "user")[at % 2], "content": x} for at, x in enumerate(texts)]


GAMES = [{"guesses": ["match", "hatch"]}, {"guesses": ["clamp", "catch"]}]


@pytest.mark.parametrize(
    "content",
    [
        GAMES,
        json.dumps(GAMES, indent=1),
        f"[\n{json.dumps(GAMES[0])},\n{json.dumps(GAMES[1])},\n]",
        "\n".join(json.dumps(game, indent=1) for game in GAMES),
        "\n".join(map(repr, GAMES)),
        [game["guesses"] for game in GAMES],
        {"models": ["a"], "results": {"a": {"games": GAMES}}},
        [{"game": game, "guess": guess} for game, guess, _ in TWO],
        "match\nhatch\n\nclamp\ncatch\n",
        "Game 1\nMATCH BGGGG\n# lucky\nHATCH GGGGG\nGame 2\nCLAMP GBYBB\nCATCH GGGGG",
        "match,\nhatch,\n,\n,\nclamp,\ncatch,",
        "[match] [hatch]\n[clamp] [catch]",
        "1. match\n2. hatch\n-----\n1. clamp\n2. catch",
        "Answer: hatch\nmatch\nhatch\n\nAnswer: catch\nclamp\ncatch",
        "game,guess,completion,nodes\n" + "".join(f"{n},{x},I say so,9\n" for n, x, _ in TWO),
        [game | {"messages": [PROMPT], "nodes": 44} for game in GAMES],
    ],
)
def test_arrays_and_blocks(content, log):
    assert turns(log(content)) == TWO


@pytest.mark.parametrize(
    "game",
    [
        {"guesses": ["[match]", "<guess>[ HATCH ]</guess>"]},
        {"guesses": [{"word": x, "feedback": {"won": x == "hatch"}} for x in ("match", "hatch")]},
        {"secret_word": "hatch", "guess_history": [["match", [*"XGGGG"]], ["hatch", [*"GGGGG"]]]},
        {"messages": [PROMPT, *chat("<guess>[match]</guess>", "No.", "<guess>hatch</guess>")]},
        {"prompt": chat("[apple]"), "completion": chat("Not [apple], [match]", "", "hatch")},
        chat("<think><guess>[latch]</guess></think>[match]", SCORED, "[hatch]", "Congratulations!"),
        chat("<guess>latch</guess>? No: <guess>match</guess> [1]", "", "[patch]</think> [hatch]"),
        chat([{"type": "thinking", "thinking": "[latch]"}, {"text": "[match]"}], "", "[hatch]"),
        [
            {
                "role": "Assistant",
                "tool_calls": [{"function": {"arguments": '{"guess": "match"}'}}],
            },
            *chat("[hatch]"),
        ],
        chat([{"text": "[match]"}, {"type": "reasoning", "text": "[latch]"}], "", "[hatch]"),
        [{"role": "model", "parts": [{"text": f"<GUESS>{x}</GUESS>"}]} for _, x, _ in PLAYED],
        [{"role": "ａｓｓｉｓｔａｎｔ", "content": "［ｍａｔｃｈ］"}, *chat("[hatch]")],
        # The game scored the first word in brackets; and its last reply repeats the one before.
        {"answer": "hatch", "completion": chat("[match], then [latch]", SCORED, "[hatch]")},
        {
            "answer": "hatch",
            "completion": chat("[match]", SCORED, "[match]: [hatch]", f"{SCORED}\n[GAME] [hatch]"),
        },
        {
            "nodes": [{"message": each} for each in chat("[match]", SCORED, "[hatch]")],
            "info": {"game_outcome": "Congratulations! You guessed the word correctly!"},
        },
    ],
)
def test_guesses_as_environments_write_them(game, log):
    assert turns([game]) == turns(log(game)) == PLAYED


@pytest.mark.parametrize(
    "feedback",
    [
        {"turn": 1, "colors": "BGGGG"},
        {"result": ["absent"] + ["correct"] * 4, "left": 5},
        dict(zip("12345", ["gray"] + ["green"] * 4, strict=True)),
        [{"letter": x, "status": "absent" if x == "m" else "correct"} for x in "match"],
    ],
)
def test_colours_in_an_object(feedback):
    assert turns([[{"guess": "match", "feedback": feedback}]]) == PLAYED[:1]


def test_a_move_that_the_game_refused_or_did_not_find():
    refusal, lost = "You attempted an invalid move.", "The secret word was: **hatch**."
    game = chat("[latch]", refusal, "<think>[patch]", refusal, "[match]", SCORED, "[batch]", lost)
    records = list(gt.review_batch(GAME, [game], retry=True))
    assert [(x["guess"], x["colours"], bool(x["fault"])) for x in records] == [
        ("latch", "", True),
        ("", "", True),
        ("match", "BGGGG", False),
        ("batch", "BGGGG", False),
    ]
    assert records[0]["answer"] == "hatch"


def test_other_fields_are_carried(review):
    game = GAMES[0] | {"info": {"seed": 3}, "loss": "theirs", "prompt": [PROMPT]}
    run = review({"model": "small", "games": [game]})
    for record in map(json.loads, run.out.splitlines()):
        assert list(record.items())[-2:] == [("model", "small"), ("info.seed", 3)]
        assert record["loss"] != "theirs"
    run = review("game,guess,=model,ms\n1,match,a;=4+4;,5\n1,hatch,a;=4+4;,-0.5", "--csv")
    rows = list(csv.DictReader(io.StringIO(run.out)))
    assert [(x["'=model"], x["ms"]) for x in rows] == [("a;'=4+4;", "5"), ("a;'=4+4;", "-0.5")]
    run = review([GAMES[0] | {"note": " =2+2"}, GAMES[1] | {"late": 1}], "--csv")
    assert run.out.splitlines()[1].endswith(",' =2+2") and "no 'late'" in run.err


@pytest.mark.parametrize("empty", [{"guesses": []}, {"completion": None}, {"messages": [PROMPT]}])
def test_a_game_with_no_guess_is_lost(empty, review):
    run = review([empty | {"answer": "CATCH", "model": "mute"}, GAMES[0] | {"model": "keen"}])
    first = json.loads(run.out.splitlines()[0])
    assert [first[x] for x in ("turn", "answer", "outcome", "model")] == [
        0,
        "catch",
        "lost",
        "mute",
    ]
    assert run.status == 0 and "2 games: 1 won, 1 lost" in run.err
    assert review(run.out).out == run.out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([{"answer": "hatch", "guesses": ["(match)", "(hatch)"]}], "'(match)'"),
        ([{"guesses": ["perro", "gatos"]}] * 30, "another game"),
        ("match\n\nhatch\n\ncatch", "wins in one guess"),
    ],
)
def test_nonsense_stops_the_review(content, cause, review):
    run = review(content)
    assert (run.status, run.out) == (2, "") and cause in run.err
