"""Whether a position can always be won in time, if no letter may be played in two guesses.

The one exception is a guess that is sure to win: the last candidate may be named. So a candidate
is not always legal, and even two may be lost. But a subset is still never harder, a guess that
splits nothing still never helps, and the order in which letters were spent does not matter.

Each guess leaves only about a tenth of the others fresh, so the search is always complete.
"""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Array, Int64, Uint16
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.groups import count_colours, insert_by_size, make_groups
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import MISSING, WIN, identify, recall
from guesstree.kernels.core.root import root_node
from guesstree.kernels.core.workspace import (
    FAMILIES,
    GAVE_UP,
    NO_GUESS,
    OPEN,
    REFUTED,
    SUSPECTED,
    UNKNOWN,
    WON,
    Node,
    Workspace,
    candidates_of,
    stopped,
)
from guesstree.kernels.fresh.cover import lacks_cover
from guesstree.kernels.fresh.letters import Letters, begin, spend
from guesstree.kernels.fresh.twins import gather_pairs, has_twins, learn_pair, leaves_twins
from guesstree.kernels.language import helper, inlined, recursive, variable
from guesstree.kernels.simd import LANES, lowest_bit
from guesstree.kernels.win.subsets import family_node, list_families
from guesstree.kernels.win.verdicts import conclude, refute

KNOWN, SHALLOW, DEEP = map(variable, range(3))  # efforts: twins and the memo; families; guesses
LARGE = 50  # candidates, from which trying the guesses is quicker than ordering them


@kernel
def ask_fresh(
    work: Workspace,
    letters: Letters,
    played: Annotated[Uint16, "copies"],
    effort: int,
    size: int,
    left: int,
    rows: Annotated[Uint16, "played, tiles + 1"],
    guesses: Annotated[Int64, "given"],
) -> int:
    """As DECIDE in entries.py, once these letters are `played`. A given guess must be fresh."""
    node = root_node(work, size, left, rows, guesses)
    begin(work, letters)
    spend(letters, node.level, played)
    if len(guesses):
        node.left = left  # a given guess may waste a turn
        return _decide_guess(work, letters, node, guesses[0])
    return _decide(work, letters, node, effort)


@recursive
def _decide(work: Workspace, letters: Letters, node: Node, effort: int) -> int:
    """The node's verdict, going on from what a lesser effort found."""
    if node.verdict == OPEN:
        node.verdict = _look_up(work, letters, node)
    if node.verdict == UNKNOWN and effort != KNOWN:
        node.verdict = _suspect(work, letters, node)
    if node.verdict != SUSPECTED or effort != DEEP:
        return node.verdict
    gather_pairs(work, letters, node)
    for guess in _list_guesses(work, letters, node):
        if leaves_twins(work, letters, node, guess):
            continue
        if _decide_guess(work, letters, node, guess) == WON:
            return conclude(work, node, WON, guess)
        if stopped(work):
            return GAVE_UP
        learn_pair(work, letters, node)
    return conclude(work, node, refute(work, candidates_of(work, node)), NO_GUESS)


@inlined
def _decide_guess(work: Workspace, letters: Letters, node: Node, guess: int) -> int:
    """One lost group is enough, so every group gets each effort before any gets the next."""
    groups = _split(work, node, guess)
    spend(letters, node.level + 1, work.letters[guess])
    for effort in range(KNOWN, DEEP + 1):
        for group in groups:
            group.verdict = _decide(work, letters, group, effort)
            if group.verdict >= REFUTED:  # or the search was stopped
                return group.verdict
    return WON


@helper
def _split(work: Workspace, node: Node, guess: int) -> Array:
    """The groups, largest first, but for those of one candidate with a guess left to name it."""
    shown, count = count_colours(work, node, guess), 0
    for code in shown:
        if code != work.green and (work.sizes[code] > 1 or node.left < 2):
            insert_by_size(work.sizes, shown, count, code)
            count += 1
        else:
            work.sizes[code] = 0
    return make_groups(work, node, guess, shown[:count])


@helper
def _look_up(work: Workspace, letters: Letters, node: Node) -> int:
    if node.left > 0 and node.size == top_of(work, node):  # the last candidate is named
        node.winner = work.as_guess[candidates_of(work, node)[0]]
        return WON
    if node.left < 2:
        return refute(work, candidates_of(work, node))
    if not work.commutative and has_twins(work, letters, node):
        return REFUTED
    identify(work, node)
    keys = letters.keys[node.level]
    node.low, node.high = node.low ^ keys[0], node.high ^ keys[1]
    verdict, winner = recall(work, node, WIN)
    node.winner = winner - 1
    if verdict == REFUTED:
        return refute(work, candidates_of(work, node))
    return UNKNOWN if verdict == MISSING else verdict


@helper
def _suspect(work: Workspace, letters: Letters, node: Node) -> int:
    """Count the letters of the node's hard families. A superset of a lost set is lost."""
    enter(work, node)
    for family in list_families(work, node, FAMILIES):
        words = candidates_of(work, family_node(work, node, family))
        if lacks_cover(work, letters, node, words):
            return conclude(work, node, refute(work, words), NO_GUESS)
    return SUSPECTED


@helper
def _list_guesses(work: Workspace, letters: Letters, node: Node) -> Array:
    """The fresh, legal guesses that may win."""
    work.state.nodes += 1
    enter(work, node)
    order, count = work.order[node.level], 0
    for block, bits in enumerate(work.legal[node.level]):
        bits &= letters.fresh[node.level, block]
        while bits:
            order[count], bits = block * LANES + lowest_bit(bits), bits & bits - 1
            count += 1
    return _best_peels(work, node, order[:count]) if node.size < LARGE else order[:count]


@helper
def _best_peels(work: Workspace, node: Node, guesses: Array) -> Array:
    """Those that peel off all that later guesses cannot, as in cover.py; the largest peel first."""
    peels, most, count = work.scores, 0, 0
    for place, guess in enumerate(guesses):
        work.unsorted[place], peels[guess] = guess, node.size - _largest_group(work, node, guess)
        most = max(most, peels[guess])
    least = max(node.size - top_of(work, node) - (node.left - 2) * most, 1)
    for peel in range(most, least - 1, -1):
        for guess in work.unsorted[: len(guesses)]:
            if peels[guess] == peel:
                guesses[count] = guess
                count += 1
    return guesses[:count]


@helper
def _largest_group(work: Workspace, node: Node, guess: int) -> int:
    largest = 0
    for code in count_colours(work, node, guess):
        largest = max(largest, 0 if code == work.green else work.sizes[code])
        work.sizes[code] = 0
    return largest
