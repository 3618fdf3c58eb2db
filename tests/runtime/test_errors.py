"""An error names an option as its user typed it: an argument in Python, a flag in a shell."""

import pytest

import guesstree as gt

GAME = gt.load("nerdle-micro")
MISTAKES = [
    (
        lambda: gt.solve(GAME, by="worst"),
        "by goes with method='greedy'",
        "solve --by worst",
        "--by goes with --method greedy",
    ),
    (
        lambda: gt.solve(GAME, method="sat"),
        "method='sat' needs objective='win'",
        "solve --method sat",
        "--method sat needs --objective win",
    ),
    (
        lambda: gt.rank(GAME, lookahead=3),
        "lookahead must be",
        "rank --lookahead 3",
        "--lookahead must be",
    ),
    (lambda: gt.rank(GAME, top=0), "top must be", "rank --top 0", "--top must be"),
    (lambda: gt.openers(GAME, size=0), "size must be", "openers --size 0", "--size must be"),
    (lambda: gt.Assistant(GAME).hint(0), "top must be", "hint --top 0", "--top must be"),
    (lambda: gt.load(length=11), "length must be", "hint --length 11", "--length must be"),
    (lambda: gt.load(max_guesses=0), "max_guesses", "hint --max-guesses 0", "--max-guesses"),
]


@pytest.mark.parametrize(
    ("call", "argument", "command", "flag"), MISTAKES, ids=[each[2] for each in MISTAKES]
)
def test_the_same_mistake_names_a_flag_or_an_argument(cli, call, argument, command, flag):
    run = cli(*command.split(), "--game", "nerdle-micro")
    assert run.status == 2 and flag in run.err
    with pytest.raises(gt.OptionError, match=argument) as raised:  # after the command, on purpose
        call()
    assert "--" not in str(raised.value)
