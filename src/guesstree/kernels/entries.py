"""The one way from Python into the searches, so that they are compiled and loaded once."""

from guesstree.kernels.compiler.jit import helper, kernel
from guesstree.kernels.compiler.reference import reference
from guesstree.kernels.core.groups import reset, split
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.scan import list_guesses
from guesstree.kernels.core.workspace import NO_GUESS, Array, Node, Workspace
from guesstree.kernels.total.bounds import assess, tighten
from guesstree.kernels.total.screen import screen
from guesstree.kernels.total.search import search
from guesstree.kernels.win.search import DEEP, SHALLOW, decide, decide_guess

LEAST_TOTAL, DECIDE, SUSPECT, LIST, SCREEN = range(5)


@kernel
def ask(
    space: Workspace, question: int, size: int, left: int, guesses: Array, below: int
) -> tuple[int, int]:
    """Answer a question about the position with candidates words[1, :size] and guesses legal[0].

    LEAST_TOTAL gives the total or its bound, and DECIDE or SUSPECT the verdict, with the guess to
    play; that is guesses[0] if there is one. LIST gives the length of order[1]. SCREEN replaces
    each of the guesses by its bound.
    """
    work = reference(space)
    node = work.nodes[1, 0]
    reset(node, 1, size, left)
    enter(work, node)
    only = NO_GUESS
    if len(guesses):
        only, node.left = guesses[0], left  # a given guess may waste a turn
    if question == LIST:  # a score must beat `below`, and a guess must split the candidates
        return len(list_guesses(work, node, work.legal[1], max(3 * size - below + 1, 2))), NO_GUESS
    if question == SCREEN:
        _bound_guesses(work, node, guesses, below)
        return 0, NO_GUESS
    if question == LEAST_TOTAL:
        if only == NO_GUESS:
            assess(work, node)
        return search(work, node, only, below), node.best
    if only != NO_GUESS:
        return decide_guess(work, node, only), only
    return decide(work, node, DEEP if question == DECIDE else SHALLOW), node.winner


@helper
def _bound_guesses(work: Workspace, node: Node, guesses: Array, below: int) -> None:
    screen(work, node, guesses, below)
    for index, guess in enumerate(guesses):
        groups, total = split(work, node, guess)
        guesses[index] = tighten(work, groups, total, below)
