"""The ways from Python into the searches: one kernel for each objective.

All of them answer these questions, and leave the rest in the root node:

LEAST   the position's total, or its bound
GUESS   the same, starting with guesses[0]; `ask` goes on to the first that is under `below`
LIST    the number of guesses worth trying, which are left in order[1], with `guess_bounds`
SCREEN  nothing, but each of the guesses gets its `guess_bounds`, raised towards `below`

`ask` also takes these, which give a verdict, and leave the root's `winner` or the `witness`:

DECIDE        whether the position can be won in time
DECIDE_GUESS  the same, starting with guesses[0], which is then the winner
SUSPECT       as DECIDE, but it only looks for a lost subset
HOPELESS      1 if guesses[0] is lost, and that seemed quicker to show than a total of `below`
"""

from typing import Annotated

from guesstree.kernels.boundary.arrays import (
    Int64,
    Uint16,
)
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.core.groups import split
from guesstree.kernels.core.root import root_node
from guesstree.kernels.core.scan import list_guesses
from guesstree.kernels.core.workspace import LOST, Workspace
from guesstree.kernels.losses.search import assess_lost, guess_lost, least_lost, screen_lost
from guesstree.kernels.priced.bounds import (
    assess_priced,
    floor_of,
    scan_groups,
    screen_priced,
    split_priced,
)
from guesstree.kernels.priced.search import guess_priced, least_priced
from guesstree.kernels.total.bounds import assess, tighten
from guesstree.kernels.total.screen import screen
from guesstree.kernels.total.search import guess_total, is_hopeless, least_total
from guesstree.kernels.weighted.screen import list_by_priority
from guesstree.kernels.weighted.search import (
    BY_ONE_PLY,
    BY_SEARCH,
    assess_cost,
    guess_cost,
    least_cost,
)
from guesstree.kernels.win.search import DEEP, SHALLOW, decide, decide_guess
from guesstree.kernels.win.traps import least_trapping_first

LEAST, GUESS, LIST, SCREEN, DECIDE, DECIDE_GUESS, SUSPECT, HOPELESS = range(8)

Rows = Annotated[Uint16, "played, tiles + 1"]  # a guess's letters, and the code of its colours
Guesses = Annotated[Int64, "given"]  # columns of the table


@kernel
def ask(
    work: Workspace, question: int, size: int, left: int, rows: Rows, guesses: Guesses, below: int
) -> int:
    """For equally likely answers that must all be won."""
    node = root_node(work, size, left, rows, guesses)
    if len(guesses):
        node.left = left  # a given guess may waste a turn
    if question == LEAST:
        assess(work, node)
        return least_total(work, node, below)
    if question == GUESS:
        total = LOST
        for guess in guesses:
            groups, total = split(work, node, guess)
            total, node.best = guess_total(work, groups, total, below), guess
            if total < below:
                break
        return total
    if question == LIST:
        listed = list_guesses(work, node, work.legal[1], below)
        for guess in listed:
            work.guess_bounds[guess] = 3 * size - work.scores[guess]
        return len(listed)
    if question == SCREEN:
        for guess in screen(work, node, guesses, below):
            groups, total = split(work, node, guess)
            work.guess_bounds[guess] = tighten(work, groups, total, below)
        return 0
    if question == HOPELESS:
        return is_hopeless(work, node, guesses[0], below)
    if question == DECIDE_GUESS:
        return decide_guess(work, node, guesses[0])
    return decide(work, node, DEEP if question == DECIDE else SHALLOW)


@kernel
def ask_weighted(
    work: Workspace, question: int, size: int, left: int, rows: Rows, guesses: Guesses, below: int
) -> int:
    """For weighted answers. A guess's cost is its total."""
    node = root_node(work, size, left, rows, guesses)
    if question == LEAST:
        assess_cost(work, node)
        return least_cost(work, node, below)
    if question == LIST:
        return list_by_priority(work, node, below)
    node.left, last_step = max(left, 0), BY_SEARCH if question == GUESS else BY_ONE_PLY
    for guess in guesses:
        work.guess_bounds[guess], node.late = guess_cost(work, node, guess, below, last_step)
    return work.guess_bounds[guesses[0]] if len(guesses) else 0


@kernel
def ask_losses(
    work: Workspace, question: int, size: int, left: int, rows: Rows, guesses: Guesses, below: int
) -> int:
    """For the number of answers that are lost."""
    node = root_node(work, size, left, rows, guesses)
    if question == LEAST:
        assess_lost(work, node)
        return least_lost(work, node, below)
    if question == LIST:
        work.guess_bounds[:] = 0
        return len(least_trapping_first(work, node, list_guesses(work, node, work.legal[1], LOST)))
    node.left = left  # a given guess may waste a turn
    if question == GUESS:
        return guess_lost(work, node, guesses[0], below)
    screen_lost(work, node, guesses, below)
    return 0


@kernel
def ask_priced(
    work: Workspace, question: int, size: int, left: int, rows: Rows, guesses: Guesses, below: int
) -> int:
    """For the total plus a price for each answer lost. It is due where no guess is left."""
    node, due = root_node(work, size, left, rows, guesses), work.loss_price * size * (left == 0)
    if question == LEAST:
        node.bound = floor_of(work, node)
        assess_priced(work, node)
        return due + least_priced(work, node, below - due)
    if question == LIST:
        listed = list_guesses(work, node, work.legal[1], LOST)
        for guess in listed:
            work.guess_bounds[guess] = due + work.guess_price * (3 * size - work.scores[guess])
        return len(listed)
    node.left = max(left, 0)  # a given guess may waste a turn
    if question == GUESS:
        return due + guess_priced(work, node, guesses[0], below - due)
    screened = work.order[1, : len(guesses)]
    for place, guess in enumerate(guesses):
        screened[place] = guess
    for guess in screen_priced(work, node, screened, below - due):
        groups, cost = split_priced(work, node, guess)
        work.guess_bounds[guess] = scan_groups(work, groups, cost, below - due)
    for guess in guesses:
        work.guess_bounds[guess] += due
    return 0
