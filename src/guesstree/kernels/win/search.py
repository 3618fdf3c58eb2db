"""Whether a position can always be won in time.

It can if some guess leaves only groups that can, with one guess fewer. It is refuted once every
guess has a lost group. Each refutation leaves a *witness* (verdicts.py), which refutes other
guesses (dominance.py) and later positions (cores.py) without a search.

A win or a refutation is always a proof. A narrowed search may give up instead: it does so in a
position once it has tried a few guesses for each unit of its width.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import has_bit
from guesstree.kernels.core.groups import split
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.scan import complete_splitter, list_guesses
from guesstree.kernels.core.workspace import (
    COMPLETE,
    FAMILIES,
    GAVE_UP,
    LOST,
    NO_GUESS,
    NORMAL,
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
from guesstree.kernels.language import helper, inlined, recursive, variable
from guesstree.kernels.win.cores import cores_within, learn, words_of_core
from guesstree.kernels.win.cover import lacks_cover
from guesstree.kernels.win.dominance import drop_dominated, drop_guesses
from guesstree.kernels.win.risk import add_guilt, add_risk, guiltiest_first, safest_first
from guesstree.kernels.win.subsets import family_node, list_families, shrink
from guesstree.kernels.win.traps import least_trapping_first
from guesstree.kernels.win.verdicts import conclude, judge, refute, witness_of

REFUTED_A_WIDTH = 4  # guesses that count as one undecided guess
COVER_AFTER = 2  # refuted guesses, after which the node is probably lost
COSTLY_LEFT, COSTLY_SIZE = 5, 200  # guesses and candidates
TRAPS_FROM = 100  # candidates, from which it pays to order guesses as traps.py does
# With so many candidates, and guesses left at the root, large groups take minutes: they go last.
VAST, VAST_LEFT = 1000, 7
KNOWN, SHALLOW, DEEP = map(variable, range(3))  # efforts: the memo and cores; families; guesses


@helper
def decide(work: Workspace, node: Node, effort: int) -> int:
    """The node's verdict. A SHALLOW effort only looks for a lost subset, and else suspects it."""
    node.verdict = OPEN
    return _decide(work, node, effort)


@helper
def decide_guess(work: Workspace, node: Node, guess: int) -> int:
    """The verdict after this guess. Callers share this one copy of the inlined function."""
    return _decide_guess(work, node, guess)


@recursive
def _decide(work: Workspace, node: Node, effort: int) -> int:
    """As `decide`, going on from what an earlier, shallow effort found."""
    # 1. What is known of the position, and of its hard families.
    if node.verdict == OPEN:
        node.verdict = _look_up(work, node)
    if node.verdict == UNKNOWN and effort != KNOWN:
        node.verdict = SUSPECTED
        for family in _families(work, node):
            if _decide(work, family_node(work, node, family), DEEP) == REFUTED:
                return conclude(work, node, REFUTED, NO_GUESS)  # a superset of a lost set is lost
    if node.verdict != SUSPECTED or effort != DEEP:
        return node.verdict

    # 2. Its guesses. Each refutation takes others with it.
    assert node.left > 2  # so a refuted guess always has a lost group, which is a node
    blame, refuted, undecided = new_stamp(work), 0, 0
    guesses = _live_guesses(work, node, blame)
    for place, guess in enumerate(guesses):
        if not has_bit(work.alive[node.level], guess):
            continue
        verdict = _decide_guess(work, node, guess)
        if verdict == WON:
            return conclude(work, node, WON, guess)
        if verdict == REFUTED:
            refuted += 1
            _drop_others(work, node, guesses[place + 1 :], blame)
            if refuted == COVER_AFTER and lacks_cover(work, node):
                refute(work, candidates_of(work, node))
                return _save_refutation(work, node)
        undecided += verdict == GAVE_UP
        if stopped(work) or _is_too_wide(work, node, refuted, undecided):
            return conclude(work, node, GAVE_UP, NO_GUESS)
    _blamed_as_witness(work, node, blame)
    return conclude(work, node, GAVE_UP, NO_GUESS) if undecided else _save_refutation(work, node)


@inlined
def _decide_guess(work: Workspace, node: Node, guess: int) -> int:
    """One lost group is enough, so every group gets each effort before any gets the next."""
    groups, total = split(work, node, guess)
    if total >= LOST:
        return refute(work, candidates_of(work, node))
    vast = work.mode != NORMAL and node.size >= VAST and node.level + node.left > VAST_LEFT
    for effort in range(KNOWN, DEEP + 1):
        if effort == SHALLOW and _is_costly(node) and not vast:
            guiltiest_first(work, groups)
        for index in range(len(groups)):
            group = groups[len(groups) - 1 - index if vast and effort == DEEP else index]
            verdict = _decide(work, group, effort)
            if verdict == REFUTED and _is_costly(node):
                add_guilt(work, node, witness_of(work))
            if verdict == REFUTED or (verdict == GAVE_UP and effort == DEEP):
                enter(work, group)  # `drop_dominated` reads the lost group's legal guesses
                return verdict
    return WON


@helper
def _is_too_wide(work: Workspace, node: Node, refuted: int, undecided: int) -> bool:
    width = work.state.width
    return width != COMPLETE and node.left > 3 and undecided + refuted // REFUTED_A_WIDTH >= width


@helper
def _look_up(work: Workspace, node: Node) -> int:
    """The verdict from the memo or a learned core, or from one scan with two guesses left.

    The memo keeps no witness, so a node that it refutes goes on, in search of a small one.
    """
    verdict = judge(work, node)
    if verdict != OPEN and (verdict != REFUTED or node.left < 2):
        return verdict
    enter(work, node)
    for core in cores_within(work, node, node.left, 1):
        return refute(work, words_of_core(work, core))
    if node.left > 2:
        return UNKNOWN if verdict == OPEN else verdict
    guess = complete_splitter(work, node)[0] if verdict == OPEN else NO_GUESS
    if guess != NO_GUESS:
        return conclude(work, node, WON, guess)
    shrink(work, node)
    return _save_refutation(work, node)


@helper
def _families(work: Workspace, node: Node) -> Array:
    room = len(work.nodes) - node.level > node.left + 3  # a family takes up a level
    if not room:
        return work.suspects[node.level, :0]
    enter(work, node)  # a family inherits the node's legal guesses
    return list_families(work, node, FAMILIES)


@helper
def _live_guesses(work: Workspace, node: Node, blame: int) -> Array:
    """The guesses to try, best splits first, after dropping those that learned cores refute."""
    work.state.nodes += 1
    enter(work, node)
    if _is_costly(node):
        work.risk[node.level, :] = 0
    legal, alive = work.legal[node.level], work.alive[node.level, : work.legal.shape[1]]
    for block in range(len(legal)):
        alive[block] = legal[block]
    for core in cores_within(work, node, node.left - 1, len(work.cores_found)):
        if drop_guesses(work, node, words_of_core(work, core), legal):
            _blame(work, node, words_of_core(work, core), blame)
    guesses = list_guesses(work, node, alive, LOST)
    trapping = node.size >= TRAPS_FROM and node.left > 3
    return least_trapping_first(work, node, guesses) if trapping else guesses


@helper
def _drop_others(work: Workspace, node: Node, rest: Array, blame: int) -> None:
    """Use the witness against the guess just refuted on the node's other guesses."""
    _blame(work, node, witness_of(work), blame)
    drop_dominated(work, node, witness_of(work))
    if _is_costly(node):
        add_risk(work, node, witness_of(work))
        safest_first(work, node, rest)


@helper
def _is_costly(node: Node) -> bool:
    """Whether refuting a guess takes so long that it pays to choose the next one with care."""
    return node.left >= COSTLY_LEFT and node.size >= COSTLY_SIZE


@helper
def _blame(work: Workspace, node: Node, lost: Array, blame: int) -> None:
    for answer in lost:
        work.blame[node.level, answer] = blame


@helper
def _blamed_as_witness(work: Workspace, node: Node, blame: int) -> None:
    """The words that refuted the guesses are lost by themselves: they still refute each guess.

    A guess that scored too little to be listed leaves them all together, so it is of no use.
    """
    size = 0
    for answer in candidates_of(work, node):
        work.witness[size] = answer
        size += work.blame[node.level, answer] == blame
    work.state.witness_size = size


@helper
def _save_refutation(work: Workspace, node: Node) -> int:
    learn(work, node)
    return conclude(work, node, REFUTED, NO_GUESS)
