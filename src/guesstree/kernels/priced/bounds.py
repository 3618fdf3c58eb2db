"""Lower bounds on a node's cost, and their screening in batches.

A strategy *costs* `guess_price` for each guess that an answer takes, and `loss_price` for each
answer that is still open when the guesses run out. Play goes on after that, so a node with no
guesses left only costs its guesses: its parent has paid for its losses.

The two terms are bounded apart. A guess totals at least 3n less its score, as in core/scan.py. With
one guess left it loses all that it does not win, and with two it loses its repeats.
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
from guesstree.kernels.core.classes import link_mates, top_of
from guesstree.kernels.core.counts import count_repeats
from guesstree.kernels.core.groups import count_colours, insert_by_size, make_groups
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import PRICED, identify, load_bound, save_bound
from guesstree.kernels.core.scan import NO_REPEATS, best_guess, best_member
from guesstree.kernels.core.workspace import (
    COMPLETE,
    EXACT,
    NO_GUESS,
    SCANNED,
    SCREENED,
    SIZED,
    Node,
    Workspace,
    candidates_of,
    stopped,
)
from guesstree.kernels.language import helper, variable
from guesstree.kernels.total.screen import HOPE, ROUNDS

FEW = 14  # candidates; in larger sets a member hardly ever splits all the rest
SMALLEST = 10  # candidates; a smaller group is scanned sooner than it is pooled
ONE = variable(1)


@helper
def cost_of(work: Workspace, node: Node, score: int, groups: int, top: int) -> int:
    """The least cost of a guess that scores no more, and makes no more groups."""
    lost = node.size - top if node.left == 1 else node.size - groups if node.left == 2 else 0
    return work.guess_price * (3 * node.size - score) + work.loss_price * max(lost, 0)


@helper
def floor_of(work: Workspace, node: Node) -> int:
    """What a flawless member would cost, or more if no guess scores so much in the parent."""
    top = top_of(work, node)
    return cost_of(work, node, min(node.size + top, node.score), node.score, top)


@helper
def split_priced(work: Workspace, node: Node, guess: int) -> tuple[Array, int]:
    """The groups that need a search as nodes, largest first, and the guess's bound from sizes."""
    shown, count = count_colours(work, node, guess), 0
    total, lost = node.size, node.size - work.sizes[work.green] if node.left == 1 else 0
    most_settled = 1 if work.commutative else 2  # a pair of mates is won at once
    for code in shown:
        size = work.sizes[code]
        if code != work.green and size > most_settled:
            insert_by_size(work.sizes, shown, count, code)
            count += 1
            continue
        work.sizes[code] = 0
        if code != work.green:  # play one, then the other
            total += 2 * size - 1
            lost += size == node.left == 2
    groups = make_groups(work, node, guess, shown[:count])
    cost = work.guess_price * total + work.loss_price * lost
    for group in groups:
        group.bound = floor_of(work, group)
        cost += group.bound
    return groups, cost


@helper
def assess_priced(work: Workspace, node: Node) -> None:
    """Raise a new node's floor by its members and the memo."""
    if node.size <= FEW:
        member, score = best_member(work, node, NO_REPEATS)
        top = top_of(work, node)
        if score == node.size + top:  # a flawless member meets the floor
            node.best, node.stage = member, EXACT
            return
        node.bound = max(node.bound, cost_of(work, node, node.size + top - 1, node.size, top))
    identify(work, node)
    load_bound(work, node, PRICED)


@helper
def scan_priced(work: Workspace, node: Node) -> None:
    """Raise the bound by one ply. With two guesses left, `node.best` then makes the most groups."""
    enter(work, node)
    member, score = best_member(work, node, node.size)
    groups = node.size - count_repeats(work, candidates_of(work, node), member, node.size)
    guess, groups = best_guess(work, node, member, groups if node.left == 2 else score)
    node.score, node.best = max(score, groups), member if node.left == 1 else guess
    node.bound = max(node.bound, cost_of(work, node, node.score, groups, top_of(work, node)))
    node.stage = SCANNED
    save_bound(work, node, PRICED, COMPLETE)


@helper
def scan_groups(work: Workspace, groups: Array, cost: int, below: int) -> int:
    """Raise new groups' bounds, and `cost` with them, in passes until it reaches `below`."""
    for group in groups:
        if cost < below:
            cost -= group.bound
            assess_priced(work, group)
            cost += group.bound
    for group in groups:
        if cost < below and group.stage < SCREENED and not stopped(work):
            cost -= group.bound
            scan_priced(work, group)
            cost += group.bound
    return cost


@helper
def screen_priced(work: Workspace, node: Node, guesses: Array, below: int) -> Array:
    """As `screen` for totals."""
    for _ in range(ROUNDS):
        scored = 0
        for guess in in_table_order(work, guesses):
            if not has_room(work, node):
                scored += _flush(work, node)
            work.guess_bounds[guess] = (
                0 if stopped(work) else _enlist_groups(work, node, guess, below)
            )
        scored += _flush(work, node)
        guesses = unrefuted(work, guesses, below)
        if not scored:
            break
    return guesses


@helper
def _enlist_groups(work: Workspace, node: Node, guess: int, below: int) -> int:
    """Pool as many of a guess's groups as seem enough to refute it. Returns its bound so far."""
    groups, cost = split_priced(work, node, guess)
    hoped = 0.0
    for group in groups:
        if cost + hoped >= below:
            break
        cost -= group.bound
        assess_priced(work, group)
        cost += group.bound
        if group.stage == SIZED and group.size >= SMALLEST and cost < below:
            enlist(work, group)
            usual = int(usual_score(work, group) + 0.5)
            hoped += HOPE * max(cost_of(work, group, usual, usual, ONE) - group.bound, 0)
    return cost


@helper
def _flush(work: Workspace, node: Node) -> int:
    """Bound the node's groups in the pool, and say for how many that was worth a batch.

    With two guesses left, the losses need the most groups, so the win is added afterwards.
    """
    scored, count_wins = 0, node.left != 3
    for group in score_pool(work, count_wins):
        if group.stage == SCREENED:
            words, groups = work.pool_words[group.start : group.start + group.size], group.score
            top = link_mates(work, words)
            if not count_wins and (work.commutative or _member_makes(work, words, groups)):
                group.score += top
            rise = max(cost_of(work, group, group.score, groups, top) - group.bound, 0)
            group.bound, group.best = group.bound + rise, NO_GUESS
            work.guess_bounds[group.played] += rise
            save_bound(work, group, PRICED, COMPLETE)
            scored += 1
    return scored


@helper
def _member_makes(work: Workspace, words: Array, groups: int) -> bool:
    """Whether one of the words splits them into so many groups."""
    repeats = len(words) - groups
    for answer in words:
        if count_repeats(work, words, work.as_guess[answer], repeats) <= repeats:
            return True
    return False
