"""The memo: what is known of positions, under 128-bit keys, shared by threads without locks.

An entry is (low ^ data, high ^ data, data). One that is half written matches no key.
A bucket holds two entries: one for the largest position that came, and one for the latest.
"""

import numpy as np

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.workspace import NORMAL, WORK, Node, Workspace, candidates_of

ENTRY, BUCKET = 4, 8  # in 64-bit words; an entry's last word is the position's size
MISSING = -1

# What an entry answers. A narrowed search adds its width, so that it never passes for a proof.
TOTAL, WIN = 0, 1 << 32


@helper
def mix(number: int) -> np.uint64:
    """The finaliser of SplitMix64."""
    bits = np.uint64(number)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@helper
def identify(work: Workspace, node: Node) -> None:
    """Give the node its key, from its candidates, its guesses left and what is still legal."""
    low, high = mix(node.left), mix(~node.left)
    for answer in candidates_of(work, node):
        low ^= work.keys[answer, 0]
        high ^= work.keys[answer, 1]
    if work.mode != NORMAL:
        enter(work, node)
        work.state[WORK] += 3 * work.legal.shape[1]
        for block, bits in enumerate(work.legal[node.level]):
            if bits:
                low += mix(np.uint64(bits) ^ work.keys[-1 - block, 0])
                high += mix(np.uint64(bits) + work.keys[-1 - block, 1])
    node.low, node.high = low, high


@helper
def recall(work: Workspace, node: Node, question: int) -> int:
    """The data stored for this question about the node, or MISSING."""
    low = node.low ^ mix(question)
    bucket = work.memo[low & np.uint64(len(work.memo) - 1)]
    for entry in range(0, BUCKET, ENTRY):
        data = bucket[entry + 2]
        if bucket[entry] ^ data == low and bucket[entry + 1] ^ data == node.high:
            return np.int64(data)  # type: ignore[return-value]
    return MISSING


@helper
def remember(work: Workspace, node: Node, question: int, number: int) -> None:
    low, data = node.low ^ mix(question), np.uint64(number)
    bucket = work.memo[low & np.uint64(len(work.memo) - 1)]
    entry = 0 if node.size >= np.int64(bucket[3]) else ENTRY
    if entry == 0 and bucket[0] ^ bucket[2] != low:
        for word in range(ENTRY):
            bucket[ENTRY + word] = bucket[word]
    bucket[entry], bucket[entry + 1], bucket[entry + 2] = low ^ data, node.high ^ data, data
    bucket[entry + 3] = node.size
