"""Allocating what the kernels work in."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from guesstree.games.game import Game
from guesstree.kernels.core.workspace import NODE, STATE_SIZE, Workspace
from guesstree.kernels.total.screen import BATCH, DIGITS
from guesstree.kernels.win.cores import CORE, DEEPEST
from guesstree.rules.modes import MODES
from guesstree.search.board import Array, Board
from guesstree.search.table import LANES, aligned_zeros, padded, table_bytes

BUCKET_BYTES = 64
CORE_BYTES = 24 << 20  # for the lost sets that one thread learns
PROCESS_BYTES = 200 << 20  # Python, NumPy and Numba


def bytes_needed(game: Game, answers: int, threads: int) -> int:
    """What a search needs besides its memo, roughly."""
    guesses = len(game.guesses)
    clues = 0 if game.mode == "normal" else game.tiles * len(game.alphabet) * guesses // 4
    a_thread = 800 * answers + 150 * guesses + 300 * 3**game.tiles + CORE_BYTES
    return PROCESS_BYTES + table_bytes(game, answers, guesses) + clues + threads * a_thread


def shared_arrays(board: Board, memo_bytes: int) -> dict[str, Any]:
    """The fields of a workspace that all threads share."""
    buckets = 1 << max(memo_bytes // BUCKET_BYTES, 1).bit_length() - 1
    keys = (len(board.answers) + len(board.everything), 2)
    return {
        "table": board.table,
        "letters": board.letters,
        "as_guess": board.as_guess,
        "placed": board.placed,
        "holding": board.holding,
        "keys": np.random.default_rng(0).integers(1 << 64, size=keys, dtype=np.uint64),
        "families": _families(board.answer_letters),
        "mode": MODES.index(board.game.mode),
        "green": 3**board.game.tiles - 1,
        "memo": aligned_zeros((buckets, BUCKET_BYTES // 8), np.uint64),
    }


def new_workspace(shared: dict[str, Any], levels: int) -> Workspace:
    """One thread's workspace. Pages that a search never touches cost no memory."""
    answers, guesses = shared["table"].shape
    colours = shared["green"] + 1
    groups, blocks = min(answers, colours), guesses // LANES
    cores = min(CORE_BYTES // (100 + (8 * blocks if shared["mode"] else 0)), 64 * answers)

    def zeros(*shape: int, of: DTypeLike = np.int64) -> Array:
        return aligned_zeros(shape, of)

    return Workspace(
        **shared,
        stop=zeros(1),
        state=zeros(STATE_SIZE),
        nodes=zeros(levels, groups, of=NODE),
        words=zeros(levels, answers, of=np.uint32),
        legal=zeros(levels, blocks),
        order=zeros(levels, guesses),
        alive=zeros(levels, blocks),
        risk=zeros(levels, guesses, of=np.float32),
        blame=zeros(levels, answers),
        witness=zeros(answers, of=np.uint32),
        cores=zeros(cores, of=CORE),
        core_words=zeros(16 * cores + answers, of=np.uint32),
        core_legal=zeros(cores, blocks if shared["mode"] else 0),
        first_core=zeros(DEEPEST + 1, answers, of=np.int32),
        codes=zeros(answers, of=np.uint16),
        sizes=zeros(colours, of=np.uint32),
        shown=zeros(colours + 1, of=np.uint16),
        seen=zeros(colours),
        flags=zeros(1, padded(colours), of=np.uint8),
        marks=zeros(guesses),
        packed=zeros(guesses, of=np.uint32),
        found=zeros(guesses + 1, of=np.uint32),
        scores=zeros(guesses),
        tally=zeros(answers + 3),
        tile=zeros(padded(answers), LANES, of=shared["table"].dtype),
        counts=zeros(1, LANES, of=np.uint16),
        batch=zeros(BATCH, of=NODE),
        inside=zeros(answers, LANES, of=np.uint16),
        showing=zeros(colours, LANES, of=np.uint16),
        addends=zeros(groups + 1, LANES, of=np.uint16),
        digits=zeros(2 * DIGITS, LANES, of=np.uint16),
        present=zeros(answers),
        weights=zeros(answers),
        peeling=zeros(LANES + 2, blocks),
        peels=zeros(guesses),
    )


def _families(answers: Array) -> Array:
    """For each choice of one or two free tiles, the first answer that agrees on all the others."""
    count, tiles = answers.shape
    patterns = [*combinations(range(tiles), 1), *combinations(range(tiles), 2 if tiles < 7 else 99)]
    hashes = answers * np.random.default_rng(0).integers(1 << 64, size=tiles, dtype=np.uint64)
    whole = hashes.sum(axis=1)
    families = np.zeros((len(patterns), count), np.uint32)
    for family, free in zip(families, patterns, strict=True):
        fixed = whole - hashes[:, free].sum(axis=1)
        _, first, inverse = np.unique(fixed, return_index=True, return_inverse=True)
        family[:] = first[inverse]
    return families
