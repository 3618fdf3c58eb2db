"""What can be wrong with a guess, beyond the guesses that it gives away."""

from collections.abc import Iterable, Iterator

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.play.grading.referee import Ruling
from guesstree.rules.colours import BLACK, GREEN, Row
from guesstree.rules.modes import broken_rule

BROKEN = "rule broken"


def faults(position: Position, guess: str, ruling: Ruling) -> Iterator[str]:
    """The rules that the guess broke, any sure win that it gave up, and any clue that it ignored.

    Even the best guess may play a letter that is known to be absent, for the sake of its other
    letters. So ignoring a clue is a fault only if the best guess is quicker and ignores none.
    """
    game, rows, grade = position.game, position.rows, ruling.grade
    if refused := refusal(game, rows, guess):
        yield refused
    if ruling.gave_up:
        yield "sure win given up"
    clue = grade.loss and not broken_rule(game.mode, guess, rows) and ignored_clue(guess, rows)
    if clue and not ignored_clue(grade.best, rows):
        yield f"clue ignored: {clue}"


def refusal(game: Game, rows: Iterable[Row], word: str) -> str | None:
    """Why the real game would not take this word, if it would not."""
    known = game.is_guess(word) or game.is_equations
    unknown = None if known else f"{word} is not in the guess list"
    rules = unknown, broken_rule(game.mode, word, rows)
    return "; ".join(f"{BROKEN}: {rule}" for rule in rules if rule) or None


def ignored_clue(guess: str, rows: Iterable[Row]) -> str | None:
    """The first clue that rules out one of the guess's tiles, in words.

    After crane:BBYBB, crony ignores the clue that there is no c. Sloth ignores none, although it
    leaves out the a.
    """
    return next((clue for row in rows for clue in _clues(guess, row)), None)


def _clues(guess: str, row: Row) -> Iterator[str]:
    tiles = list(zip(row.guess, row.colours, strict=True))
    shown = {letter for letter, colour in tiles if colour != BLACK}
    for place, (letter, colour) in enumerate(tiles):
        if letter in guess and letter not in shown:
            yield f"{row.guess} showed that the answer holds no {letter}"
        elif colour != GREEN and guess[place] == letter:
            yield f"{row.guess} showed that {letter} is not in place {place + 1}"
