"""One-ply bounds for a batch of 1,024 groups at once.

Say that 50 openers each leave 20 large groups. Scanning all guesses for each group would read the
table 1,000 times. But all those groups are subsets of one parent, so one pass over the parent's
rows can serve them all, with one bit for each group in every vector:

1. Each candidate has the bits of the groups that hold it.
2. For one guess, OR together the bits of the candidates that give the same colours. The result has
   a bit for each group in which those colours occur.
3. Add these results up, bit by bit. Each group's sum is the guess's score in that group.

The cost does not depend on the groups' sizes. In hard and strict mode the pass tries every guess
that is legal in the parent. That is more than a group may play, so the bound is weaker, but true.
"""

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.compiler.simd import LANES, load, splat, store
from guesstree.kernels.core.blocks import count_blocks, fetch, lanes_of, pack_if_sparse
from guesstree.kernels.core.classes import has_classes
from guesstree.kernels.core.groups import split
from guesstree.kernels.core.workspace import (
    COMPLETE,
    SCREENED,
    SIZED,
    Array,
    Node,
    Workspace,
    candidates_of,
    new_stamp,
    stopped,
)
from guesstree.kernels.total.bounds import assess_all, save

BATCH = 16 * LANES
DIGITS = 17  # of a score, at most
ROUNDS = 6


@helper
def screen(work: Workspace, node: Node, guesses: Array, below: int) -> None:
    """Put bounds in the memo for the large groups of these guesses, until they reach `below`."""
    for _ in range(0 if has_classes(work.classes) else ROUNDS):
        count = flushed = 0
        for guess in guesses:
            if stopped(work):
                break
            count = _enlist_groups(work, node, guess, below, count)
            if count == BATCH:
                flushed += _flush(work, node, count)
                count = 0
        if flushed + _flush(work, node, count) == 0:
            return


@helper
def _enlist_groups(work: Workspace, node: Node, guess: int, below: int, count: int) -> int:
    """Add to the batch as many of a guess's groups as seem enough to refute it."""
    groups, total = split(work, node, guess)
    total = assess_all(work, groups, total, below)
    for group in groups:
        worthwhile = BATCH * _cost_alone(work, group.size) > _cost_of_batch(node)
        if total >= below or count == BATCH or not worthwhile:
            break
        if group.stage == SIZED and group.left > 2:
            work.batch[count] = group
            _enter_bits(work, node, group.code, count)
            count += 1
            total += group.size * group.size // (group.size + 70)  # about what one ply adds
    return count


@helper
def _enter_bits(work: Workspace, node: Node, code: int, slot: int) -> None:
    inside, codes = work.inside, work.codes
    for index in range(node.size):
        if codes[index] == code:
            inside[index, slot >> 4] |= 1 << (slot & 15)


@helper
def _cost_alone(work: Workspace, size: int) -> float:
    """Processor cycles a guess, roughly."""
    return min(size * (size + 20) / 160, size + work.flags.size / 16)


@helper
def _cost_of_batch(node: Node) -> float:
    return 7.0 * node.size + 400


@helper
def _flush(work: Workspace, node: Node, count: int) -> int:
    """Empty the batch; bound its groups if that beats doing so one by one. Return how many."""
    batch, alone = work.batch[:count], 0.0
    for group in batch:
        alone += _cost_alone(work, group.size)
    if alone < _cost_of_batch(node):
        count = 0
    else:
        _find_best_scores(work, node)
    for slot in range(count):
        group = batch[slot]
        group.bound = max(group.bound, 3 * group.size - _best_score(work.best_scores, slot))
        group.stage = SCREENED
        save(work, group, COMPLETE)
    for index in range(node.size):
        store(work.inside, index, 0, splat(work.inside, 0))
    return count


@helper
def _best_score(digits: Array, slot: int) -> int:
    score = 0
    for digit in range(DIGITS):
        score |= (digits[digit, slot >> 4] >> (slot & 15) & 1) << digit
    return score


@helper
def _find_best_scores(work: Workspace, node: Node) -> None:
    """Leave each group's highest score, over the parent's legal guesses, in `best_scores`."""
    for digit in range(DIGITS):
        store(work.best_scores, digit, 0, splat(work.best_scores, 0))
    length = 1
    while min(node.size, work.green + 1) + 1 >> length:
        length += 1
    legal = work.legal[node.level]
    packed = pack_if_sparse(work, legal)
    for block in range(count_blocks(legal, packed)):
        lanes = 0 if stopped(work) else lanes_of(legal, packed, block)
        for row, answer in enumerate(candidates_of(work, node)):
            fetch(work.table, answer, packed, block, work.tile, row)
        for lane in range(LANES):
            if lanes >> lane & 1:
                _add_up(work.addends, _gather(work, node.size, lane), work.new_scores, length)
                _keep_larger(work.best_scores, work.new_scores, length)
                work.state.work += int(_cost_of_batch(node))


@helper
def _gather(work: Workspace, size: int, lane: int) -> int:
    """Make an addend for each colours of one guess: the groups that show it. Return how many."""
    tile, inside, showing, addends = work.tile, work.inside, work.showing, work.addends
    seen, shown, stamp, count = work.seen, work.shown, new_stamp(work), 0
    for index in range(size):
        code = tile[index, lane]
        shown[count] = code
        count += seen[code] != stamp
        seen[code] = stamp
        store(showing, code, 0, load(showing, code, 0) | load(inside, index, 0))
    store(addends, count, 0, load(showing, work.green, 0))  # a member scores one more
    for index, code in enumerate(shown[:count]):
        store(addends, index, 0, load(showing, code, 0))
        store(showing, code, 0, splat(showing, 0))
    return count + 1


@helper
def _add_up(addends: Array, count: int, digits: Array, length: int) -> None:
    """Full adders: each digit is the parity of the addends, whose carries make the next ones."""
    for digit in range(length):
        parity = load(addends, count - 1, 0) if count & 1 else splat(addends, 0)
        count >>= 1
        for pair in range(count):
            first, second = load(addends, 2 * pair, 0), load(addends, 2 * pair + 1, 0)
            store(addends, pair, 0, first & second | parity & (first ^ second))
            parity ^= first ^ second
        store(digits, digit, 0, parity)


@helper
def _keep_larger(best_scores: Array, new_scores: Array, length: int) -> None:
    """For each group, keep the larger of its two scores."""
    larger = splat(best_scores, 0)
    for digit in range(length):
        best, new = load(best_scores, digit, 0), load(new_scores, digit, 0)
        larger ^= (larger ^ new) & (best ^ new)  # the highest digit that differs decides
    for digit in range(length):
        best, new = load(best_scores, digit, 0), load(new_scores, digit, 0)
        store(best_scores, digit, 0, best ^ (best ^ new) & larger)
