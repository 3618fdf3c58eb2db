"""A turn in one sentence."""

from guesstree.games.familiar import is_familiar
from guesstree.games.position import Position
from guesstree.play.advice.common import can_advise
from guesstree.play.grading.referee import Ruling
from guesstree.play.wording import percent
from guesstree.rules.modes import broken_rule

SLIGHT, FAIR, WEAK = 0.005, 0.05, 0.2  # bounds on the loss, in guesses
NOTABLE_LUCK = 0.25


def comment(before: Position, after: Position, ruling: Ruling, luck: float, common: bool) -> str:
    parts = [_choice(before, after, ruling, common), _fortune(before, after, luck)]
    if ruling.safe and not ruling.gave_up:
        parts.append(f"a sure win needed obscure words, and {ruling.safe} would have kept it")
    return "; ".join(filter(None, parts)) + "."


def _choice(before: Position, after: Position, ruling: Ruling, common: bool) -> str:
    row, grade, game = after.rows[-1], ruling.grade, before.game
    familiar = common and is_familiar(game, grade.best)
    best = f"best{' familiar' * familiar} guess{' found' * (not grade.exact)}"
    if ruling.gave_up:
        return f"It gave up a sure win, which {ruling.safe} would have kept"
    if broken_rule(game.mode, row.guess, before.rows):
        return f"{game.mode.title()} mode does not allow it; the {best} was {grade.best}"
    if ruling.chances:
        own, most = map(percent, ruling.chances)
        return f"Its chance to win in time was {own}, where {grade.best} had {most}"
    if row.won and len(before) <= 1:
        return "The only candidate left"
    if grade.best == row.guess:
        praise = f"The {best}" if grade.exact else f"As good as the {best}"
        return f"{praise} on average" if ruling.safe else praise
    if not grade.loss:
        surer = can_advise(before, row.guess, common)
        why = "which was the surer choice" if surer else f"the {best}"
        return f"At least as quick on average as {grade.best}, {why}"
    if len(after) == len(before) and not row.won:
        return f"It could tell nothing new; the {best} was {grade.best}"
    return _shortfall(grade.best, grade.loss)


def _shortfall(best: str, loss: float) -> str:
    if loss < SLIGHT:
        return f"All but as good as {best}"
    saving = f"{best} saves {loss:.2f} guesses on average"
    if loss < WEAK:
        return f"A {'good' if loss < FAIR else 'fair'} guess, though {saving}"
    return f"A weak guess: {saving}"


def _fortune(before: Position, after: Position, luck: float) -> str | None:
    if after.rows[-1].won:
        won = before.chances_to_win(after.candidates[:1]).sum()
        return f"it won, with a chance of {percent(won)}" if 0 < won < 1 - 1e-9 else None
    if abs(luck) < NOTABLE_LUCK:
        return None
    return f"the colours were {'lucky' if luck > 0 else 'unlucky'}"
