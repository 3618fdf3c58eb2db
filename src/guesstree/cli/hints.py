"""How a hint is shown."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from guesstree.cli import output
from guesstree.play.notes import named_boards, percent

if TYPE_CHECKING:
    from guesstree.play.results import Board, Candidate, Hint, Suggestion

CANDIDATES_SHOWN, SHOWN_A_BOARD = 12, 4  # on one board; on each of several, which takes one line
GLUE = "\N{NO-BREAK SPACE}"
CHOSEN_BY = {"strategy": "the strategy's move", "greedy": "greedy advice", "start": "your opener"}


def show_slips(hint: "Hint") -> None:
    """A few slips for each board. Where no word fits, a note has named the first."""
    unfit = [slip for board in hint.boards if not board.remaining for slip in board.slips[1:4]]
    doubts = [slip for board in hint.boards if board.remaining for slip in board.slips[:3]]
    for heading, slips in (("Other possible slips:", unfit), ("Or was a tile mistyped?", doubts)):
        for line in [heading] * bool(slips) + [f"  {slip}" for slip in slips]:
            output.note(line)


def show_hint(hint: "Hint") -> None:
    if hint.status == "solved":
        _show_solved(hint)
    if not hint.suggestions:
        return
    output.say(Text(f"{_count(hint)},", "bold"), f"{output.counted(hint.left, 'guess')} left:")
    if hint.rows or len(hint.boards) == 1:
        show_candidates(hint, CANDIDATES_SHOWN if len(hint.boards) == 1 else SHOWN_A_BOARD)
    else:
        output.say(f"Each has {output.counted(hint.remaining, 'candidate')}.")
    output.say()
    _show_suggestions(hint)
    output.say()
    for line in _explanations(hint):
        output.say(line)
    output.say("Play", Text(hint.suggestions[0].guess, "bold"), f"({_standing(hint)}).")


def show_candidates(hint: "Hint", most: int | None = None) -> None:
    if len(hint.boards) == 1:
        return output.say(_chances(hint.candidates[:most], hint.remaining))
    for number, board in enumerate(hint.boards, 1):
        output.say(Text(f"Board {number}:", "bold"), _holding(board, most))


def _holding(board: "Board", most: int | None) -> str:
    if board.solved:
        return f"{' or '.join(x.word for x in board.candidates)}, solved in row {board.solved_in}"
    words = _chances(board.candidates[:most], board.remaining)
    if most is None:  # all of them, on lines of their own
        return f"{output.counted(board.remaining, 'candidate')}\n{words}"
    return board.candidates[0].word if board.remaining == 1 else words


def _chances(candidates: Sequence["Candidate"], remaining: int) -> str:
    """Each word with its chance, in lines that fit a terminal and part no word from its chance."""
    shown = ", ".join(f"{each.word}{GLUE}{percent(each.probability)}" for each in candidates)
    if rest := remaining - len(candidates):
        shown += f" and{GLUE}{rest:,}{GLUE}more"
    if (terminal := output.console()).is_terminal:
        shown = textwrap.fill(shown, terminal.width, break_long_words=False, break_on_hyphens=False)
    return shown.replace(GLUE, " ")


def _show_solved(hint: "Hint") -> None:
    boards, answers = len(hint.boards), [each.word for each in hint.candidates]
    every = "" if boards == 1 else "both boards " if boards == 2 else f"all {boards} boards "
    output.say(
        Text("Solved", "bold green"), f"{every}in {output.counted(len(hint.rows), 'guess')}."
    )
    if boards == 1 and answers != [hint.rows[-1].guess]:  # a reordering has won
        output.say(f"The answer is {' or '.join(answers)}.")


def _count(hint: "Hint") -> str:
    if len(hint.boards) > 1:
        return f"{output.counted(sum(not x.solved for x in hint.boards), 'board')} to solve"
    count = output.counted(hint.remaining, "candidate")
    unlikely = hint.remaining - hint.likely
    return f"{count} ({hint.likely:,} likely, {unlikely:,} unlikely)" if unlikely else count


def _show_suggestions(hint: "Hint") -> None:
    each, alone = hint.suggestions, len(hint.boards) == 1
    columns: dict[str, list[object]] = {"guess": [x.guess for x in each]}
    if hint.source != "greedy":  # it works out no values
        columns["expected"] = [x.expected_guesses for x in each]
    if any(not x.risky and (x.win_probability or 1) < 0.9995 for x in each):  # else marks say all
        columns["in time"] = [_in_time(x) for x in each]
    if alone:
        columns["worst"] = [x.worst for x in each]
        if 0 < hint.likely < hint.remaining:
            columns["worst likely"] = [x.worst_likely for x in each]
        columns["entropy"] = [x.entropy for x in each]
    columns[""] = [Text(", ").join(_marks(x, hint)) for x in each]
    output.table(list(columns), zip(*columns.values(), strict=True))


def _in_time(suggestion: "Suggestion") -> str:
    """An estimate without a loss is not a sure win."""
    chance = suggestion.win_probability or 0
    return "~" * (chance == 1 and suggestion.risky is None) + percent(chance)


def _marks(suggestion: "Suggestion", hint: "Hint") -> Iterator[Text]:
    chance, solves = percent(suggestion.probability), suggestion.solves
    if solves and len(hint.boards) == 1:
        yield Text(f"could win now ({chance})", "green")
    elif suggestion.probability == 1:
        yield Text("solves a board", "green")
    elif solves:
        boards = named_boards(solves, "or") if len(solves) < 3 else "a board"
        yield Text(f"could solve {boards} ({chance})", "green")
    if suggestion.win_probability == 0 and hint.left:
        yield Text("cannot win in time", "red")
    elif suggestion.risky and hint.left:
        yield Text(f"may lose (wins {percent(suggestion.win_probability or 0)})", "red")


def _standing(hint: "Hint") -> str:
    among, first = " among familiar words" * hint.common, hint.suggestions[0]
    estimate = "; the figures are estimates" * (first.certainty == "estimate")
    if hint.exact:
        return f"optimal{among}"
    if hint.source in CHOSEN_BY:
        return CHOSEN_BY[hint.source] + among * (hint.source == "greedy") + estimate
    if first.probability == 1:
        return f"it has to be played{estimate}"
    longer = "; --time-limit searches longer" * (hint.source == "search" and not hint.caveat)
    return f"the best found{among}, not proved{estimate or longer}"


def _explanations(hint: "Hint") -> Iterator[str]:
    yield f"{hint.reason}."
    if familiar := hint.familiar:
        yield f"The best familiar guess: {', '.join(_price(familiar, hint.suggestions[0]))}."
    if hint.safe:
        yield f"Familiar words may lose here. With obscure ones, {hint.safe.guess} is sure to win."
    if hint.caveat:
        yield f"Why no proof: {hint.caveat}."


def _price(other: "Suggestion", best: "Suggestion") -> Iterator[str]:
    yield other.guess
    if other.cost and best.cost:
        yield f"{other.cost - best.cost:+z.3f}"
    if other.risky and not best.risky:
        yield "but it may lose"
