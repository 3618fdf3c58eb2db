"""Whether a position can always be won in time, if no letter may be played in two guesses.

The one exception is a guess that is sure to win: the last candidate may be named. So a candidate
is not always legal, and even two may be lost. But a subset is still never harder, a guess that
splits nothing still never helps, and the order in which letters were spent does not matter.

Each guess leaves few of the others fresh, so the search is never narrowed.
"""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Array, Int64, Uint16
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.counts import count_repeats
from guesstree.kernels.core.groups import count_colours, insert_by_size, make_groups, reset
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import MISSING, WIN, identify, recall
from guesstree.kernels.core.root import root_node
from guesstree.kernels.core.scan import NO_REPEATS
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
    new_stamp,
    stopped,
)
from guesstree.kernels.fresh.cover import lacks_cover
from guesstree.kernels.fresh.letters import Letters, begin, spend
from guesstree.kernels.fresh.twins import has_twins
from guesstree.kernels.language import helper, inlined, recursive, variable
from guesstree.kernels.simd import LANES, lowest_bit
from guesstree.kernels.win.subsets import family_node, list_families
from guesstree.kernels.win.verdicts import conclude, refute, witness_of

KNOWN, SHALLOW, DEEP = map(variable, range(3))  # efforts: twins and the memo; families; guesses
CHEAP_LEFT = 4  # guesses, above which a whole search is so dear that it pays to plan it
LARGE = 30  # candidates, from which guesses are tried on the blamed words, and not ordered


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
        return _decide_guess(work, letters, node, guesses[0], DEEP)
    return _decide(work, letters, node, effort)


@recursive
def _decide(work: Workspace, letters: Letters, node: Node, effort: int) -> int:
    """The node's verdict, going on from what a lesser effort found."""
    if node.verdict == OPEN:
        node.verdict, node.guilt = _look_up(work, letters, node), 0
    if node.verdict == UNKNOWN and effort != KNOWN:
        node.verdict = _suspect(work, letters, node)
    if node.verdict != SUSPECTED or effort != DEEP:
        return node.verdict

    # In a large node, the words that refuted earlier guesses refute most later ones, far sooner.
    blame, blamed = new_stamp(work), node
    large = node.size >= LARGE and len(work.nodes) - node.level > node.left + 3
    guesses = _fresh_guesses(work, letters, node)
    for guess in guesses if large else _best_peels(work, node, guesses):
        trial = DEEP if node.left <= CHEAP_LEFT else SHALLOW
        if blamed.level > node.level and _decide_guess(work, letters, blamed, guess, trial) != WON:
            continue
        if _decide_guess(work, letters, node, guess, DEEP) == WON:
            return conclude(work, node, WON, guess)
        if stopped(work):
            return GAVE_UP
        blamed = _blamed(work, letters, node, blame) if large else node
    return conclude(work, node, refute(work, candidates_of(work, blamed)), NO_GUESS)


@inlined
def _decide_guess(work: Workspace, letters: Letters, node: Node, guess: int, most: int) -> int:
    """WON unless a group is refuted with the `most` effort, or the search is stopped.

    One lost group is enough, so every group gets each effort before any gets the next.
    """
    groups = _split(work, node, guess)
    spend(letters, node.level + 1, work.letters[guess])
    for effort in range(KNOWN, most + 1):
        if effort == DEEP and node.left > CHEAP_LEFT:
            _hardest_first(work, groups)
        for group in groups:
            group.verdict = _decide(work, letters, group, effort)
            if group.verdict >= REFUTED:
                return group.verdict
    return WON


@helper
def _hardest_first(work: Workspace, groups: Array) -> None:
    """Start with the group of the hardest family, in which counting letters refutes the most."""
    spare = work.nodes[0]  # no position is on that level
    for place in range(1, len(groups)):
        if groups[place].guilt > groups[0].guilt:
            spare[0] = groups[place]
            for later in range(place, 0, -1):
                groups[later] = groups[later - 1]
            groups[0] = spare[0]


@helper
def _blamed(work: Workspace, letters: Letters, node: Node, blame: int) -> Node:
    """Add the witness to the blamed words, and make them a position with the node's guesses."""
    for answer in witness_of(work):
        work.blame[node.level, answer] = blame
    words, size = work.words[node.level + 1], 0
    for answer in candidates_of(work, node):
        words[size] = answer
        size += work.blame[node.level, answer] == blame
    subset = work.nodes[node.level + 1, 0]
    reset(subset, node.level + 1, size, node.left)
    subset.left = node.left  # a guess may waste a turn on these words
    enter(work, subset)
    spend(letters, subset.level, work.letters[0, :0])
    return subset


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
def _suspect(work: Workspace, letters: Letters, node: Node) -> int:
    """Count the letters of the node's hard families. A superset of a lost set is lost."""
    enter(work, node)
    for family in list_families(work, node, FAMILIES):
        words = candidates_of(work, family_node(work, node, family))
        node.guilt += family >> 48  # its worth
        if lacks_cover(work, letters, node, words):
            return conclude(work, node, refute(work, words), NO_GUESS)
    return SUSPECTED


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
