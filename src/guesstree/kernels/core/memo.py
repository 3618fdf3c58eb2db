"""The memo: what is known of positions, under 128-bit keys, shared by threads without locks.

An entry holds a value and a note, and the key XORed with both. So an entry that another thread has
half written matches no key. A bucket holds two entries: one for the largest position that came,
and one for the latest.
"""

import numpy as np

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.workspace import NORMAL, Node, Workspace, candidates_of, stopped

ENTRY, BUCKET = 4, 8  # in 64-bit words
LOW, HIGH, VALUE, NOTE = range(ENTRY)
SIZE_BITS = 8  # at the low end of a note: the position's size, as far as it fits
LARGEST = (1 << SIZE_BITS) - 1
MISSING = -1

# What an entry answers. A narrowed search adds its width, so that it never passes for a proof.
TOTAL, WIN, COST = 0, 1 << 32, 1 << 33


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
    low, high = mix(node.left), mix(~node.left)
    for answer in candidates_of(work, node):
        low ^= work.answer_keys[answer, 0]
        high ^= work.answer_keys[answer, 1]
    if work.mode != NORMAL:
        enter(work, node)
        work.state.work += 3 * work.legal.shape[1]
        for block, bits in enumerate(work.legal[node.level]):
            if bits:
                low ^= mix(bits ^ work.block_keys[block, 0])
                high ^= mix(bits ^ work.block_keys[block, 1])
    node.low, node.high = low, high


@helper
def recall(work: Workspace, node: Node, question: int) -> tuple[int, int]:
    """The value and note stored for this question about the node. The value may be MISSING."""
    low = node.low ^ mix(question)
    bucket = work.memo[low & len(work.memo) - 1]
    for entry in range(0, BUCKET, ENTRY):
        value, note = bucket[entry + VALUE], bucket[entry + NOTE]
        seal = _seal(value, note)
        if bucket[entry + LOW] ^ seal == low and bucket[entry + HIGH] ^ seal == node.high:
            return value, note >> SIZE_BITS
    return MISSING, 0


@helper
def remember(work: Workspace, node: Node, question: int, value: int, note: int) -> None:
    if stopped(work):
        return
    low, size = node.low ^ mix(question), min(node.size, LARGEST)
    bucket = work.memo[low & len(work.memo) - 1]
    entry = 0 if size >= bucket[NOTE] & LARGEST else ENTRY
    if entry == 0 and bucket[LOW] ^ _seal(bucket[VALUE], bucket[NOTE]) != low:
        for word in range(ENTRY):
            bucket[ENTRY + word] = bucket[word]
    note = note << SIZE_BITS | size
    seal = _seal(value, note)
    bucket[entry + LOW], bucket[entry + HIGH] = low ^ seal, node.high ^ seal
    bucket[entry + VALUE], bucket[entry + NOTE] = value, note


@helper
def _seal(value: int, note: int) -> int:
    return value ^ note * 0x2545F4914F6CDD1D
