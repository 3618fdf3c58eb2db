"""The groups that fixed guesses make."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from guesstree.analysis.checks import check_top, separate
from guesstree.analysis.keys import classes, row_keys
from guesstree.games.game import Game, check_one_board, no_answer_fits, setting
from guesstree.games.position import Position
from guesstree.kernels.simd import LANES
from guesstree.rules.reading import RowLike
from guesstree.runtime.charts import MOST_BARS, Bar, Chart, check_chart
from guesstree.runtime.errors import OptionError, TooLargeError
from guesstree.runtime.files import PathLike
from guesstree.search.greedy.measures import DECIMALS
from guesstree.search.table import word_codes


@dataclass(frozen=True)
class Group:
    """`colours` holds those of each guess in turn, parted by spaces."""

    colours: str
    size: int
    words: tuple[str, ...]


@dataclass(frozen=True)
class Split:
    """`ambiguous` counts the answers that share their group; `expected` is their mean group."""

    guesses: tuple[str, ...]
    answers: int
    groups: int
    worst: int
    entropy: float
    expected: float
    ambiguous: int
    largest: tuple[Group, ...]


def split(
    game: Game,
    guesses: str | Iterable[str],
    *,
    after: str | Iterable[RowLike] = (),
    top: int | None = 10,
    plot: PathLike | None = None,
) -> Split:
    """How the guesses, all played whatever their colours, split the candidates of the rows `after`.

    `largest` holds the `top` groups, or all of them for None. Every candidate is counted.
    `plot` names a file for a chart of them.
    """
    check_one_board(game)
    check_top(top)
    check_chart(plot)
    played = tuple(game.word(word, listed=not game.is_equations) for word in separate(guesses))
    if not played:
        raise OptionError("split needs at least one guess")
    if len(played) > LANES:
        raise TooLargeError(f"split takes up to {LANES} guesses, not {len(played):,}")
    position = Position.of(game, game.rows(after, listed=False))
    if not (candidates := position.words):
        raise no_answer_fits(position.rows)
    order, starts, sizes = classes(row_keys(word_codes(position, played), len(position)))

    def group(start: int, size: int) -> Group:
        words = tuple(candidates[number] for number in order[start : start + size].tolist())
        return Group(" ".join(game.row(guess, words[0]).colours for guess in played), size, words)

    shares = sizes / len(candidates)
    result = Split(
        guesses=played,
        answers=len(candidates),
        groups=len(sizes),
        worst=int(sizes[0]),
        entropy=round(float(shares @ np.log2(1 / shares)), DECIMALS),
        expected=round(float(shares @ sizes), DECIMALS),
        ambiguous=int(sizes[sizes > 1].sum()),
        largest=tuple(map(group, starts[:top].tolist(), sizes[:top].tolist())),
    )
    if plot is not None:
        _chart(position, result).save(plot)
    return result


def _chart(position: Position, result: Split) -> Chart:
    bars = [
        Bar(" ".join(result.guesses), group.size, f"{group.size:,}", tiles=group.colours)
        for group in result.largest[:MOST_BARS]
    ]
    shown = f"The largest {len(bars)} of " * (len(bars) < result.groups)
    summary = f"{shown}{result.groups:,} groups, from {result.answers:,} answers."
    summary += f" Entropy {result.entropy:.3f} bits."
    title, game = f"What {' '.join(result.guesses)} leaves", position.game
    return Chart(
        title, setting(game, position.rows), summary, "answers left", bars, game.is_equations
    )
