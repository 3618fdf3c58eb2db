"""The fewest answers that are not won in time, by branch and bound.

A search ends in the same three ways as that for the least total. With two guesses left, one
answer of each group is won, so the guess with the most groups is best. With more, the search for a
sure win tells whether any answer must be lost, and only then are the guesses tried one by one.
"""

from guesstree.kernels.batches.pool import (
    enlist,
    has_room,
    in_table_order,
    score_pool,
    unrefuted,
    usual_score,
)
from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.classes import top_of, top_winner
from guesstree.kernels.core.groups import count_colours, insert_by_size, make_groups
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import LOSSES, identify, load_bound, save_bound
from guesstree.kernels.core.scan import best_guess, list_guesses, worth_trying
from guesstree.kernels.core.workspace import (
    COMPLETE,
    EXACT,
    LOST,
    NO_GUESS,
    REFUTED,
    SCANNED,
    SCREENED,
    SIZED,
    WON,
    Node,
    Workspace,
    stopped,
)
from guesstree.kernels.language import helper, inlined, recursive, variable
from guesstree.kernels.losses.known import raise_by_subsets, without_known
from guesstree.kernels.win.search import DEEP, decide
from guesstree.kernels.win.traps import least_trapping_first

SCREEN_AFTER = 4  # guesses
ROUNDS = 4
SELDOM_WON = 150  # candidates, with three guesses left: asking for a sure win then only costs time
NO_SCORE = variable(0)


@recursive
def least_lost(work: Workspace, node: Node, below: int) -> int:
    """The answers that an assessed node must lose, or a bound. The guess is left in `node.best`."""
    if not _needs_search(work, node, below):
        return node.bound
    guesses, best, tried = list_guesses(work, node, worth_trying(work, node), LOST), NO_GUESS, 0
    node.score = work.scores[guesses[0]] if len(guesses) else node.score
    if work.state.width != COMPLETE:
        guesses = least_trapping_first(work, node, guesses)[: work.state.width]
    while len(guesses) and below > node.bound and not stopped(work):
        guess, guesses, tried = guesses[0], guesses[1:], tried + 1
        lost = guess_lost(work, node, guess, below)
        if lost < below:
            best, below = guess, lost
        if tried == SCREEN_AFTER and node.left == 3:
            guesses = screen_lost(work, node, without_known(work, node, guesses, below), below)
    node.bound, node.best, node.stage = below, best, SCANNED if best == NO_GUESS else EXACT
    node.narrowed = work.state.width != COMPLETE
    save_bound(work, node, LOSSES, work.state.width)
    return below


@inlined
def guess_lost(work: Workspace, node: Node, guess: int, below: int) -> int:
    """All the groups get their cheap bounds before any is searched."""
    groups, lost = _split(work, node, guess), 0
    for group in groups:
        if lost < below:
            lost += _bound_cheaply(work, group, below - lost)
    for group in groups:
        if lost < below and group.stage != EXACT:
            lost -= group.bound
            least_lost(work, group, below - lost)
            lost += group.bound
    return lost


@helper
def assess_lost(work: Workspace, node: Node) -> None:
    """Give a new node its bound, from its size and the memo."""
    if node.left < 2:
        node.bound, node.stage = node.size - node.left * top_of(work, node), EXACT
        node.best = top_winner(work, node)
        return
    node.bound = 0
    identify(work, node)
    load_bound(work, node, LOSSES)
    if node.left == 2:  # no guess makes more groups of a subset
        node.bound = max(node.bound, node.size - node.score)


@helper
def _bound_cheaply(work: Workspace, group: Node, below: int) -> int:
    assess_lost(work, group)
    if group.bound < below:
        raise_by_subsets(work, group)
    return group.bound


@helper
def screen_lost(work: Workspace, node: Node, guesses: Array, below: int) -> Array:
    """As `screen` for totals. Only groups with two guesses left are scored."""
    for _ in range(ROUNDS):
        for guess in in_table_order(work, guesses):
            if not has_room(work, node):
                _flush(work)
            work.guess_bounds[guess] = (
                0 if stopped(work) else _enlist_groups(work, node, guess, below)
            )
        _flush(work)
        guesses = unrefuted(work, guesses, below)
    return guesses


@helper
def _enlist_groups(work: Workspace, node: Node, guess: int, below: int) -> int:
    lost, hoped = 0, 0.0
    for group in _split(work, node, guess):
        if lost + hoped >= below:
            break
        lost += _bound_cheaply(work, group, below - lost if group.left == 2 else 0)
        if lost + hoped < below and group.stage == SIZED and group.left == 2:
            enlist(work, group)
            hoped += max(group.size - usual_score(work, group), 0.5) - group.bound
    return lost


@helper
def _flush(work: Workspace) -> None:
    for group in score_pool(work, False):
        if group.stage == SCREENED:
            rise = max(group.size - group.score - group.bound, 0)
            group.bound += rise
            work.guess_bounds[group.played] += rise
            save_bound(work, group, LOSSES, COMPLETE)


@helper
def _split(work: Workspace, node: Node, guess: int) -> Array:
    """The groups that may lose an answer, largest first."""
    shown, count = count_colours(work, node, guess), 0
    for code in shown:
        if code != work.green and work.sizes[code] >= node.left:  # fewer are guessed one by one
            insert_by_size(work.sizes, shown, count, code)
            count += 1
        else:
            work.sizes[code] = 0
    return make_groups(work, node, guess, shown[:count])


@helper
def _needs_search(work: Workspace, node: Node, below: int) -> bool:
    """Settle the node if that needs no search of its guesses, and say whether it does."""
    if node.stage == EXACT or node.bound >= below or stopped(work):
        return False
    enter(work, node)
    if node.left == 2:  # the win's own group is one of those counted
        node.best, node.score = best_guess(work, node, NO_GUESS, NO_SCORE)
        node.bound, node.stage = node.size - node.score, EXACT
        save_bound(work, node, LOSSES, COMPLETE)
    elif node.bound == 0 and (below == 1 or node.size < SELDOM_WON or node.left > 3):
        # If `below` is 1, a refutation is all that is needed.
        verdict = decide(work, node, DEEP)
        node.bound = int(verdict == REFUTED)
        if verdict == WON:
            node.best, node.stage = node.winner, EXACT
    work.state.nodes += node.stage != EXACT
    return node.stage != EXACT and node.bound < below
