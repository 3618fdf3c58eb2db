"""Lists of equations: generated when short, and kept in the cache when long."""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from zipfile import BadZipFile

import numpy as np

from guesstree.games.equations.generator import Integers, packed_equations, unpack
from guesstree.games.equations.grammar import Grammar, check_length
from guesstree.runtime.files import cache_folder, keep_in_cache

CACHE_VERSION = 1  # raise it when the grammar or the packing changes
CACHED_FROM = 9  # tiles; shorter lists take no time to generate
BATCH = 1 << 16


def equations(length: int, *, maxi: bool = False, allow: Iterable[str] = ()) -> tuple[str, ...]:
    """Every equation of `length` tiles that can be an answer, sorted.

    `maxi` adds brackets, squares and cubes. `allow` loosens the rules: it holds any of
    "leading-zero", "lone-zero" and "sign".
    """
    packed = load_packed(length, Grammar.of(maxi, allow))
    return tuple(equation for batch in batches(packed, length) for equation in batch)


def batches(packed: Integers, length: int) -> Iterator[list[str]]:
    """The texts, a few thousand at a time, so that a long list is never whole in memory."""
    for start in range(0, len(packed), BATCH):
        yield unpack(packed[start : start + BATCH], length)


def load_packed(length: int, grammar: Grammar) -> Integers:
    check_length(length)
    if length < CACHED_FROM or grammar.allow:  # loosened lists could fill a disk
        return packed_equations(length, grammar)
    kind = "maxi" if grammar.maxi else "classic"
    path = cache_folder() / f"equations-v{CACHE_VERSION}-{kind}-{length}.npz"
    # An archive has a checksum, so a damaged one is noticed and replaced.
    with suppress(OSError, EOFError, ValueError, KeyError, BadZipFile), path.open("rb") as file:
        return np.load(file)["packed"]
    packed = packed_equations(length, grammar)
    archive = io.BytesIO()
    np.savez(archive, packed=packed)
    keep_in_cache(path, archive.getvalue())
    return packed
