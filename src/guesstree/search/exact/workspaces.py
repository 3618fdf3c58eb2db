"""The game as the kernels read it: the fields of a workspace that are worked out, not allocated."""

import hashlib
import math
from functools import cache, lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from guesstree.games.game import MAX_GUESSES, MAX_TILES
from guesstree.games.position import Position
from guesstree.kernels.batches.pool import TRAITS
from guesstree.kernels.boundary.arrays import Array, aligned, padded
from guesstree.kernels.core.classes import NONE
from guesstree.kernels.core.workspace import BUCKET, CLASS, CORE_BYTES, SIZE_STEPS, Workspace
from guesstree.kernels.simd import LANES
from guesstree.rules.colours import code_count
from guesstree.rules.modes import MODES
from guesstree.search.exact.weights import whole_weights
from guesstree.search.table import Table, table_bytes

FIRST_BUCKETS = 1 << 10  # of the memo
PROCESS_BYTES = 100 << 20  # Python, NumPy and the game
# A weighted search stops, as if its budget were spent, where it would need a further queue. Under
# a limit there is one for each level; with none, for the first few only, as queues are large.
FEWEST_LEVELS, MOST_QUEUES = 41, MAX_GUESSES + 10


def bytes_needed(root: Position, threads: int) -> int:
    """What a search needs besides its memo, roughly."""
    game, answers, guesses = root.game, len(root), len(root.legal)
    clues = 0 if game.mode == "normal" else game.tiles * len(game.alphabet) * guesses // 4
    a_thread = 800 * answers + 150 * guesses + 300 * code_count(game.tiles) + CORE_BYTES
    return PROCESS_BYTES + table_bytes(game, answers, guesses) + clues + threads * a_thread


def shared_arrays(table: Table, memo_bytes: int) -> dict[str, Any]:
    """The fields of a workspace that all threads share."""
    game, root = table.game, table.root
    letters = np.ascontiguousarray(game.index.letters[table.guesses])
    placed, holding = _clues(letters, 0 if game.mode == "normal" else len(game.alphabet) + 1)
    keys = _random_bits(len(root) + 2 * placed.shape[-1], 2)
    answers, weights = game.index.letters[root.candidates], whole_weights(root)
    (codes, green), listed = table.narrowest(), root.listed
    return {
        "table": codes,
        "letters": letters,
        "as_guess": table.column_of[root.candidates].astype(np.int64),
        "every_guess": _first_bits(len(letters)),
        "placed": placed,
        "holding": holding,
        "families": _families(answers),
        "traits": traits(answers, answers),
        "weights": weights,
        "stakes": np.array([listed | root.widened, listed, listed & False], np.int64),
        "mode": MODES.index(game.mode),
        "green": green,
        "commutative": game.commutative,
        "classes": _classes(table) if game.commutative else np.zeros(0, CLASS),
        "tightness": _tightness(green + 1),
        "counting": np.arange(codes.shape[1], dtype=np.uint32),
        "alphabet": int(letters.max()) + 1,
        "answer_keys": keys[: len(root)],
        "block_keys": keys[len(root) :].reshape(4, -1),
        **empty_memo(memo_bytes),
    }


def empty_memo(most_bytes: int) -> dict[str, Array]:
    buckets = 1 << max(most_bytes // (8 * BUCKET), 1).bit_length() - 1
    return {
        "memo": aligned(np.zeros, (buckets, BUCKET), np.int64),
        "memo_mask": np.array([min(buckets, FIRST_BUCKETS) - 1], np.int64),
    }


def new_workspace(shared: dict[str, Any], levels: int) -> Workspace:
    """One thread's workspace."""
    return Workspace(
        **shared | {"classes": shared["classes"].copy()},  # they hold scratch too
        levels=levels,
        queues=levels if levels < MOST_QUEUES else FEWEST_LEVELS,
        usual_scores=_usual_scores(shared["green"] + 1),
    )


@cache
def _tightness(colours: int) -> Array:
    """Half as much again for each coloured tile."""
    coloured = (np.arange(colours)[:, None] // 3 ** np.arange(MAX_TILES) % 3 > 0).sum(axis=1)
    return (4 * 1.5**coloured).astype(np.int64)


def _usual_scores(colours: int) -> Array:
    """About the best score of a group, by its size, until a search has measured it."""
    sizes = 2 ** (np.arange(32 * SIZE_STEPS) / SIZE_STEPS)
    return 1 / (1 / sizes + 1 / (7 * colours**0.5))


def traits(words: Array, answers: Array) -> Array:
    """Two bits for each trait of each word: holding a letter, or having it in a certain place.

    The traits are those that part the answers most evenly.
    """
    size = int(answers.max()) + 1
    placed = [np.bincount(tile, minlength=size) for tile in answers.T]
    in_order = np.sort(answers, axis=1).astype(np.int64)
    held = np.bincount(in_order[np.diff(in_order, prepend=-1) != 0], minlength=size)
    evenest = np.argsort(abs(np.ravel([*placed, held]) - len(answers) / 2), stable=True)[:TRAITS]
    places, letters = np.divmod(evenest, size)
    counted = (places == len(placed)) | (places == np.arange(len(placed))[:, None])  # [tile, trait]
    has = ((words[:, :, None] == letters) & counted).any(axis=1)
    return has @ 4 ** np.arange(len(evenest), dtype=np.int64)[::-1]


def _classes(table: Table) -> Array:
    """The guesses of each class, chained in the order of their columns."""
    kinds = table.game.index.classes[table.guesses]
    order = np.argsort(kinds, stable=True)
    _, heads, kind_of = np.unique(kinds, return_index=True, return_inverse=True)
    classes = np.zeros(len(kinds), CLASS)
    classes["head"], classes["next"] = heads[kind_of], NONE
    chained = np.flatnonzero(np.diff(kinds[order]) == 0)
    classes["next"][order[chained]] = order[chained + 1]
    return classes


def _clues(letters: Array, alphabet: int) -> tuple[Array, Array]:
    """The workspace's `placed` and `holding`."""
    guesses, tiles = letters.shape
    placed, holding = np.zeros((2, tiles, alphabet, padded(guesses) // LANES), np.int64)
    block, lane = np.divmod(np.arange(guesses, dtype=np.int64), LANES)
    for tile, its_letters in zip(placed if alphabet else (), letters.T, strict=False):
        np.add.at(tile.ravel(), its_letters * np.intp(tile.shape[1]) + block, 1 << lane)
        holding[1:] |= holding[:-1] & tile
        holding[0] |= tile
    return placed, holding


def holders(letters: Array, alphabet: int) -> Array:
    """For each letter, a bit for each guess that holds it."""
    return _clues(letters, alphabet)[1][0]


def _first_bits(count: int) -> Array:
    """So many set bits, in blocks of 64."""
    return np.packbits(np.arange(padded(count)) < count, bitorder="little").view("<i8")


@lru_cache(64)
def _random_bits(*shape: int) -> Array:
    """Always the same. NumPy's generators take longer to import than a small search takes."""
    bits = bytearray(hashlib.shake_128().digest(8 * math.prod(shape)))
    return np.frombuffer(bits, np.int64).reshape(shape)


def _families(answers: Array) -> Array:
    """For each choice of one or two free tiles, the first answer that agrees on all the others.

    Words of seven tiles or more only get one free tile. A collision of the hashes does no harm, as
    any subset of a position may be tried as a family.
    """
    count, tiles = answers.shape
    patterns: list[tuple[int, ...]] = [*combinations(range(tiles), 1)]
    patterns += combinations(range(tiles), 2) if tiles < 7 else ()
    hashes = answers * _random_bits(tiles)
    fixed = np.array([[tile not in free for tile in range(tiles)] for free in patterns])
    keys = fixed @ hashes.T + np.arange(len(patterns))[:, None]  # so that patterns differ too
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return (first[inverse] % count).astype(np.uint32).reshape(keys.shape)
