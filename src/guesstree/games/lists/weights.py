"""The weights beside a list's words: which column holds them, and how its numbers are written."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from guesstree.games.lists.entries import NUMBER, WEIGHT_HEADING, Entry
from guesstree.runtime.errors import FileError
from guesstree.runtime.tables import Heading, most

RANK_HEADING = re.compile(
    r"(?i)ran[kg]|position|(?<![a-z])(pos|place|order|index|idx|id|no|nr|row|line)\W*$|^#$"
)
FEWEST_IN_STEP, FEWEST_RANKS = 3, 10  # numbers, from which their order is no accident


def weights_of(
    entries: Sequence[Entry], whole: Sequence[Entry], source: str, semicolons: bool
) -> list[float]:
    """The weights of some entries of a `whole` file. With `semicolons`, commas may be decimal."""
    columns, ranks = number_columns(whole)
    if ranks and not columns:
        advice = "give counts or frequencies or, if greater means likelier, put 'weight' above them"
        raise FileError(f"{source}: its numbers are ranks, and ranks are not weights; {advice}")
    written = [_written(entry, columns, ranks, source) for entry in entries]
    decimal = _decimal_mark(list(zip(entries, written, strict=True)), source, semicolons)
    weights = [_number(text, decimal) for text in written]
    for entry, text, weight in zip(entries, written, weights, strict=True):
        if not 0 <= weight < math.inf:
            raise entry.error(source, f"has the weight {text!r}, which is not a number, 0 or more")
    return weights


def number_columns(entries: Sequence[Entry]) -> tuple[list[Heading], list[Heading]]:
    """The columns that may hold weights, and those that only rank or number the words."""
    named, unnamed, ranks = list[Heading](), list[Heading](), list[Heading]()
    for heading in dict.fromkeys(heading for entry in entries for heading in entry.beside):
        cells = [str(entry.beside.get(heading, "")) for entry in entries]
        name = heading if isinstance(heading, str) else ""
        if WEIGHT_HEADING.search(name) and not RANK_HEADING.search(name):
            named.append(heading)
        elif most(cells, NUMBER.fullmatch):
            (ranks if RANK_HEADING.search(name) or _are_ranks(cells) else unnamed).append(heading)
    return named or unnamed, ranks


def _are_ranks(cells: list[str]) -> bool:
    """Whether whole numbers go 7, 8, 9; or are many, and only rise or are 1, 2, 3 shuffled."""
    digits = [cell.removesuffix(".") for cell in cells]
    if len(cells) < FEWEST_IN_STEP or not all(x.isdecimal() and len(x) < 9 for x in digits):
        return False
    numbers = list(map(int, digits))
    rising = numbers == sorted(set(numbers))
    unbroken = max(numbers) - min(numbers) + 1 == len(set(numbers)) == len(numbers)
    if len(numbers) < FEWEST_RANKS:
        return rising and unbroken
    return rising or (unbroken and min(numbers) <= 1)


def _written(entry: Entry, columns: list[Heading], ranks: list[Heading], source: str) -> Any:
    # A decimal comma in a file of commas spills a weight into a cell that has no heading.
    spilt = [at for at, x in entry.beside.items() if type(at) is int and NUMBER.fullmatch(str(x))]
    found = [entry.beside[at] for at in {*columns, *spilt} - {*ranks} if at in entry.beside]
    if len(found) > 1:
        advice = "put 'weight' above one column, and use semicolons with decimal commas"
        raise entry.error(source, f"has several numbers; {advice}")
    if found in ([], [""]):
        raise entry.error(source, "has no weight")
    return found[0]


def _decimal_mark(written: list[tuple[Entry, str | float]], source: str, semicolons: bool) -> str:
    """Whether a column's fractions follow a point or a comma. `1,234` alone does not tell."""
    texts = [(entry, text.rstrip("% ")) for entry, text in written if isinstance(text, str)]
    doubtful = []
    for entry, text in texts:
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
            doubtful.append((entry, text))
        elif marks := re.findall("[.,]", text):
            repeated = marks.count(marks[-1]) > 1  # as only a thousands mark can be
            return {".": ",", ",": "."}[marks[-1]] if repeated else marks[-1]
    marks = [text[-4] for _, text in doubtful]
    if len(marks) == len(texts) and len(set(marks)) == 1:
        return marks[0]  # either reading gives the same proportions
    if "," in marks or (marks and semicolons):
        entry, text = doubtful[0]
        whole = text[:-4] + text[-3:]
        raise FileError(f"{source}, {entry.place}: {text} is ambiguous; write {whole} or {text}0")
    return "."


def _number(text: str | float, decimal: str) -> float:
    """NaN if it is not one."""
    with suppress(ValueError, TypeError, OverflowError):
        if not isinstance(text, str):
            return float(text)
        plain = re.sub(rf"(?<=\d)(?!\{decimal})[.,'’\s](?=\d{{3}}(\D|$))", "", text)  # thousands
        if ("," if decimal == "." else ".") not in plain:
            return float(plain.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
    return math.nan
