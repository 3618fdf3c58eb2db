"""The best score of any guess, for a batch of 512 groups at once.

Say that 50 openers each leave 10 large groups. Scanning all guesses for each group would read the
table 500 times. But the groups overlap, so one pass over the rows of their union can serve them
all, with one bit for each group in every vector:

1. Each word of the union has the bits of the groups that hold it.
2. For one guess, OR together the bits of the words that give the same colours. The result has a
   bit for each group in which those colours occur.
3. Add these results up, bit by bit. Each group's sum is the guess's score in that group.
"""

from typing import Any

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import (
    count_all,
    count_blocks,
    fetch,
    guess_at,
    lanes_of,
    pack_if_sparse,
)
from guesstree.kernels.core.classes import NONE, link_mates
from guesstree.kernels.core.counts import scan_cost
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.patterns import distinct_guesses
from guesstree.kernels.core.workspace import (
    BATCH,
    NORMAL,
    SCREENED,
    SIDES,
    Workspace,
    new_stamp,
    stopped,
)
from guesstree.kernels.language import helper
from guesstree.kernels.simd import LANES, lane_bits, load, lowest_bit, splat, store

WORD_COST, GUESS_COST = 4.0, 400  # processor cycles, roughly


@helper
def score_batch(work: Workspace, batch: Array, count_wins: bool) -> None:
    """Give each group of the batch its best `score`, with or without the candidates won.

    A batch that would cost more than scanning its groups one by one is left as it was.
    """
    union, (legal, alone), length = _unite(work, batch), _mark_legal(work, batch), 2
    if (WORD_COST * len(union) + GUESS_COST) * count_all(legal) >= alone:
        return
    for slot, place in enumerate(batch):
        group = work.pool[place]
        while 2 * group.size >> length:
            length += 1
        for answer in work.pool_words[group.start : group.start + group.size]:
            work.inside[work.union_row[answer], slot >> 3] |= 1 << (slot & 7)
    link_mates(work, union)
    # A hard-mode clue only demands live letters, so a group that may play a dropped guess may also
    # play the one that was kept for it.
    legal = distinct_guesses(work, union, legal, True)
    _find_best_scores(work, union, legal, length, count_wins)
    for slot, place in enumerate(batch):
        work.pool[place].score, work.pool[place].stage = 0, SCREENED
        for digit in range(length):
            work.pool[place].score |= (
                work.best_scores[digit, slot >> 3] >> (slot & 7) & 1
            ) << digit
    _clear(work.inside[: len(union)])
    _clear(work.best_scores)


@helper
def _unite(work: Workspace, batch: Array) -> Array:
    """The words of all the groups, each once. `union_row` gives each word's place among them."""
    count = 0
    for place in batch:
        group = work.pool[place]
        for answer in work.pool_words[group.start : group.start + group.size]:
            row = work.union_row[answer]
            if row >= count or work.union[row] != answer:
                work.union[count], work.union_row[answer] = answer, count
                count += 1
    return work.union[:count]


@helper
def _mark_legal(work: Workspace, batch: Array) -> tuple[Array, float]:
    """The guesses that some group may play, and the cost of scanning each group's own.

    `legal_by_slot` says which group may play which, if it matters.
    """
    alone = 0.0
    if work.mode == NORMAL:
        for place in batch:
            alone += scan_cost(work, work.pool[place].size)
        return work.legal[0], alone * count_all(work.legal[0])
    work.batch_legal[:] = 0
    for slot, place in enumerate(batch):
        group = work.pool[place]
        enter(work, group)
        for block, bits in enumerate(work.legal[group.level]):
            work.batch_legal[block] |= bits
            work.legal_by_slot[block, slot] = bits
        a_guess = scan_cost(work, group.size) + group.size  # its colours are fetched one by one
        alone += a_guess * count_all(work.legal[group.level])
    return work.batch_legal, alone


@helper
def _find_best_scores(
    work: Workspace, union: Array, legal: Array, length: int, count_wins: bool
) -> None:
    packed = pack_if_sparse(work, legal, len(union))
    for block in range(count_blocks(legal, packed)):
        lanes = lanes_of(legal, packed, block)
        for row in range(len(union) if lanes else 0):
            fetch(work.table, union[row], packed, block, work.tile, row)
        mated = _mated_rows(work, len(union) if lanes and work.commutative else 0)
        while lanes and not stopped(work):
            first = lowest_bit(lanes) & -SIDES
            _gather(work, len(union), first)
            for lane in range(first, first + SIDES):
                codes = _gather_mates(work, mated, lane, count_wins)
                _add_up(work, lane % SIDES, codes, length, count_wins)
                if lanes >> lane & 1:
                    _keep_larger(work, guess_at(packed, block, lane), length)
                lanes &= ~(1 << lane)
            work.state.work += SIDES * int(WORD_COST * len(union) + GUESS_COST)


@helper
def _gather(work: Workspace, rows: int, first: int) -> None:
    """Fill `showing` for eight lanes. For one alone, each store would wait for the one before."""
    tile, inside, showing, in_use = work.tile, work.inside, work.showing, work.in_use
    for row in range(rows):
        bits = load(inside, row, 0)
        for side in range(SIDES):
            code = tile[row, first + side]
            store(showing, code, LANES * side, load(showing, code, LANES * side) | bits)
            in_use[side, code] = 1


@helper
def _add_up(work: Workspace, side: int, codes: int, length: int, count_wins: bool) -> None:
    """Sum the first `codes` of one side of `showing` into `new_scores`, and leave them zero."""
    digits, carries, taken = work.new_scores, work.carries, work.taken
    ones = load(work.showing, work.green, LANES * side) & splat(digits, 255 * count_wins)
    twos, count = splat(digits, 0), _list_shown(work, side, codes) + 3 >> 2
    for four in range(count):
        a, b, c, d = taken[4 * four], taken[4 * four + 1], taken[4 * four + 2], taken[4 * four + 3]
        ones, one = _add(ones, _take(work, side, a), _take(work, side, b))
        ones, other = _add(ones, _take(work, side, c), _take(work, side, d))
        twos, carry = _add(twos, one, other)
        store(carries, four, 0, carry)
    store(digits, 0, 0, ones)
    store(digits, 1, 0, twos)
    for digit in range(2, length):  # each digit is the parity of the carries from the one before
        parity = splat(digits, 0)
        store(carries, count, 0, parity)
        count = count + 1 >> 1
        for pair in range(count):
            parity, carry = _add(parity, load(carries, 2 * pair, 0), load(carries, 2 * pair + 1, 0))
            store(carries, pair, 0, carry)
        store(digits, digit, 0, parity)


@helper
def _list_shown(work: Workspace, side: int, codes: int) -> int:
    """List the codes that one side has in use as `taken`.

    The adder may read three stale ones after them. Those are unused or taken by then, and so zero.
    """
    in_use, taken, count = work.in_use, work.taken, 0
    for first in range(0, codes, LANES):
        used = lane_bits(load(in_use, side, first))
        store(in_use, side, first, splat(in_use, 0))
        while used:
            taken[count], count, used = first + lowest_bit(used), count + 1, used & used - 1
    return count


@helper
def _take(work: Workspace, side: int, code: int) -> Any:
    groups = load(work.showing, code, LANES * side)
    store(work.showing, code, LANES * side, splat(work.showing, 0))
    return groups


@helper
def _add(a: Any, b: Any, c: Any) -> tuple[Any, Any]:
    """The sum of three bits, and its carry."""
    return a ^ b ^ c, a & b | c & (a ^ b)


@helper
def _mated_rows(work: Workspace, rows: int) -> Array:
    """The rows that share some group with an earlier mate and, in their `mated_lanes`, a code."""
    count = 0
    for row in range(rows):
        mate, lanes = work.mate[row], 0
        while mate != NONE:
            if lane_bits(load(work.inside, row, 0) & load(work.inside, mate, 0)):
                lanes |= ~lane_bits(load(work.tile, row, 0) ^ load(work.tile, mate, 0))
            mate = work.mate[mate]
        work.mated[count], work.mated_lanes[row] = row, lanes
        count += lanes != 0
    return work.mated[:count]


@helper
def _gather_mates(work: Workspace, mated: Array, lane: int, count_wins: bool) -> int:
    """Show made-up codes in the groups where a word joins an earlier mate, and may raise the top.

    Each made-up code adds one to a score. Among words with the same colours, the second members of
    all classes share one, as two pairs still make a top of 2. Each later member gets its own. That
    may count too much, but a high score only weakens a bound. Returns the first unused code.
    """
    if not work.commutative:
        return work.green + 1
    stamp, side, free, count = new_stamp(work), lane % SIDES, work.green + 1, 0
    for row in mated:
        work.lane_mated[count] = row
        count += work.mated_lanes[row] >> lane & 1
    for row in work.lane_mated[:count]:
        code, (earlier, joined) = work.tile[row, lane], _earlier_mates(work, row, lane)
        if earlier == 1 and work.seen[code] != stamp:
            work.seen[code], work.second_code[code] = stamp, free
        made_up = work.second_code[code] if earlier == 1 else free
        _show(work, side, made_up, joined)
        free += made_up == free
        if count_wins and code == work.green:
            _show(work, side, free, joined)
            free += 1
    return free


@helper
def _earlier_mates(work: Workspace, row: int, lane: int) -> tuple[int, Any]:
    """How many of a word's earlier mates share its code, and the groups that hold it with one."""
    mate, earlier, joined = work.mate[row], 0, splat(work.inside, 0)
    while mate != NONE:
        if work.tile[mate, lane] == work.tile[row, lane]:
            earlier, joined = earlier + 1, joined | load(work.inside, mate, 0)
        mate = work.mate[mate]
    return earlier, joined & load(work.inside, row, 0)


@helper
def _show(work: Workspace, side: int, code: int, groups: Any) -> None:
    store(work.showing, code, LANES * side, load(work.showing, code, LANES * side) | groups)
    work.in_use[side, code] = 1


@helper
def _keep_larger(work: Workspace, guess: int, length: int) -> None:
    """For each group that may play the guess, keep the larger of its best score and the new one."""
    best_scores, new_scores = work.best_scores, work.new_scores
    larger = splat(best_scores, 0)
    for digit in range(length):
        best, new = load(best_scores, digit, 0), load(new_scores, digit, 0)
        larger ^= (larger ^ new) & (best ^ new)  # the highest digit that differs decides
    if not lane_bits(larger):
        return
    if work.mode != NORMAL:
        larger &= _allowing(work, guess)
    for digit in range(length):
        best, new = load(best_scores, digit, 0), load(new_scores, digit, 0)
        store(best_scores, digit, 0, best ^ (best ^ new) & larger)


@helper
def _allowing(work: Workspace, guess: int) -> Any:
    """A bit for each group that may play the guess."""
    legal = work.legal_by_slot
    for first in range(0, BATCH, LANES):
        bits = lane_bits(load(legal, guess >> 6, first) & splat(legal, 1 << (guess & 63)))
        for byte in range(8):
            work.allowing[0, first // 8 + byte] = bits >> 8 * byte
    return load(work.allowing, 0, 0)


@helper
def _clear(vectors: Array) -> None:
    for row in range(len(vectors)):
        store(vectors, row, 0, splat(vectors, 0))
