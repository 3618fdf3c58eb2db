"""The colours table: the code of the colours for each answer (row) and guess (column)."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from guesstree.games.game import Game
from guesstree.runtime.limits import check_memory, thread_count

LANES = 64  # as in kernels.simd, which must not be imported before it is needed
ENTRIES_A_JOB = 1 << 22


def code_type(tiles: int) -> type[np.unsignedinteger[Any]]:
    return np.uint8 if 3**tiles <= 256 else np.uint16


def padded(count: int) -> int:
    """The count, rounded up to whole vectors."""
    return -(-count // LANES) * LANES


def table_bytes(game: Game, answers: int, guesses: int) -> int:
    return answers * padded(guesses) * np.dtype(code_type(game.tiles)).itemsize


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    block = np.zeros(size + LANES, np.uint8)
    start = -block.ctypes.data % LANES
    return block[start : start + size].view(dtype).reshape(shape)


def colour_table(
    game: Game,
    answers: Sequence[str],
    guesses: Sequence[str],
    *,
    threads: int | None = None,
    memory: int | str | None = None,
) -> NDArray[Any]:
    """table[a, g] for answers[a] and guesses[g]. The last guess is repeated to a whole vector."""
    what = f"a table of {len(answers):,} answers by {len(guesses):,} guesses"
    check_memory(what, table_bytes(game, len(answers), len(guesses)), memory)
    return encoded_table(game.encode(answers), game.encode(guesses), threads=threads)


def encoded_table(
    answers: NDArray[np.uint16], guesses: NDArray[np.uint16], *, threads: int | None = None
) -> NDArray[Any]:
    """As `colour_table`, for words from `Game.encode`, and without the check of memory."""
    from guesstree.kernels.core.colours import fill_colours

    tiles, width = guesses.shape[1], padded(len(guesses))
    columns = np.pad(guesses, ((0, width - len(guesses)), (0, 0)), mode="edge").T.copy()
    rows = np.array(answers, order="C")
    table = aligned_zeros((len(rows), width), code_type(tiles))
    step = max(ENTRIES_A_JOB // width, 1)

    def fill(first: int) -> None:
        spare, asked = aligned_zeros((2, tiles, LANES), np.uint16)
        fill_colours(rows[first : first + step], columns, spare, asked, table[first : first + step])

    fill(0)  # compile in this thread, where Ctrl-C is heard
    if len(rows) > step:
        with ThreadPoolExecutor(thread_count(threads)) as pool:
            list(pool.map(fill, range(step, len(rows), step)))
    return table
