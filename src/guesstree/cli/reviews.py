"""How a review is shown."""

from typing import TYPE_CHECKING

from rich.text import Text

from guesstree.cli import output

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.play.results import Review, Turn


def show_review(game: "Game", review: "Review") -> None:
    headings = ("", "before", "after", "best", "skill", "loss", "luck", "")
    output.table(headings, (_cells(game, turn) for turn in review.turns))
    output.say()
    for number, turn in enumerate(review.turns, 1):
        _show_comment(number, turn)
    output.say()
    _show_summary(review)


def _cells(game: "Game", turn: "Turn") -> tuple[object, ...]:
    return (
        output.tiles(turn.guess, turn.colours, purple=game.is_equations)
        if turn.colours
        else turn.guess,
        *(turn.before, turn.after, turn.best, turn.skill, turn.loss, f"{turn.luck:+.3f}"),
        "" if turn.exact else "not proved",
    )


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
    output.say(Text(ending, "bold"), *[f"The answer is {review.answer}."] * bool(review.answer))
    if review.best_play:
        output.say(f"Best play: {', '.join(review.best_play)}.")
    loss, luck = (sum(getattr(turn, name) for turn in review.turns) for name in ("loss", "luck"))
    caveat = " (only an estimate, which may be far off)" * review.sampled
    output.say(
        f"Best play expects {review.expected:.3f}{caveat}; loss {loss:.3f}, luck {luck:+.3f}."
    )
