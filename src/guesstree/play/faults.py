"""What can be wrong with a guess, beyond the guesses that it gives away."""

from collections.abc import Iterable, Iterator

from guesstree.games.position import Position
from guesstree.play.advice.book import look_up
from guesstree.play.advice.contest import WORK, Contest
from guesstree.rules.colours import BLACK, GREEN, Row, fits
from guesstree.rules.modes import broken_rule
from guesstree.runtime.budget import Budget, Stopped
from guesstree.runtime.limits import Limits


def faults(position: Position, guess: str, loss: float, limits: Limits) -> Iterator[str]:
    """Probing with a word that cannot win is often best, so that is a fault only at a loss."""
    game, rows = position.game, position.rows
    if not game.is_guess(guess) and not game.is_equations:
        yield f"rule broken: {guess} is not in the guess list"
    if rule := broken_rule(game.mode, guess, rows):
        yield f"rule broken: {rule}"
    if _gives_up_sure_win(position.unweighted(), guess, limits):
        yield "sure win given up"
    if loss and not rule and (clue := ignored_clue(guess, rows)):
        yield f"clue ignored: {clue}"


def ignored_clue(guess: str, rows: Iterable[Row]) -> str | None:
    """What the rows had shown that rules out `guess` as the answer."""
    return next((_clue(guess, row) for row in rows if not fits(guess, row)), None)


def _clue(guess: str, row: Row) -> str:
    tiles = list(enumerate(zip(row.guess, row.colours, strict=True)))
    shown = [letter for _, (letter, colour) in tiles if colour != BLACK]
    for place, (letter, colour) in tiles:
        if colour == GREEN and guess[place] != letter:
            return f"{row.guess} showed {letter} in place {place + 1}"
    for place, (letter, colour) in tiles:
        held, known = guess.count(letter), shown.count(letter)
        if held < known:
            return f"{row.guess} showed that the answer holds {letter}{_times(known, '')}"
        if held > known and colour == BLACK:
            only = f"{letter} only{_times(known, ' once')}" if known else f"no {letter}"
            return f"{row.guess} showed that the answer holds {only}"
        if colour != GREEN and guess[place] == letter:
            return f"{row.guess} showed that {letter} is not in place {place + 1}"
    return f"no word gives {row}"


def _times(count: int, once: str) -> str:
    return f" {count} times" if count > 1 else once


def _gives_up_sure_win(position: Position, guess: str, limits: Limits) -> bool:
    """True only if a sure win was found before the guess, and proved impossible after it."""
    if not position.limited or len(position) < position.left:  # trying each in turn still wins
        return False
    contest = Contest(position, limits)

    def given_up(budget: Budget) -> bool:
        if contest.sure_guess(guess, budget):
            return False
        book = look_up(position)
        return not book.prospects[0].risky if book else bool(contest.sure_guess(None, budget))

    try:
        return contest.possible and limits.spend(given_up, WORK)
    except Stopped:
        return False
