"""Whether a position can always be won in time, if no letter may be played in two guesses.

The one exception is a guess that is sure to win: the last candidate may be named. So a candidate
is not always legal, and even two may be lost. But a subset is still never harder, a guess that
splits nothing still never helps, and the order in which letters were spent does not matter.

Each guess leaves few of the others fresh, so the search is never narrowed.
"""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Array, Int64, Uint16
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.core.blocks import as_bits, has_bit
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.counts import count_repeats
from guesstree.kernels.core.groups import count_colours, insert_by_size, make_groups
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import MISSING, WIN, identify, recall
from guesstree.kernels.core.root import root_node
from guesstree.kernels.core.scan import NO_REPEATS
from guesstree.kernels.core.workspace import (
    FAMILIES,
    GAVE_UP,
    NO_GUESS,
    REFUTED,
    UNKNOWN,
    WON,
    Node,
    Workspace,
    candidates_of,
    stopped,
)
from guesstree.kernels.fresh.cover import MOST_WORDS, drop_coverless
from guesstree.kernels.fresh.letters import Letters, begin, spend
from guesstree.kernels.fresh.twins import has_twins
from guesstree.kernels.language import helper, inlined, recursive, variable
from guesstree.kernels.simd import LANES, lowest_bit
from guesstree.kernels.win.subsets import family_node, list_families
from guesstree.kernels.win.verdicts import conclude, refute

PATIENCE = variable(200_000_000)  # work, for the covers of one family
NO_PATIENCE = variable(0)  # a small node is often won at once, so only its peels' sizes are used


@kernel
def ask_fresh(
    work: Workspace,
    letters: Letters,
    played: Annotated[Uint16, "copies"],
    deep: bool,
    size: int,
    left: int,
    rows: Annotated[Uint16, "played, tiles + 1"],
    guesses: Annotated[Int64, "given"],
) -> int:
    """As DECIDE in entries.py if `deep`, else as SUSPECT, once these letters are `played`.

    A given guess must be fresh.
    """
    node = root_node(work, size, left, rows, guesses)
    begin(work, letters)
    spend(letters, node.level, played)
    if len(guesses):
        node.left = left  # a given guess may waste a turn
        return _decide_guess(work, letters, node, guesses[0])
    verdict = _look_up(work, letters, node)
    return _decide(work, letters, node) if verdict == UNKNOWN and deep else verdict


@recursive
def _decide(work: Workspace, letters: Letters, node: Node) -> int:
    """The verdict of a node that `_look_up` left open."""
    for guess in _worth_trying(work, letters, node):
        if has_bit(work.alive[node.level], guess):
            if _decide_guess(work, letters, node, guess) == WON:
                return conclude(work, node, WON, guess)
            if stopped(work):
                return GAVE_UP
    return conclude(work, node, refute(work, candidates_of(work, node)), NO_GUESS)


@inlined
def _decide_guess(work: Workspace, letters: Letters, node: Node, guess: int) -> int:
    """One lost group is enough, so all are looked up before any is searched."""
    groups = _split(work, node, guess)
    spend(letters, node.level + 1, work.letters[guess])
    for group in groups:
        group.verdict = _look_up(work, letters, group)
        if group.verdict == REFUTED:
            return REFUTED
    hardest = _hardest(work, groups)
    for turn in range(len(groups)):  # the hardest goes first, and then the largest
        group = groups[hardest if turn == 0 else turn - (turn <= hardest)]
        if group.verdict == UNKNOWN:
            group.verdict = _decide(work, letters, group)
        if group.verdict != WON:
            return group.verdict
    return WON


@helper
def _hardest(work: Workspace, groups: Array) -> int:
    """The place of the open group with the largest family, which leaves the fewest guesses."""
    hardest = most = 0
    for place, group in enumerate(groups):
        if group.verdict == UNKNOWN:
            for family in list_families(work, group, FAMILIES):
                if family >> 48 > most:  # those bits hold its worth
                    hardest, most = place, family >> 48
    return hardest


@helper
def _worth_trying(work: Workspace, letters: Letters, node: Node) -> Array:
    """The fresh guesses. Only those stay alive that may win each hard family, and a small node."""
    guesses = _fresh_guesses(work, letters, node)
    as_bits(guesses, work.alive[node.level])
    for family in list_families(work, node, FAMILIES):
        words = candidates_of(work, family_node(work, node, family))
        drop_coverless(work, letters, node, words[:MOST_WORDS], guesses, PATIENCE)
    if node.size <= MOST_WORDS:
        drop_coverless(work, letters, node, candidates_of(work, node), guesses, NO_PATIENCE)
    return guesses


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
    if node.left == 2:
        return _split_completely(work, letters, node)
    identify(work, node)
    keys = letters.keys[node.level]
    node.low, node.high = node.low ^ keys[0], node.high ^ keys[1]
    verdict, winner = recall(work, node, WIN)
    node.winner = winner - 1
    if verdict == REFUTED:
        return refute(work, candidates_of(work, node))
    return UNKNOWN if verdict == MISSING else verdict


@helper
def _split_completely(work: Workspace, letters: Letters, node: Node) -> int:
    """With two guesses left, the first must leave no repeat. A few words often defeat all."""
    candidates, enough = candidates_of(work, node), top_of(work, node) + 1
    for guess in _fresh_guesses(work, letters, node):
        while count_repeats(work, candidates[:enough], guess, NO_REPEATS) == 0:
            if enough == node.size:
                node.winner = guess
                return WON
            enough += 1
    return refute(work, candidates[:enough])


@helper
def _fresh_guesses(work: Workspace, letters: Letters, node: Node) -> Array:
    """Those that are legal too, as order[level]."""
    work.state.nodes += 1
    enter(work, node)
    order, count = work.order[node.level], 0
    for block, bits in enumerate(work.legal[node.level]):
        bits &= letters.fresh[node.level, block]
        while bits:
            order[count], bits = block * LANES + lowest_bit(bits), bits & bits - 1
            count += 1
    return order[:count]
