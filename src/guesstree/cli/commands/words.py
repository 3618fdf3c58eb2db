"""`guesstree words`."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from guesstree.cli import output
from guesstree.cli.listing import All, Top, how_many
from guesstree.cli.options import GameOptions
from guesstree.cli.saved import After, Flag
from guesstree.runtime.errors import NoCandidatesError, OptionError

if TYPE_CHECKING:
    from guesstree.analysis.words import Family, Words

Letters = Annotated[tuple[str, ...], Parameter(metavar="LETTERS", show_default=False)]

LINES_A_WRITE = 10_000


def words(
    *terms: Annotated[str, Parameter(name="PATTERN ROW")],
    has: Letters = (),
    without: Letters = (),
    after: After = (),
    answers_only: Flag = False,
    families: Flag = False,
    top: Top = None,
    every: All = False,
    json: Flag = False,
    game: GameOptions = GameOptions(),
) -> None:
    """Look words up in the guess list, and mark those that are answers.

    Parameters
    ----------
    terms
        A pattern, in quotes, such as `'?ills'` or `'su*'`, and any rows, typed WORD:COLOURS. A dot
        does for ?, and in an equation x means times.
    has
        Letters that a word must hold; ee means two of them.
    without
        Letters that it must not hold.
    after
        A row that it must fit. Repeatable.
    answers_only
        Leave out the words that are not answers.
    families
        List the largest families of these words that differ in one tile.
    top
        Show this many; by default all the words, or 10 families.
    every
        Show them all.
    json
        Print one JSON object.
    """
    from guesstree.analysis import words as lookup
    from guesstree.analysis.checks import check_top

    patterns = [term for term in terms if ":" not in term]
    if len(patterns) > 1:
        raise OptionError(
            f"give one pattern, not {output.listed(patterns, 3)}; put it in quotes, "
            "and type a row as WORD:COLOURS"
        )
    check_top(shown := how_many(top, every, all_by_default=not families))
    loaded = game.load()
    rows = [*(term for term in terms if ":" in term), *after]
    letters = {"has": ",".join(has), "without": ",".join(without)}
    found = lookup.words(loaded, patterns[0] if patterns else None, after=rows, **letters)
    pool = found.answers if answers_only else found.words
    kin = lookup.families(loaded, pool, top=shown) if families else ()
    listed = sorted({word for family in kin for word in family.words}) if families else pool[:shown]
    if listed is not found.words:
        found = lookup.Words(tuple(listed), tuple(filter(loaded.is_answer, listed)))
    if json:
        output.print_json(vars(found) | ({"families": kin} if families else {}))
    if not pool:
        raise NoCandidatesError("no word fits")
    if families and not json:
        _show_families(kin)
    elif not json:
        _show_words(found, len(pool) - len(listed))


def _show_words(found: "Words", left_out: int) -> None:
    """A file gets its marks as comments, so that it reads back as the same list."""
    answers, mark = set(found.answers), "answer" if sys.stdout.isatty() else "# answer"
    for first in range(0, len(found.words), LINES_A_WRITE):
        batch = found.words[first : first + LINES_A_WRITE]
        print("\n".join(f"{word}  {mark}" if word in answers else word for word in batch))
    counts = output.counted(len(found.words), "word"), output.counted(len(answers), "answer")
    rest = f"; --top leaves out {left_out:,} more" if left_out else ""
    output.note(f"{', with '.join(counts)} among them{rest}.")


def _show_families(families: Sequence["Family"]) -> None:
    def members(family: "Family") -> str:
        others = " ".join(word for word in family.words if word not in family.answers)
        return " ".join([*family.answers, *([f"({others})"] if others else [])])

    if families:
        lines = ((kin.pattern, kin.size, len(kin.answers), members(kin)) for kin in families)
        output.table(("family", "words", "answers", "answers (and other guesses)"), lines)
    else:
        output.say("No two of these words differ in just one tile.")
