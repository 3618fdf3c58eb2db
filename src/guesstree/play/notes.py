"""Notes are data: a code with fields. Here are all those of play, in the command line's words.

The page has words of its own for each. A note about one of several boards has a field `board`.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from guesstree.rules.modes import Breach
from guesstree.runtime.notes import Note

if TYPE_CHECKING:
    from guesstree.games.history.days import History

FAIR, WEAK, SLIGHT = 0.05, 0.2, 0.005  # bounds on a loss, in guesses


def note(code: str, board: int | None = None, **fields: Any) -> Note:
    words = SENTENCES[code]
    text = words.format_map(fields) if isinstance(words, str) else words(**fields)
    if board is None:
        return Note(code, fields, text)
    return Note(code, fields | {"board": board}, f"board {board}: {text}")


def history_note(history: "History") -> Note:
    return note("history", days=history.days, last=str(history.last), missing=history.missing)


def reason(notes: Sequence[Note]) -> str:
    """Why a guess is good, in one sentence."""
    merits = " and ".join(each.text for each in notes if "rival" not in each.fields)
    safety = [each.text for each in notes if "rival" in each.fields]
    return "; ".join([f"{notes[0].fields['guess']} {merits}", *safety])


def percent(chance: float) -> str:
    """Never 0% or 100% unless that is so."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 - 1e-12 else f"{chance:.1%}".replace(".0%", "%")


def named_boards(numbers: Sequence[int], joint: str = "and") -> str:
    """As in `board 2`, `board 1 or 2` and `boards 1, 2 and 4`."""
    *most, last = map(str, numbers)
    plural = "s" * (joint == "and")
    return f"board{plural} {', '.join(most)} {joint} {last}" if most else f"board {last}"


def _noun(likely: bool) -> str:
    return "likely candidate" if likely else "candidate"


def _best(familiar: bool, proved: bool) -> str:
    return f"best{' familiar' * familiar} guess{' found' * (not proved)}"


def _wins(guess: str, likely: bool, count: int, reordered: bool) -> str:
    if count > 1:
        return f"wins against every {_noun(likely)}"
    return f"is the only {_noun(likely)}" + ", reordered" * reordered


def _shortfall(best: str, loss: float) -> str:
    if loss < SLIGHT:
        return f"All but as good as {best}"
    saving = f"{best} saves {loss:.2f} guesses on average"
    if loss < WEAK:
        return f"A {'good' if loss < FAIR else 'fair'} guess, though {saving}"
    return f"A weak guess: {saving}"


SENTENCES: dict[str, str | Callable[..., str]] = {
    # On a game.
    "history": lambda days, last, missing: (
        f"using the history of {days:,} past answer{'s' * (days != 1)} up to {last}"
        + f", with {missing:,} missing" * bool(missing)
    ),
    "history-unreadable": "not using the past answers, as their file cannot be read",
    "unlisted-guess": "{guess} is not in the guess list; taking it anyway",
    "never-an-answer": "{guess} is true, but never an answer; taking it anyway",
    "illegal-row": lambda row, mode, **breach: f"row {row} breaks {mode} mode: {Breach(**breach)}",
    "win-does-not-fit": "{guess} does not fit {earlier}:{colours}",
    "widened": "no listed answer fits, so the candidates are widened to other allowed guesses",
    "slip": "no word fits these colours; the likeliest slip is {slip}",
    "no-fit": lambda rows: (
        "no word fits these colours, even with one tile changed; check "
        + (f"row {' or '.join(map(str, rows))}" if rows else "the rows, and the game")
    ),
    "won-late": "the game is lost, as its limit is {limit}",
    "no-guess-left": "the game is lost, as no guess is left; carrying on past the limit",
    "too-few-guesses": "too few guesses are left to solve every board; carrying on past the limit",
    "off-strategy": "the strategy has no move here, so the advice is the assistant's own",
    "all-familiar": "every guess of this game counts as familiar",
    "fits-literally": "with --no-commutative, these colours fit {answer}",
    # On a review.
    "last-word": "assuming that the answer is {answer}, the last word",
    "not-reordered": "assuming that the answer is {answer}, not a reordering like {other}",
    "only-candidate": "assuming that the answer is {answer}, the only candidate left",
    "unlisted-answer": "{answer} is not on this game's answer list",
    "familiar-only": "graded against the best play with familiar words",
    "answer-of-day": "the answer on {day} was {answer}",
    "day-of-answer": "graded as the game of {day}, which had this answer",
    "repeat": (
        "graded as a repeat, since this was the answer on {day}; "
        "for that day's game, run guesstree review --date {day}"
    ),
    # What the first suggestion does. A hint's reason is its guess, and then these.
    "wins": _wins,
    "solves": lambda guess, boards, others: (
        f"solves {named_boards(boards)}"
        + f", and tests the other board{'s' * (others > 1)} for free" * bool(others)
    ),
    "could-win": lambda guess, chance: f"could win now ({percent(chance)})",
    "could-solve": lambda guess, chance, boards: (
        f"could solve {named_boards(boards, 'or')} now ({percent(chance)})"
    ),
    "cannot-win": "cannot win, as no guess follows",
    "tests-others": lambda guess, likely: f"tests the other words, as one {_noun(likely)} is left",
    "tells-apart": lambda guess, likely, count: (
        f"tells {'the two' if count == 2 else f'all {count:,}'} {_noun(likely)}s apart"
    ),
    "splits": lambda guess, likely, count, groups, left: (
        f"splits the {count:,} {_noun(likely)}s into {groups:,} groups, "
        f"leaving {left:,.1f} on average"
    ),
    "settles": lambda guess, likely, boards: (
        f"tells the {_noun(likely)}s of {named_boards(boards)} apart"
    ),
    "leaves": lambda guess, likely, left: f"leaves {left:,.1f} {_noun(likely)}s a board on average",
    "keeps-sure-win": "it keeps a sure win, which {rival} may not",
    "shortlist": lambda gap: (
        "only good openers were compared"
        + (f". No strategy can save more than {gap:.2f} guesses a game" if gap else "")
    ),
    # A turn's comment: the choice of guess, and then any remark on its colours.
    "no-colours": "It got no colours, so it told nothing",
    "refused": lambda best, **kind: f"The game would refuse it; the {_best(**kind)} was {best}",
    "defeat": lambda best, chance: f"It could not win in time, where {best} had {percent(chance)}",
    "gave-up": lambda best, risk: (
        f"It gave up a sure win, which {best} would have kept"
        + f", and {percent(risk)} of the chance to win in time" * bool(risk)
    ),
    "risky": lambda best, chance, most: (
        f"Its chance to win in time was {percent(chance)}, where {best} had {percent(most)}"
    ),
    "last-candidate": "The only candidate left",
    "best": lambda **kind: f"The {_best(**kind)}",
    "as-good": lambda best, **kind: f"At least as quick on average as {best}, the {_best(**kind)}",
    "nothing-new": lambda best, **kind: (
        f"It could tell nothing new; the {_best(**kind)} was {best}"
    ),
    "shortfall": _shortfall,
    "past-answer": "{guess} was unlikely, as it had been the answer on {day}",
    "won-by-chance": lambda chance: f"it won, with a chance of {percent(chance)}",
    "lucky": "the colours were lucky",
    "unlucky": "the colours were unlucky",
    "obscure-win": "a sure win needed obscure words, and {safe} would have kept it",
    # A turn's faults.
    "no-word": "rule broken: {cause}",
    "not-in-list": "rule broken: {guess} is not in the guess list",
    "mode-broken": lambda mode, **breach: f"rule broken: {Breach(**breach)}",
    "sure-win-given-up": "sure win given up",
    "absent-letter": "clue ignored: {earlier} showed that the answer holds no {letter}",
    "wrong-place": "clue ignored: {earlier} showed that {letter} is not in place {place}",
}
RULES_BROKEN = ("no-word", "not-in-list", "mode-broken")
