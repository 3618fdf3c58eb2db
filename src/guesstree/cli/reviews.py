"""How a review is shown."""

from typing import TYPE_CHECKING

from rich.text import Text

from guesstree.cli import output
from guesstree.cli.rows import show_rows, tiles
from guesstree.play.notes import percent

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.play.results import Review, Turn

CERTAINTY = {"proved": "", "reachable": "not proved", "estimate": "estimate"}


def show_review(game: "Game", review: "Review") -> None:
    turns, several = review.turns, isinstance(review.answer, tuple)
    if several:
        show_rows(game, [(turn.guess, turn.colours) for turn in turns])
    columns: dict[str, list[object]] = {" ": [_row(game, turn) for turn in turns]}
    for name in ("before", "after", "best", "skill", "loss"):
        columns[name] = [getattr(turn, name) for turn in turns]
    if any(turn.risk >= 0.0005 for turn in turns):  # else too small to show
        columns["risk"] = [percent(turn.risk) for turn in turns]
    columns["luck"] = [f"{turn.luck:+z.3f}" for turn in turns]
    columns[""] = [CERTAINTY[turn.certainty] for turn in turns]
    output.table(list(columns), zip(*columns.values(), strict=True))
    output.say()
    for number, turn in enumerate(turns, 1):
        _show_comment(number, turn)
    output.say()
    _show_summary(review)


def _row(game: "Game", turn: "Turn") -> str | Text:
    alone = isinstance(turn.colours, str) and turn.colours
    return tiles(game, turn.guess, alone) if alone else turn.guess


def _show_comment(number: int, turn: "Turn") -> None:
    label = f"{number}. {turn.guess}:"
    output.say(Text(label, "bold red" if turn.fault else "bold"), turn.comment)
    if turn.fault:
        output.say(Text(f"   Fault: {turn.fault}.", "red"))
    if turn.words_left:
        rest = turn.after - len(turn.words_left)
        unlikely = f", and {rest:,} unlikely" * bool(rest)
        output.say(f"   Left: {', '.join(turn.words_left)}{unlikely}.")


def _show_summary(review: "Review") -> None:
    used = output.counted(len(review.turns), "guess")
    ending = f"{review.outcome.title()} {'in' if review.outcome == 'won' else 'after'} {used}."
    output.say(Text(ending, "bold"), *_answers(review.answer))
    if review.best_play:
        output.say(f"Best play: {', '.join(review.best_play)}.")
    loss, luck = (sum(getattr(turn, name) for turn in review.turns) for name in ("loss", "luck"))
    expected = f"{'about ' * review.sampled}{review.expected:.3f}"
    output.say(f"Best play expects {expected}; loss {loss:.3f}, luck {luck:+z.3f}.")


def _answers(answer: str | tuple[str | None, ...] | None) -> list[str]:
    if isinstance(answer, tuple):
        return [f"The answers are {', '.join(x or '?' for x in answer)}."] * any(answer)
    return [f"The answer is {answer}."] * bool(answer)
