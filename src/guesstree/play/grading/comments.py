"""What a review says of one turn, beyond its figures."""

from collections.abc import Iterator

import numpy as np

from guesstree.play.analyst import Analyst
from guesstree.play.grading.judge import Judge, Ruling
from guesstree.play.notes import FAIR, note
from guesstree.play.state import Rows, State
from guesstree.rules.colours import BLACK, GREEN
from guesstree.rules.modes import broken_rule
from guesstree.runtime.budget import Budget
from guesstree.runtime.notes import Note

NOTABLE_LUCK, NOTABLE_RISK = 0.25, 0.005
FEW = 50  # likely candidates; among more, one word's chance to win hardly changes its loss


def choice(analyst: Analyst, state: State, guess: str, ruling: Ruling, news: bool) -> Note:
    """How good the guess was. `news`: its colours ruled something out, or solved a board."""
    best, own, most = ruling.best, ruling.own, ruling.most
    kind = {"familiar": analyst.common, "proved": ruling.certainty == "proved"}
    if ruling.refusals:
        return note("refused", best=best, **kind)
    if best == guess:
        alone = most.guesses == 1 and len(analyst.positions(state)[0]) <= 1
        return note("last-candidate") if alone else note("best", **kind)
    if own.lose == 1 > most.lose:
        return note("defeat", best=best, chance=1 - most.lose)
    if ruling.gave_up:
        return note("gave-up", best=best, risk=ruling.risk)
    if not ruling.loss:
        return note("as-good", best=best, **kind)
    if ruling.risk >= NOTABLE_RISK:
        return note("risky", best=best, chance=1 - own.lose, most=1 - most.lose)
    if not news and ruling.loss > 0.9:
        return note("nothing-new", best=best, **kind)
    return note("shortfall", best=best, loss=ruling.loss)


def past_answer(
    judge: Judge, state: State, guess: str, loss: float, budget: Budget
) -> Iterator[Note]:
    """If most of the loss would go, were the guess as likely as the likely candidates."""
    analyst, [position, *others] = judge.analyst, judge.analyst.positions(state)
    if not (judge.history and analyst.weights is not None and loss >= FAIR and not others):
        return
    likely = position.candidates[analyst.likely[position.candidates]]
    day = judge.history.last_day_of(guess)
    if day and 0 < len(likely) <= FEW and guess in position.words:
        unused = analyst.weights.copy()
        unused[analyst.game.index.number(guess)] = np.median(unused[likely])
        if Judge(analyst.twin(unused, analyst.common)).rule(state, guess, budget).loss <= loss / 2:
            yield note("past-answer", guess=guess, day=day)


def fortune(analyst: Analyst, before: State, after: State, luck: float) -> Iterator[Note]:
    if after.open:
        yield from [note("lucky" if luck > 0 else "unlucky")] * (abs(luck) >= NOTABLE_LUCK)
        return
    chance = _chance_to_win(analyst, before, after.clues[-1].guess)
    yield from [note("won-by-chance", chance=chance)] * (0 < chance < 1 - 1e-9)


def faults(analyst: Analyst, state: State, guess: str, ruling: Ruling) -> Iterator[Note]:
    """The rules that the guess broke, any sure win that it gave up, and any clue that it ignored.

    Even the best guess may play a letter that is known to be absent, for the sake of its other
    letters. So ignoring a clue is a fault only if the best guess is quicker and ignores none.
    """
    yield from ruling.refusals
    if ruling.gave_up:
        yield note("sure-win-given-up")
    [board, *others], mode = state.open, analyst.game.mode
    rows = state.boards[board]
    if ruling.loss and not others and not broken_rule(mode, guess, rows):
        clue = next(_ignored_clues(guess, rows), None)
        excused = any(_ignored_clues(ruling.best, rows))
        if clue and not (excused or _chance_to_win(analyst, state, guess)):
            yield clue


def _chance_to_win(analyst: Analyst, state: State, guess: str) -> float:
    """On the last open board; 0 if there are more."""
    [position, *others], index = analyst.positions(state), analyst.game.index
    wins = index.classes[position.candidates] == index.class_of(guess)
    return 0.0 if others else float(position.chances[wins].sum())


def _ignored_clues(guess: str, rows: Rows) -> Iterator[Note]:
    """After crane:BBYBB, crony ignores that there is no c. Sloth, with no a, ignores nothing."""
    for earlier, colours in rows:
        tiles = list(zip(earlier, colours, strict=True))
        shown = {letter for letter, colour in tiles if colour != BLACK}
        for place, (letter, colour) in enumerate(tiles):
            if letter in guess and letter not in shown:
                yield note("absent-letter", earlier=earlier, letter=letter)
            elif colour != GREEN and guess[place] == letter:
                yield note("wrong-place", earlier=earlier, letter=letter, place=place + 1)
