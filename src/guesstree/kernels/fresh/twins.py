"""*Twins* are candidates that differ only in spent letters, so they are lost.

A guess's colours depend only on where the answer holds the guess's own letters. So once b and f are
spent, no fresh guess tells bills from fills, and neither may be played. With mates, one may be won
by another word, so the rule is not used.

Most guesses leave twins in a large node, and a few pairs catch nearly all of them. So pairs are
learned, each with the letters in which it differs. `pairs[0]` has the latest of the whole search,
and each other level those within its node.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.workspace import Node, Workspace, candidates_of, new_stamp
from guesstree.kernels.fresh.letters import MOST_PAIRS, Letters
from guesstree.kernels.language import helper, variable

ONE, OTHER, UNSPENT = range(3)  # the columns of `pairs`
WHOLE_SEARCH = variable(0)
LAST_BIT = 63  # of UNSPENT, for all the letters that no guess's mask holds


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


@helper
def gather_pairs(work: Workspace, letters: Letters, node: Node) -> None:
    """Give the node the learned pairs that lie within it."""
    stamp, present = new_stamp(work), work.present
    for answer in candidates_of(work, node):
        present[answer] = stamp
    letters.pair_counts[node.level] = 0
    for pair in letters.pairs[0, : min(letters.pair_counts[0], MOST_PAIRS)]:
        if present[pair[ONE]] == present[pair[OTHER]] == stamp:
            _add_pair(work, letters, node.level, pair[ONE], pair[OTHER])


@helper
def learn_pair(work: Workspace, letters: Letters, node: Node) -> None:
    """Keep the witness against one of the node's guesses, if it is a pair."""
    if work.state.witness_size == 2 and not work.commutative:
        one, other = work.witness[0], work.witness[1]
        _add_pair(work, letters, node.level, one, other)
        _add_pair(work, letters, WHOLE_SEARCH, one, other)


@helper
def leaves_twins(work: Workspace, letters: Letters, node: Node, guess: int) -> bool:
    """Whether the guess spends all that one of the node's pairs differs in, and keeps it whole."""
    pairs = letters.pairs[node.level, : min(letters.pair_counts[node.level], MOST_PAIRS)]
    table, unplayed = work.table, ~letters.masks[guess]
    work.state.work += len(pairs)
    for pair in pairs:
        if pair[UNSPENT] & unplayed == 0 and table[pair[ONE], guess] == table[pair[OTHER], guess]:
            return True
    return False


@helper
def _add_pair(work: Workspace, letters: Letters, level: int, one: int, other: int) -> None:
    pair = letters.pairs[level, letters.pair_counts[level] % MOST_PAIRS]
    pair[ONE], pair[OTHER], pair[UNSPENT] = one, other, 0
    letters.pair_counts[level] += 1
    word = work.letters[work.as_guess[one]]
    for place, letter in enumerate(work.letters[work.as_guess[other]]):
        for each in (letter, word[place]):
            if letter != word[place] and not letters.spent[level, each]:
                pair[UNSPENT] |= 1 << min(each, LAST_BIT)
