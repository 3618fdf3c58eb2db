"""`review --batch`, and the logs that it reads."""

import csv
import io
import json
import random
import subprocess
import sys
from itertools import islice, repeat

import numpy
import pandas
import pytest

import guesstree as gt
from guesstree.rules.modes import MODES

from support.naive import random_game

pytestmark = pytest.mark.slow

WORDS = ["batch", "catch", "clamp", "guess", "hatch", "latch", "match", "patch"]
GAME = gt.Game(WORDS)
TWO_GAMES = [(1, "guess", "BBBBB"), (2, "catch", "GGGGG"), (1, "match", "BGGGG")]
TWO_GAMES += [(2, "clamp", "YBYBB"), (3, "hatch", "GGGGG")]


@pytest.fixture
def review(cli, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))

    def run(log, *options):
        (tmp_path / "log").write_bytes(log.encode() if isinstance(log, str) else log)
        words = ["--answers", tmp_path / "words.txt", "--guesses", tmp_path / "words.txt"]
        return cli("review", *words, "--batch", tmp_path / "log", *options)

    return run


def records(run):
    return [json.loads(line) for line in run.out.splitlines()]


def turns(run):
    return [(each["turn"], each["guess"], each["colours"]) for each in records(run)]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("weighted", [False, True])
def test_each_game_is_graded_as_a_review_would(mode, weighted):
    for seed in range(4):
        game, rng = random_game(seed, mode), random.Random(seed)
        prior = {word: rng.randint(1, 9) for word in game.answers} if weighted else "uniform"
        games = []
        for secret in rng.choices(game.answers, k=6):
            tried = rng.choices([*game.guesses, "x"], k=3)
            games.append(
                {"guesses": [*(x for x in tried if x != secret), secret], "answer": secret}
            )
        reviews = [gt.review(game, x["guesses"], secret=x["answer"], prior=prior) for x in games]
        expected = [
            {"game": count, "turn": number, **vars(turn), "answer": x.answer, "outcome": x.outcome}
            for count, x in enumerate(reviews, 1)
            for number, turn in enumerate(x.turns, 1)
        ]
        found = list(gt.review_batch(game, games, prior=prior, threads=2))
        assert found == [{key: each[key] for key in found[0]} for each in expected]
        assert expected[0].keys() - found[0].keys() == {"remarks", "faults", "sampled"}


LOGS = {
    "lists": '["guess", "catch"]\n\n["match", "clamp", "hatch"]\n',
    "objects": '{"Secret": "catch", "model": 1, "guesses": ["guess", "CATCH"]}\n'
    '{"guesses": "match clamp hatch", "answer": "hatch"}',
    "rows": '{"rows": ["guess:00000", ["catch", "GGGGG"]]}\n{"moves": [{"word": "match", '
    '"feedback": [0, 2, 2, 2, 2]}, "clamp:🟨⬛🟨⬛⬛", {"guess": "hatch", "colours": "ggggg"}]}',
    "words": "guess,catch,,\nmatch,clamp,hatch\n",
    "spaces": "# two games\nguess  catch\nmatch clamp hatch",
    "a cell": 'My games\n\nanswer;guesses;notes\ncatch;guess|catch;"two\nlines"\n;;\n'
    "hatch;match, clamp, hatch;",
    "pandas": ",answer,guesses\n0,catch,\"['guess', 'catch']\"\n"
    "1,hatch,\"['match', 'clamp', 'hatch']\"\n",
    "numpy and R": "answer;guesses\ncatch;['guess' 'catch' None]\n"
    "hatch;c('match', 'clamp', 'hatch')",
    "arrows": "word,guesses\ncatch,guess -> catch\nhatch,match > clamp → hatch\n",
    "names": json.dumps([["guess", ["absent"] * 5], ["catch", ["Green"] * 5], None])
    + '\n["match", "clamp", "hatch", "-", ""]',
    "restarting turns": "id,game,guess_number,guess\n1,w,1,guess\n2,w,2,catch\n"
    "3,w,1.0,match\n4,w,2.0,clamp\n5,w,3.0,hatch\n",
    "unquoted": "answer,guesses\ncatch,guess,catch\nhatch,match,clamp,hatch\n",
    "columns": "Guess 2\tGuess 1\tGuess 3\tTarget\ncatch\tguess\tNA\tcatch\n"
    "clamp\tmatch\thatch\thatch\n",
    "colours": "guesses,colors\nguess catch,BBBBB GGGGG\nmatch clamp hatch,BGGGG YBYBB GGGGG\n",
    "a turn a line": "game,turn,guess,answer\na,0,guess,catch\na,1,catch,catch\n"
    "b,0,match,hatch\nb,1,clamp,hatch\nb,2,hatch,hatch\n",
}


@pytest.mark.parametrize("name", LOGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_formats(name, encoding, review):
    run = review(LOGS[name].replace("\n", "\r\n").encode(encoding))
    assert (run.status, turns(run)) == (0, TWO_GAMES), run.err
    assert "2 games: 2 won" in run.err and "2.500 guesses" in run.err


@pytest.mark.parametrize("options", [[], ["--csv"]])
def test_its_own_output_is_a_log(options, review):
    log = '{"id": 7, "guesses": ["guess", "=1+1", "catch"]}\n{"id": "b", "guesses": ["hatch"]}'
    first = review(log, *options).out
    assert review(first, *options).out == first
    assert [each["game"] for each in records(review(log))] == [7, 7, 7, "b"]


def test_faults_cost_only_their_turn(review):
    guesses = ["match", "cat", "zzzzz", None, "Guess: clamp", "clamp", "hatch"]
    run = review(json.dumps({"answer": "hatch", "guesses": guesses}), "--mode", "hard")
    faults = [each["fault"] for each in records(run)]
    assert (run.status, faults[0], faults[-1]) == (0, None, None)
    for fault, cause in zip(
        faults[1:], ["3 t", "guess list", "0 t", "12 t", "keep a"], strict=False
    ):
        assert fault.startswith("rule broken") and cause in fault
    void, last = records(run)[1], records(run)[-1]
    assert (void["colours"], void["skill"], void["after"]) == ("", 0, 5)
    assert (void["loss"], void["risk"]) == pytest.approx((1 + 10 / 5, 1 / 5))  # one is now too late
    assert (last["turn"], last["outcome"]) == (7, "lost")
    assert "5 broke a rule" in run.err


GOOD_JSON, GOOD_CSV = '["guess", "catch"]\n', "catch,guess catch,\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('["guess", "cat', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("17", "must be a list"),
        ('{"answer": "catch"}', "no guesses"),
        ('{"guesses": 3}', "3 is not a list"),
        ('{"guesses": ["catch"], "moves": ["match"]}', "both 'guesses' and 'moves'"),
        ('{"guesses": ["catch"], "answer": "cat"}', "3 tiles"),
        ('{"guesses": ["catch"], "answer": null}', "answer is blank"),
        ('{"guesses": ["catch:BBBBB"], "answer": "match"}', "gives catch:BGGGG"),
        ('{"guesses": ["catch", "match"], "colours": ["BGGGG"]}', "colours for 1"),
        ('{"guesses": ["catch", "match"], "answer": "catch"}', "after the game was solved"),
        ('{"game": 4, "turn": 3, "guess": "catch", "answer": "catch"}', "numbered 3"),
        ('{"guess": "catch", "answer": "catch"}', "no game or turn field"),
        ("\0\0\0", "not valid JSON"),
        ("catch,3,", "3 is not a list"),
        ('["catch:GGGGY"]', "no word fits"),
        ('["catch:BGGGG", "match"]', "no colours"),
        (json.dumps(["catch"] * 201), "at most 200"),
        ('catch,"guess catch,', "quotation mark"),
        ("catch,guess,catch,more", "more cells"),
        ("catch,gu\ufffdss catch,", "damaged"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_and_skipped(line, cause, review):
    header, good = ("answer,guesses,note", GOOD_CSV) if line[0] == "c" else ("", GOOD_JSON)
    run = review(f"{header}\n{good}{line}\n{good}{good}")
    assert (run.status, [each["game"] for each in records(run)]) == (1, [1, 1, 3, 3, 4, 4])
    assert "line 3: skipped: " in run.err and cause in run.err and "Skipped 1 game" in run.err


@pytest.mark.parametrize("reply", [None, "invalid"])
def test_a_refused_word_gets_no_colours(reply):
    log = [{"guesses": ["match", "chzzz", "hatch"], "colours": ["BGGGG", reply, "GGGGG"]}]
    _, refused, last = gt.review_batch(GAME, log)
    assert (refused["colours"], refused["loss"], refused["skill"], last["before"]) == ("", 1, 0, 5)
    assert "not in the guess list" in refused["fault"]


def test_with_retries_a_refused_guess_spends_no_turn(review):
    log = "turn,guess,answer\n1,match,hatch\n2,clamp,hatch\n2,hat,hatch\n2,hatch,hatch\n"
    options = "--mode", "hard", "--max-guesses", "2"
    spent, free = review(log, *options), review(log, *options, "--retry")
    assert "1 lost" in spent.err and "A win took 2.000" in free.err and "2 broke a rule" in free.err
    assert [(x["colours"], x["loss"], x["luck"]) for x in records(free)[1:3]] == [("", 0, 0)] * 2
    assert (records(spent)[1]["colours"], records(spent)[1]["skill"]) == ("YBYBB", 0)


def test_each_line_has_its_own_encoding(tmp_path):
    line, game = '["señor"]\n', gt.Game(["señor"])
    (tmp_path / "log").write_bytes(
        line.encode()[:5] + b"\n" + line.encode() + line.encode("cp1252")
    )
    assert [(x["game"], x["fault"]) for x in gt.review_batch(game, tmp_path / "log")] == [
        (2, None),
        (3, None),
    ]


def test_a_frame_of_arrays():
    frame = pandas.DataFrame({"guesses": [numpy.array(["guess", "catch"])], "colours": [pandas.NA]})
    assert [x["colours"] for x in gt.review_batch(GAME, frame.to_dict("records"))] == [
        "BBBBB",
        "GGGGG",
    ]


def test_scattered_turns_are_not_taken_for_new_games(review):
    run = review("game,guess,answer\na,guess,catch\nb,hatch,hatch\na,catch,catch\n")
    assert run.status == 1 and "line 4: skipped: it continues an earlier game" in run.err


@pytest.mark.parametrize(
    ("log", "options", "cause"),
    [
        ("\n", [], "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), [], "not a text file"),
        ("1,guess,catch\n2,match,hatch\n", [], "no header"),
        ("answer,target,guesses\n", [], "line 1: both 'answer' and 'target'"),
        (GOOD_JSON, ["catch"], "no words"),
        (GOOD_JSON, ["--csv", "--json"], "not both"),
        (GOOD_JSON, ["--date", "yesterday"], "no words, --secret, --date"),
    ],
)
def test_refusals(log, options, cause, review):
    run = review(log, *options)
    assert (run.status, run.out) == (2, "") and cause in run.err


def test_words_stay_text_in_csv(review):
    guesses = ["=SUM(A1)", "@cmd", "-1", "TRUE", "3/4", "a\rb", "catch"]
    run = review(json.dumps({"id": "+x", "guesses": guesses}), "--csv")
    rows = list(csv.DictReader(io.StringIO(run.out)))
    shown = ["'=SUM(A1)", "'@cmd", "'-1", "'TRUE", "'3/4", "a\\rb", "catch"]
    assert ([row["guess"] for row in rows], rows[0]["game"]) == (shown, "'+x")
    assert float(rows[0]["loss"]) == 1 and rows[0]["fault"].startswith("rule broken")


def test_it_streams():
    batch = gt.review_batch(GAME, repeat(["guess", "catch"]))
    assert [each["game"] for each in islice(batch, 5)] == [1, 1, 2, 2, 3]
    assert (batch.summary.games, batch.summary.mean, batch.summary.assumed) == (3, 2, 3)


def test_standard_input():
    command = [
        sys.executable,
        "-m",
        "guesstree",
        "review",
        "--game",
        "nerdle-micro",
        "--batch",
        "-",
    ]
    run = subprocess.run(
        command, input="1+2=4,1+2=3\n" + "4-1=3\n" * 2, text=True, capture_output=True
    )
    assert [bool(json.loads(line)["fault"]) for line in run.stdout.splitlines()] == [1, 0, 0, 0]
