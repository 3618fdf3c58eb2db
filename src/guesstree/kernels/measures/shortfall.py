"""The shortfall of fixed sets of guesses: how far they are from telling all candidates apart.

A shortfall is built up one candidate at a time and never falls, so a set is given up as soon as it
reaches the bound. Large groups are read first, since that is where it grows fastest.
"""

from typing import Annotated

from guesstree.kernels.boundary.arrays import STRIDED, Array, Codes, Int64, Uint32
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.boundary.layout import SCRATCH, ZEROS, Layout
from guesstree.kernels.language import helper


class Groups(Layout):
    """Row d holds the groups that a set's first d guesses make, but for those of one candidate."""

    depth: int
    size: int
    members: Annotated[Uint32, "depth, size"] = ZEROS  # rows of the table, the largest group first
    starts: Annotated[Uint32, "depth, size"] = ZEROS  # where each member's group starts
    lengths: Annotated[Int64, "depth"] = ZEROS


class Scratch(Layout):
    code_bits: int
    size: int
    tallies: Annotated[Int64, "1 << code_bits"] = ZEROS
    parts: Annotated[Int64, "1 << code_bits"] = SCRATCH
    part_of: Annotated[Int64, "size + 1"] = SCRATCH
    sizes: Annotated[Int64, "size + 1"] = SCRATCH
    starts: Annotated[Int64, "size + 1"] = SCRATCH
    room: Annotated[Int64, "size + 1"] = SCRATCH


@kernel
def fill_shortfalls(
    table: Annotated[Codes, "rows, columns", STRIDED],
    sets: Annotated[Uint32, "count, depth"],
    steps: Annotated[Int64, "most"],
    worst_only: bool,
    bound: int,
    least_only: bool,
    groups: Groups,
    scratch: Scratch,
    shortfalls: Annotated[Int64, "count"],
) -> None:
    """shortfalls[s] = the shortfall of the columns sets[s], or some number from `bound` up.

    A candidate that joins n others adds steps[n]; if `worst_only`, the shortfall is the largest n.
    With `least_only`, each shortfall found becomes the bound. Sets that start with the same
    guesses as the one before share its work.
    """
    assert groups.size <= len(steps)
    last, epoch = sets.shape[1] - 1, 0
    for number in range(len(sets)):
        depth = 0
        while number and depth < last and sets[number, depth] == sets[number - 1, depth]:
            depth += 1
        for changed in range(depth, last):
            _refine(table[:, sets[number, changed]], groups, changed, scratch)
        members = groups.members[last, : groups.lengths[last]]
        codes, starts, tallies = table[:, sets[number, last]], groups.starts[last], scratch.tallies
        shortfall = 0
        for place in range(len(members)):
            # A tally counts up from its group's own floor, so none ever needs clearing.
            code, floor = codes[members[place]], epoch + starts[place]
            joined = max(tallies[code] - floor, 0)
            tallies[code] = floor + joined + 1
            shortfall = max(shortfall, joined) if worst_only else shortfall + steps[joined]
            if shortfall >= bound:
                break
        epoch += len(members)
        shortfalls[number] = shortfall
        if least_only and shortfall < bound:
            bound = shortfall
            if shortfall == 0:
                return


@helper
def _refine(codes: Array, groups: Groups, depth: int, scratch: Scratch) -> None:
    """Split the groups of row `depth` into parts by their codes, to make the next row."""
    members = groups.members[depth, : groups.lengths[depth]]
    parts = _number_parts(codes, members, groups.starts[depth], scratch)
    groups.lengths[depth + 1] = _lay_out(scratch.sizes[:parts], scratch.room, scratch.starts)
    for place in range(len(members) - 1, -1, -1):
        part = scratch.part_of[place]
        scratch.sizes[part] -= 1
        target = scratch.starts[part] + scratch.sizes[part]
        groups.members[depth + 1, target] = members[place]
        groups.starts[depth + 1, target] = scratch.starts[part]


@helper
def _number_parts(codes: Array, members: Array, starts: Array, scratch: Scratch) -> int:
    """Fill in each member's part and each part's size, and return the number of parts."""
    for member in members:
        scratch.parts[codes[member]] = -1
    parts = first_of_group = 0
    for place in range(len(members)):
        code = codes[members[place]]
        if starts[place] == place:
            first_of_group = parts
        if scratch.parts[code] < first_of_group:
            scratch.parts[code], scratch.sizes[parts] = parts, 0
            parts += 1
        scratch.part_of[place] = scratch.parts[code]
        scratch.sizes[scratch.parts[code]] += 1
    return parts


@helper
def _lay_out(sizes: Array, room: Array, starts: Array) -> int:
    """Give each part a start, the largest first. Returns where the parts of one begin."""
    largest = 1
    for size in sizes:
        largest = max(largest, size)
    for size in range(largest + 1):
        room[size] = 0
    for size in sizes:
        room[size] += size
    taken = 0
    for size in range(largest, 0, -1):
        room[size], taken = taken, taken + room[size]
    shared = room[1]
    for part, size in enumerate(sizes):
        starts[part] = room[size]
        room[size] += size
    return shared
