"""*Twins* are candidates that differ only in spent letters, so they are lost.

A guess's colours depend only on where the answer holds the guess's own letters. So once b and f are
spent, no fresh guess tells bills from fills, and neither may be played. With mates, one may be won
by another word, so the rule is not used.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.workspace import Node, Workspace, candidates_of
from guesstree.kernels.fresh.letters import Letters
from guesstree.kernels.language import helper


@helper
def has_twins(work: Workspace, letters: Letters, node: Node) -> bool:
    """Whether two candidates differ only in spent letters. If so, they are left as the witness."""
    candidates, spent, slots = candidates_of(work, node), letters.spent[node.level], letters.slots
    room = 16
    while room < 4 * node.size:
        room *= 2
    for place, answer in enumerate(candidates):
        word, pattern = work.letters[work.as_guess[answer]], 0
        for letter in word:
            pattern = pattern * 67 + (0 if spent[letter] else letter + 1)
        slot = pattern * 0x2545F4914F6CDD1D >> 32 & room - 1
        earlier, slots[slot] = slots[slot], place  # a stale or forgotten one only hides some twins
        if earlier < place and _are_twins(work, spent, word, candidates[earlier]):
            work.witness[0], work.witness[1] = answer, candidates[earlier]
            work.state.witness_size = 2
            return True
    return False


@helper
def _are_twins(work: Workspace, spent: Array, word: Array, answer: int) -> bool:
    for place, letter in enumerate(work.letters[work.as_guess[answer]]):
        if letter != word[place] and not (spent[letter] and spent[word[place]]):
            return False
    return True
