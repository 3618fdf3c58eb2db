"""Small strategies, made without the search."""

from collections import defaultdict

from guesstree.games.game import Game
from guesstree.rules.colours import colours
from guesstree.strategy.tree import Node, Strategy

ANSWERS = ["bat", "bit", "cat", "cot", "dog", "hat", "tab"]
GAME = Game(ANSWERS, ["chb", "zzz"], max_guesses=3)
STRATEGY = Strategy(
    GAME,
    Node(
        "bat",
        {
            "BBB": Node("dog"),
            "BBG": Node("cot"),
            "BGG": Node("chb", {"BYB": Node("hat"), "GBB": Node("cat")}),
            "GBG": Node("bit"),
            "YGY": Node("tab"),
        },
    ),
)


def first_candidate(game, after=()):
    """The strategy that always plays the first candidate, which every mode allows."""

    def node(candidates):
        groups = defaultdict(list)
        for answer in candidates[1:]:
            groups[colours(candidates[0], answer)].append(answer)
        return Node(candidates[0], {reply: node(group) for reply, group in groups.items()})

    rows = game.rows(after)
    return Strategy(game, node(game.candidates(rows)), rows)
