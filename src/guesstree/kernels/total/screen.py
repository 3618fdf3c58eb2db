"""One-ply bounds for 1,024 large groups at once, vectorised across groups instead of guesses.

Each candidate of the parent has a bit for each group of the batch that it is inside. For one
guess, ORing those bits by colours tells which groups show which colours; adding the results up,
in binary digits of 1,024 bits, gives the guess's score in every group. The cost does not depend on
the groups' sizes.
"""

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.compiler.simd import LANES, load, splat, store
from guesstree.kernels.core.blocks import count_blocks, fetch, lanes_of, pack_if_sparse
from guesstree.kernels.core.groups import split
from guesstree.kernels.core.workspace import (
    SCREENED,
    SIZED,
    WORK,
    Array,
    Node,
    Workspace,
    candidates_of,
    stopped,
)
from guesstree.kernels.total.bounds import assess_all, save

BATCH = 16 * LANES
DIGITS = 17  # of a score, at most
ROUNDS = 6


@helper
def screen(work: Workspace, node: Node, guesses: Array, below: int) -> None:
    """Put bounds in the memo for the large groups of these guesses, until they reach `below`."""
    for _ in range(ROUNDS):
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
        group.bound = max(group.bound, 3 * group.size - _best_score(work.digits, slot))
        group.stage = SCREENED
        save(work, group, 0)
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
    """Leave each group's highest score, over the parent's legal guesses, in digits[:DIGITS]."""
    for digit in range(DIGITS):
        store(work.digits, digit, 0, splat(work.digits, 0))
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
                _add_up(work.addends, _gather(work, node.size, lane), work.digits[DIGITS:], length)
                _keep_larger(work.digits, length)
                work.state[WORK] += int(_cost_of_batch(node))


@helper
def _gather(work: Workspace, size: int, lane: int) -> int:
    """Make an addend for each colours of one guess: the groups that show it. Return how many."""
    tile, inside, showing, addends = work.tile, work.inside, work.showing, work.addends
    sizes, shown, count = work.sizes, work.shown, 0
    for index in range(size):
        code = tile[index, lane]
        shown[count] = code
        count += sizes[code] == 0
        sizes[code] = 1
        store(showing, code, 0, load(showing, code, 0) | load(inside, index, 0))
    store(addends, count, 0, load(showing, work.green, 0))  # a member scores one more
    for index, code in enumerate(shown[:count]):
        store(addends, index, 0, load(showing, code, 0))
        store(showing, code, 0, splat(showing, 0))
        sizes[code] = 0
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
def _keep_larger(digits: Array, length: int) -> None:
    """For each group, keep the larger of the best score and the new one in digits[DIGITS:]."""
    larger = splat(digits, 0)
    for digit in range(length):
        best, new = load(digits, digit, 0), load(digits, DIGITS + digit, 0)
        larger ^= (larger ^ new) & (best ^ new)  # the highest digit that differs decides
    for digit in range(length):
        best, new = load(digits, digit, 0), load(digits, DIGITS + digit, 0)
        store(digits, digit, 0, best ^ (best ^ new) & larger)
