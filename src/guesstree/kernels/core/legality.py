"""The legal guesses of `hard` and `strict` mode, as bits: each clue is one AND."""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.workspace import NO_GUESS, NORMAL, STRICT, Node, Workspace
from guesstree.kernels.language import helper

BLACK, YELLOW, GREEN = range(3)


@helper
def enter(work: Workspace, node: Node) -> None:
    """Make legal[node.level] the node's own, from its parent's."""
    legal, parent = work.legal[node.level], work.legal[node.level - 1]
    for block in range(len(legal)):
        legal[block] = parent[block]
    if work.mode != NORMAL and node.played != NO_GUESS:
        restrict(work, legal, work.letters[node.played], node.code)


@helper
def restrict(work: Workspace, legal: Array, letters: Array, code: int) -> None:
    """Clear the guesses that one row forbids."""
    work.state.work += len(letters) * len(legal)
    rest = code
    for place in range(len(letters)):
        letter, colour = letters[place], rest % 3
        rest //= 3
        if colour == BLACK and work.mode != STRICT:
            continue
        if colour == GREEN or work.mode == STRICT:
            _keep(legal, work.placed[place, letter], colour == GREEN)
        copies = _coloured_copies(letters, code, letter)
        if colour == YELLOW or (colour == GREEN and copies > 1):  # a lone green holds its copy
            _keep(legal, work.holding[copies - 1, letter], colour != BLACK)
        elif colour == BLACK:  # a black copy shows that the answer has no more
            _keep(legal, work.holding[copies, letter], colour != BLACK)


@helper
def _coloured_copies(letters: Array, code: int, letter: int) -> int:
    copies = 0
    for other in letters:
        copies += other == letter and code % 3 != BLACK
        code //= 3
    return copies


@helper
def _keep(legal: Array, guesses: Array, wanted: bool) -> None:
    """Keep only these guesses if they are wanted, and only the others if not."""
    flip = 0 if wanted else -1
    for block in range(len(legal)):
        legal[block] &= guesses[block] ^ flip
