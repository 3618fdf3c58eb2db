"""The memo: what is known of positions, under 128-bit keys, shared by threads without locks.

An entry holds a value and a note, and the key XORed with both. So an entry that another thread has
half written matches no key. A bucket holds two entries: one for the largest position that came,
and one for the latest. Only the first buckets are used until they fill, as fresh memory is slow.
"""

import numpy as np

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.legality import BLACK, GREEN, enter
from guesstree.kernels.core.workspace import (
    BUCKET,
    BY_ROW,
    COMPLETE,
    NORMAL,
    SCANNED,
    UNKEYED,
    Node,
    Workspace,
    candidates_of,
    stopped,
)
from guesstree.kernels.language import helper, variable
from guesstree.kernels.simd import prefetch

ENTRY = 4  # 64-bit words
LOW, HIGH, VALUE, NOTE = range(ENTRY)
SIZE_BITS = 8  # at the low end of a note: the position's size, as far as it fits
LARGEST = (1 << SIZE_BITS) - 1
GUESS_BITS = 26  # in a note, for a guess plus one
MISSING = -1
CROWDED = 128  # the memo doubles once a thread has evicted an entry for every so many buckets

# What an entry answers. A narrowed search adds its width, so that it never passes for a proof.
TOTAL, WIN, LOSSES, PRICED, COST = (variable(kind << 32) for kind in range(5))


@helper
def mix(number: int) -> int:
    """The finaliser of SplitMix64."""
    bits = np.uint64(number)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ (bits >> np.uint64(31)))  # type: ignore[return-value]


@helper
def identify(work: Workspace, node: Node) -> None:
    """Give the node its key, from its candidates, its guesses left and what is still legal."""
    low, high = empty_key(node.left, work.mode)
    for answer in candidates_of(work, node):
        low ^= work.answer_keys[answer, 0]
        high ^= work.answer_keys[answer, 1]
    if node.clues == BY_ROW:
        node.clues = key_of_row(work.letters[node.played], node.code)
    if node.clues != UNKEYED:
        low, high = low ^ mix(node.clues), high ^ mix(~node.clues)
    elif work.mode != NORMAL:
        enter(work, node)
        work.state.work += 3 * work.legal.shape[1]
        legal, keys = work.legal[node.level], work.block_keys
        low ^= mix(mix(hash_bits(legal, keys[0])) + hash_bits(legal, keys[1]))
        high ^= mix(mix(hash_bits(legal, keys[2])) + hash_bits(legal, keys[3]))
    node.low, node.high = low, high


@helper
def key_of_row(letters: Array, code: int) -> int:
    """A key of what the row demands in hard mode: its greens, and each copy of a coloured letter.

    A legal guess shows again all that earlier rows did, so its row alone says what is legal next.
    """
    key = BY_ROW + 1  # that of a black row
    for place in range(len(letters)):
        colour, code = code % 3, code // 3
        key += mix(letters[place] + 1) * (colour != BLACK)
        key += mix(letters[place] + (place + 1 << 32)) * (colour == GREEN)
    return key


@helper
def empty_key(left: int, mode: int) -> tuple[int, int]:
    """What the keys of the candidates are XORed onto."""
    return mix(mode << 32 | left), mix(~(mode << 32 | left))


@helper
def hash_bits(blocks: Array, keys: Array) -> int:
    """The NH hash of UMAC: two inputs agree with a chance of about 2^-32 at most."""
    total = 0
    for block in range(len(blocks)):
        bits = blocks[block] + keys[block]
        total += (bits & 0xFFFFFFFF) * (bits >> 32 & 0xFFFFFFFF)
    return total


@helper
def recall(work: Workspace, node: Node, question: int) -> tuple[int, int]:
    """The value and note stored for this question about the node. The value may be MISSING."""
    return recall_key(work, node.low, node.high, question)


@helper
def recall_key(work: Workspace, low: int, high: int, question: int) -> tuple[int, int]:
    low ^= mix(question)
    bucket = work.memo[low & work.memo_mask[0]]
    for entry in range(0, BUCKET, ENTRY):
        value, note = bucket[entry + VALUE], bucket[entry + NOTE]
        seal = _seal(value, note)
        if bucket[entry + LOW] ^ seal == low and bucket[entry + HIGH] ^ seal == high:
            return value, note >> SIZE_BITS
    return MISSING, 0


@helper
def prefetch_entry(work: Workspace, low: int, question: int) -> None:
    prefetch(work.memo, (low ^ mix(question)) & work.memo_mask[0], 0)


@helper
def remember(work: Workspace, node: Node, question: int, value: int, note: int) -> None:
    if stopped(work):
        return
    low, size = node.low ^ mix(question), min(node.size, LARGEST)
    bucket = work.memo[low & work.memo_mask[0]]
    work.state.evicted += bucket[ENTRY + NOTE] != 0
    entry = 0 if size >= bucket[NOTE] & LARGEST else ENTRY
    # A position that loses the first entry to another moves to the second.
    if entry == 0 and bucket[LOW] ^ _seal(bucket[VALUE], bucket[NOTE]) != low:
        for word in range(ENTRY):
            bucket[ENTRY + word] = bucket[word]
    note = note << SIZE_BITS | size
    seal = _seal(value, note)
    bucket[entry + LOW], bucket[entry + HIGH] = low ^ seal, node.high ^ seal
    bucket[entry + VALUE], bucket[entry + NOTE] = value, note
    if work.state.evicted * CROWDED > work.memo_mask[0]:
        _double(work)


@helper
def _double(work: Workspace) -> None:
    """Use twice the buckets. Other threads may lose entries meanwhile, but cannot misread one."""
    memo, used, work.state.evicted = work.memo, work.memo_mask[0] + 1, 0
    if 2 * used > len(memo):
        return
    work.memo_mask[0] = 2 * used - 1
    for place in range(used):
        old, new = memo[place], memo[used + place]
        for entry in range(0, BUCKET, ENTRY):
            if (old[entry + LOW] ^ _seal(old[entry + VALUE], old[entry + NOTE])) & used:
                for word in range(entry, entry + ENTRY):
                    new[word], old[word] = old[word], 0


@helper
def load_bound(work: Workspace, node: Node, question: int) -> None:
    """Take what the memo knows. A narrowed search may use proofs, but never the reverse."""
    bound, note = recall(work, node, question + work.state.width)
    node.narrowed = bound != MISSING and work.state.width != COMPLETE
    if bound == MISSING and work.state.width != COMPLETE:
        bound, note = recall(work, node, question)
    if bound != MISSING:
        node.bound, node.stage = max(node.bound, bound), note & 3
        node.best, node.score = (note >> 2 & (1 << GUESS_BITS) - 1) - 1, note >> GUESS_BITS + 2


@helper
def save_bound(work: Workspace, node: Node, question: int, width: int) -> None:
    """Store the node's bound as the result of a search of this width.

    One ply and screening store proofs even within a narrowed search. That is sound because they
    take only nodes below the stage SCANNED, which a narrowed result never is.
    """
    assert not node.narrowed or (width != COMPLETE and node.stage >= SCANNED)
    note = (node.score << GUESS_BITS | node.best + 1) << 2 | node.stage
    remember(work, node, question + width, node.bound, note)


@helper
def _seal(value: int, note: int) -> int:
    """What an entry's key is XORed with, so that it only matches beside this value and note."""
    return value ^ note * 0x2545F4914F6CDD1D
