"""The ways from Python into the searches.

Every kernel is compiled and loaded apart, with its own copy of its helpers. So the questions that
share helpers share one kernel.
"""

from guesstree.kernels.compiler.jit import helper, kernel
from guesstree.kernels.compiler.reference import reference
from guesstree.kernels.core.groups import split
from guesstree.kernels.core.root import root_node
from guesstree.kernels.core.scan import list_guesses
from guesstree.kernels.core.workspace import Array, Node, Workspace
from guesstree.kernels.total.bounds import assess, tighten
from guesstree.kernels.total.screen import screen
from guesstree.kernels.total.search import guess_total, least_total, score_to_beat
from guesstree.kernels.weighted.screen import queue_guesses
from guesstree.kernels.weighted.search import assess_cost, guess_cost, least_cost
from guesstree.kernels.win.search import DEEP, SHALLOW, decide, decide_guess

LEAST, GUESS, LIST, SCREEN, DECIDE, DECIDE_GUESS, SUSPECT = range(7)


@kernel
def ask(
    space: Workspace, question: int, size: int, left: int, rows: Array, guesses: Array, below: int
) -> int:
    """Answer a question about a position whose answers are equally likely.

    LEAST gives the total or its bound, and GUESS that of guesses[0]. DECIDE, DECIDE_GUESS and
    SUSPECT give a verdict. LIST fills order[1] and gives its length. SCREEN replaces each of the
    guesses by its bound. Whatever else was found is left in the root node.
    """
    work = reference(space)
    node = root_node(work, size, left, rows)
    if len(guesses):
        node.left = left  # a given guess may waste a turn
    if question == LEAST:
        assess(work, node)
        return least_total(work, node, below)
    if question == GUESS:
        groups, total = split(work, node, guesses[0])
        return guess_total(work, groups, total, below)
    if question == LIST:
        return len(list_guesses(work, node, work.legal[1], score_to_beat(node, below)))
    if question == SCREEN:
        _bound_guesses(work, node, guesses, below)
        return 0
    if question == DECIDE_GUESS:
        return decide_guess(work, node, guesses[0])
    return decide(work, node, DEEP if question == DECIDE else SHALLOW)


@kernel
def ask_weighted(
    space: Workspace, question: int, size: int, left: int, rows: Array, guesses: Array, below: int
) -> int:
    """As `ask`, for weighted costs. It takes LEAST, GUESS and LIST, which fills queue[1]."""
    work = reference(space)
    node = root_node(work, size, left, rows)
    if question == LEAST:
        assess_cost(work, node)
        return least_cost(work, node, below)
    if question == GUESS:
        node.left = max(left, 0)  # a given guess may waste a turn
        cost, node.late = guess_cost(work, node, guesses[0], below)
        return cost
    return queue_guesses(work, node, below, -1)[0]


@helper
def _bound_guesses(work: Workspace, node: Node, guesses: Array, below: int) -> None:
    screen(work, node, guesses, below)
    for index, guess in enumerate(guesses):
        groups, total = split(work, node, guess)
        guesses[index] = tighten(work, groups, total, below)
