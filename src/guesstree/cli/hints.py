"""How a hint is shown."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from guesstree.cli import output
from guesstree.play.wording import percent

if TYPE_CHECKING:
    from guesstree.play.boards.results import BoardsSuggestion
    from guesstree.play.results import Candidate, Hint, Slip, Suggestion

CANDIDATES_SHOWN = 12
GLUE = "\N{NO-BREAK SPACE}"
CHOSEN_BY = {"strategy": "the strategy's move", "greedy": "greedy advice"}


def show_slips(hint: "Hint") -> None:
    """Other slips than the one that a note has named."""
    list_slips([hint.slips], fits=hint.status != "no-fit")


def list_slips(doubts: Sequence[Sequence["Slip"]], fits: bool) -> None:
    """A few slips for each doubt. Unless some word `fits`, a note has named the first of each."""
    if slips := [slip for each in doubts for slip in (each[:3] if fits else each[1:4])]:
        output.note("Or was a tile mistyped?" if fits else "Other possible slips:")
    for slip in slips:
        output.note(f"  {slip}")


def show_hint(hint: "Hint") -> None:
    if hint.status == "solved":
        output.say(Text("Solved", "bold green"), f"in {output.counted(len(hint.rows), 'guess')}.")
        if (answers := [each.word for each in hint.candidates]) != [hint.rows[-1].guess]:
            output.say(f"The answer is {' or '.join(answers)}.")  # a reordering has won
    if not hint.suggestions:
        return
    output.say(Text(f"{_count(hint)},", "bold"), f"{output.counted(hint.left, 'guess')} left:")
    output.say(chances(hint.candidates[:CANDIDATES_SHOWN], hint.remaining))
    output.say()
    _show_suggestions(hint)
    output.say()
    for line in _explanations(hint):
        output.say(line)
    output.say("Play", Text(hint.suggestions[0].guess, "bold"), f"({_standing(hint)}).")


def chances(candidates: Sequence["Candidate"], remaining: int) -> str:
    """Each word with its chance, in lines that fit a terminal and part no word from its chance."""
    shown = ", ".join(f"{each.word}{GLUE}{percent(each.probability)}" for each in candidates)
    if rest := remaining - len(candidates):
        shown += f" and{GLUE}{rest:,}{GLUE}more"
    if (terminal := output.console()).is_terminal:
        shown = textwrap.fill(shown, terminal.width, break_long_words=False, break_on_hyphens=False)
    return shown.replace(GLUE, " ")


def _count(hint: "Hint") -> str:
    count = output.counted(hint.remaining, "candidate")
    unlikely = hint.remaining - hint.likely
    return f"{count} ({hint.likely:,} likely, {unlikely:,} unlikely)" if unlikely else count


def _show_suggestions(hint: "Hint") -> None:
    each = hint.suggestions
    columns: dict[str, list[object]] = {
        "guess": [x.guess for x in each],
        "expected": [x.expected_guesses for x in each],
        "worst": [x.worst for x in each],
        "worst likely": [x.worst_likely for x in each],
        "entropy": [x.entropy for x in each],
        "": [_marks(x, hint.left) for x in each],
    }
    if hint.source == "greedy":  # it works out no expected guesses
        del columns["expected"]
    if hint.likely in (0, hint.remaining):
        del columns["worst likely"]
    output.table(list(columns), zip(*columns.values(), strict=True))


def _marks(suggestion: "Suggestion", left: int) -> Text:
    marks = []
    if suggestion.probability:
        marks.append(Text(f"could win now ({percent(suggestion.probability)})", "green"))
    if suggestion.risky and suggestion.win_probability:
        marks.append(Text(f"may lose (wins {percent(suggestion.win_probability)})", "red"))
    elif suggestion.win_probability == 0 and left:
        marks.append(Text("cannot win in time", "red"))
    return Text(", ").join(marks)


def _standing(hint: "Hint") -> str:
    among = " among familiar words" * hint.common
    if hint.source in CHOSEN_BY:
        return CHOSEN_BY[hint.source] + among
    if hint.source == "start" and not hint.exact:
        return "your opener" + "; its figure is an estimate" * hint.sampled
    if hint.exact:
        return f"optimal{among}"
    if hint.sampled:
        return f"an estimate{among}"
    more = "; --time-limit searches longer" * (hint.source == "search" and not hint.caveat)
    return f"the best found{among}, not proved{more}"


def _explanations(hint: "Hint") -> Iterator[str]:
    yield f"{hint.reason}."
    if hint.familiar:
        yield f"The best familiar guess: {priced(hint.familiar, hint.suggestions[0])}."
    if hint.safe:
        yield f"Familiar words may lose here. With obscure ones, {hint.safe.guess} is sure to win."
    if hint.caveat:
        yield f"Why no proof: {hint.caveat}."


def priced(other: "Suggestion | BoardsSuggestion", best: "Suggestion | BoardsSuggestion") -> str:
    parts = [other.guess]
    if other.expected_guesses and best.expected_guesses:
        parts.append(f"{other.expected_guesses - best.expected_guesses:+.3f}")
    if other.risky and not best.risky:
        parts.append("but it may lose")
    return ", ".join(parts)
