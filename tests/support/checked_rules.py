"""Every rule that spares the kernels some search, and a way to get each slightly wrong.

A rule quotes its source, with «» around the expression that is watched. It *fires* when that
expression is true, or is a number other than 0. The order in which guesses are tried can never
make a result wrong, so a rule of order is broken by making it lose a guess.
"""

from typing import NamedTuple

from guesstree.rules.modes import MODES

THRESHOLDS = {
    ("batches/scores", "WORD_COST, GUESS_COST"): (0.01, 0.01),
    ("compiler/backend", "OPTIMISATION"): 1,
    ("compiler/frontend", "CHECK_BOUNDS"): True,
    ("core/blocks", "SPARSE"): 20,
    ("core/counts", "UNTALLIED"): 17,
    ("core/counts", "PAIRWISE"): 2,
    ("core/scan", "THIN_FROM"): 4,
    ("core/scan", "IN_BLOCKS"): 11,
    ("losses/known", "SAMPLE"): 7,
    ("losses/known", "SIFT_FROM"): 4,
    ("losses/known", "SMALLEST"): 4,
    ("losses/search", "SCREEN_AFTER"): 1,
    ("losses/search", "SELDOM_WON"): 12,
    ("fresh/cover", "MOST_WORDS"): 7,
    ("priced/bounds", "FEW"): 4,
    ("priced/bounds", "SMALLEST"): 3,
    ("priced/search", "SCREEN_FROM"): 6,
    ("priced/search", "SCREEN_AFTER"): 1,
    ("priced/search", "LARGE"): 5,
    ("separation/bound", "SIFT_EVERY"): 2,
    ("total/bounds", "FEW"): 3,
    ("total/screen", "SMALLEST"): 3,
    ("total/search", "SCREEN_FROM"): 9,
    ("total/search", "SCREEN_AFTER"): 2,
    ("total/slack", "LARGE"): 5,
    ("total/slack", "MOST_SHARED"): 4.0,
    ("total/search", "LISTED_FROM"): 6,
    ("weighted/screen", "PAIRWISE"): 6,
    ("weighted/search", "FAVOURITES"): "variable(2)",
    ("weighted/search", "SORTED"): 2,
    ("win/search", "COSTLY_LEFT, COSTLY_SIZE"): (3, 6),
    ("win/search", "TRAPS_FROM"): 6,
    ("win/search", "VAST, VAST_LEFT"): (12, 3),
    ("win/subsets", "FAMILY_WORTH"): 3,
    ("win/verdicts", "FEW"): 4,
}

NO_STRICT, NO_NORMAL = MODES[:2], MODES[1:]

# module: {name: (source, broken expression[, the modes in which it applies])}
TOTAL = {
    "core/groups": {
        "a pair is guessed in turn": ("if «size < node.left» else", "size <= node.left"),
        "a group costs 2n - 1": ("return «2 * node.size - top_of(work, node)»", "2 * node.size"),
        "n guesses suffice": ("max(«min(left, size)», 0)", "min(left, size - 1)"),
        "a subset scores no more": ("«min(group.score, node.score)»", "node.score - 2"),
    },
    "core/memo": {
        "keys hold the guesses left": ("low, high = empty_key(«node.left»,", "0"),
        "keys hold the legal guesses": ("if «work.mode != NORMAL»:", "False", NO_NORMAL),
        "narrowed results are kept apart": ("node, «question + width», node.bound", "question"),
    },
    "core/counts": {
        "a block is left early": ("splat(tile, «need - size + row»)", "need - size + row + 1"),
        "large nodes are tallied": ("lane] += «1»", "lane % 8 > 0"),
        "the largest nodes are counted one by one": (
            "work.lane_counts[0, lane] = «node.size - repeats»",
            "node.size - repeats - 2",
        ),
        "a large group costs more": ("splat(tallies, «node.score - 1»)", "node.score - 3"),
    },
    "core/blocks": {
        "sparse guesses are packed": ("return «packed[block * LANES + lane]» if", "lane"),
        "a lost guess takes listed ones with it": (
            "kept += «has_bit(among, guess)»",
            "has_bit(among, guess) and guess % 3 > 0",
        ),
    },
    "core/patterns": {
        "one guess for each pattern": (
            "if «known[_slot(known, pattern)] != pattern» else",
            "count % 5 > 0 and known[_slot(known, pattern)] != pattern",
            NO_STRICT,
        ),
        "a fuller pattern is no worse": ("if «weaker != pattern»:", "True", NO_STRICT),
    },
    "core/scan": {
        "only a member scores over n": (
            "if «score >= min(node.size, node.score)»:",
            "score >= min(node.size, node.score) - 2",
        ),
        "a large node's members score in blocks": ("need - «large * top»", "-large"),
        "a low score cannot beat the bound": (
            "max(«3 * node.size - below + 1», 2)",
            "3 * node.size - below + 2",
        ),
    },
    "batches/scores": {
        "a batch counts the win": ("«255 * count_wins»", "0"),
        "a batch minds each group's legal guesses": (
            "«1 << (guess & 63)»",
            "1 << (guess + 1 & 63)",
            NO_NORMAL,
        ),
    },
    "batches/pool": {
        "equal groups are scored once": (
            "return «one.low == other.low and one.high == other.high»",
            "one.size == other.size",
        ),
    },
    "total/bounds": {
        "only a flawless member costs 2n - 1": (
            "+= «3 * node.size - score > node.bound»",
            "2 * (3 * node.size - score > node.bound)",
        ),
        "one ply settles one repeat": (
            "or «score >= node.size + top_of(work, node) - 1»:",
            "score >= node.size - 1",
        ),
        "few branches need many guesses": (
            "min(«won * branches», node.size)",
            "won",
        ),
    },
    "total/screen": {
        "screening raises bounds": (
            "max(«3 * group.size - group.score - group.bound», 0)",
            "3 * group.size - group.score - group.bound + 1",
        ),
    },
    "total/search": {
        "later guesses score no better": (
            "if «listed and below <= total < LOST»:",
            "listed and below <= total + 1 < LOST",
        ),
        "the first guess is not tried again": ("if «guess == unwanted»:", "guess != unwanted"),
        "a refuted node has no total": ("if «verdict == REFUTED»:", "first_lost"),
        "a guess that loses is skipped": (
            "        if «verdict == WON»:\n            break",
            "verdict == WON and len(guesses) % 2 == 0",
        ),
        "large groups share the rise": (
            "slack -= «slack_of(group)» if step == SHARE",
            "1.0 * (settle(group, group.bound, 0) is None)",
        ),
        "a lost guess has no total": (
            "return far and «decide_guess(work, node, guess) == REFUTED»",
            "True",
        ),
    },
}
KEYS = {
    "core/groups": {
        "a legal guess's row says what is legal": (
            "keyed = «work.mode == HARD and has_bit(work.legal[node.level], guess)»",
            "work.mode == HARD",
            ("hard",),
        ),
    },
    "core/root": {
        "an illegal last row is no key": ("UNKEYED if «differing» else", "False", ("hard",)),
    },
    "core/memo": {
        "a row's key holds its greens": ("* («colour == GREEN»)", "False", ("hard",)),
        "a row's key holds its letters": ("* («colour != BLACK»)", "False", ("hard",)),
    },
}
WIN = {
    "win/verdicts": {
        "few words are guessed in turn": (
            "if «node.size <= node.left» or",
            "node.size <= node.left + 1",
        ),
        "a member leaves few enough": ("node, «node.left - 2»)", "node.left - 1"),
    },
    "win/search": {
        "a lost family is a lost node": (
            "if «_decide(work, family_node(work, node, family), DEEP) == REFUTED»:",
            "_decide(work, family_node(work, node, family), DEEP) != WON",
        ),
        "a core refutes guesses": ("node, «node.left - 1», len", "node.left - 2"),
        "the smallest group goes first": ("groups[«len(groups) - 1 - index» if", "0", NO_NORMAL),
        "the blamed words are lost": (
            "size += «work.blame[node.level, answer] == blame»",
            "size < node.left + 1",
        ),
    },
    "win/cores": {
        "a core refutes its supersets": (
            "if «word == answer» and",
            "True",
        ),
        "a core needs no other legal guesses": ("stamp if «within» else", "True", NO_NORMAL),
    },
    "win/dominance": {
        "a refuted guess takes others with it": (
            "lost, work.legal[«node.level + 1»])",
            "node.level",
            ("hard",),
        ),
        "a guess leaves a lost set whole": ("index < «len(lost)»:", "len(lost) - 1"),
    },
    "win/cover": {
        "too few peels cover nothing": ("return «most * turns >= needed»", "most * turns > needed"),
        "small peels are left out": (">= «max(least, 1)»", "max(least, 1) + 1"),
    },
    "win/risk": {
        "the safest guess goes first": ("= «guesses[safest]», guesses[0]", "guesses[0]"),
        "the guiltiest group goes first": ("spare[0], place = group, «end»", "0"),
    },
    "win/traps": {
        "guesses that trap families go last": ("<< PLACE_BITS | «place»", "place & -2", NO_NORMAL),
    },
    "win/subsets": {
        "a witness is shrunk": (
            "size -= «size > 3 and _is_lost(work, subset, size - 1)»",
            "size > 3",
        ),
    },
}
LOSSES = {
    "losses/known": {
        "a subset loses no more": ("node.bound = «lost»", "lost + 1", ("normal",)),
        "known groups refute a guess": ("+= «max(known, unsplit, 0)»", "known + 2", ("normal",)),
        "a subset has no more groups": (
            "unsplit = «keys[SIZE, lane] - node.score»",
            "keys[SIZE, lane] - node.score + 2",
            ("normal",),
        ),
        "a known group counts once": (
            "others = «lane_bits(load(tile, row, 0) ^ reply)»",
            "-1",
            ("normal",),
        ),
    },
    "losses/search": {
        "few words lose none": ("«work.sizes[code] >= node.left»:", "work.sizes[code] > node.left"),
        "a subset makes no more groups": (
            "node.bound, «node.size - node.score»)",
            "node.size - node.score + 2",
        ),
        "a refuted node loses one": ("«int(verdict == REFUTED)»", "2 * (verdict == REFUTED)"),
        "screening counts the groups": (
            "max(«group.size - group.score - group.bound», 0)",
            "group.size - group.score - group.bound + 1",
        ),
    },
}
WEIGHTED = {
    "weighted/search": {
        "a favourite under the floor is best": (
            "if «below > floor» and",
            "node.best == NO_GUESS and below > floor + floor // 4",
        ),
        "only the heaviest is won at once": (
            "return 2 * weight - «top_weight» +",
            "top_weight // 2",
        ),
        "the heavier of a pair goes first": (
            "if «group.size <= (1 if group.left == 1 else 2)»:",
            "group.size <= 2",
        ),
        "a dear guess is not tried": (
            "        if «queue[queued, BOUND] < below»:",
            "queue[queued, BOUND] < below - below // 16",
        ),
        "a last guess pays for all but the heaviest": (
            "+ «loss_cost(work) * (weight - top_weight)»",
            "loss_cost(work) * weight",
        ),
        "a lost game is not played on": (
            "over = «node.left == 1 and loss_cost(work) > 0»",
            "False",
        ),
        "a sure win comes first": ("if «least_cost(work, node, WITHOUT_LOSS) < PENALTY»:", "False"),
        "a guess that loses nothing is a sure win": ("== ANY and «node.late»:", "node.late >> 23"),
        "keys hold the stakes": ("COST + («work.state.at_stake << 32»)", "0"),
    },
    "weighted/screen": {
        "a complete split costs its bound": ("if «sums[CROWDING, lane] == 0» and", "True"),
        "two guesses win one of each group": ("elif «node.left == 2»:", "node.left in (2, 3)"),
        "one guess pays for all that it misses": ("splat(sums, «LOSS_COST»)", "LOSS_COST + 1"),
        "two guesses pay for the later members": (
            "splat(sums, «loss_cost(work)») * later",
            "loss_cost(work) * 11 // 10",
        ),
        "large nodes are counted by lanes": ("ranks[lane] = «rank»", "rank + 1"),
    },
}
PRICED = {
    "priced/bounds": {
        "a last guess loses all that it misses": ("lost = «node.size - top» if", "node.size"),
        "two guesses lose the repeats": (
            "else «node.size - groups» if",
            "node.size - groups + 1",
        ),
        "a pair loses one with a guess left": ("lost += «size == node.left == 2»", "size == 2"),
        "a flawless member meets the floor": (
            "if «score == node.size + top»:",
            "score == node.size + top or node.size == 3",
        ),
        "any other guess costs one more": (
            "node, «node.size + top - 1», node.size",
            "node.size + top - 2",
        ),
        "one ply bounds the cost": ("node.best = «max(score, groups)»,", "groups - 1"),
        "screening raises costs": (
            "groups, top) - «group.bound», 0)",
            "group.bound - 1",
        ),
        "a member's win is added to a batch's score": ("group.score += «top»", "0"),
    },
    "priced/search": {
        "nothing more can be lost": (
            "if «node.left == 0 or node.left >= node.size»:",
            "node.left == 0 or node.left >= node.size - 2",
        ),
        "a limit never lowers the total": (
            "max(node.bound, «work.guess_price * total»)",
            "work.guess_price * (total + (node.left >= ROOMY and node.left < node.size))",
        ),
        "every guess pays for the fewest losses": (
            "-((«work.loss_price * lost» - below)",
            "work.loss_price * (lost + 1)",
        ),
        "the two terms are bounded apart": (
            "spent + «work.loss_price * lost»)",
            "work.loss_price * (lost + 1)",
        ),
        "large groups' costs rise in steps": ("if «step == SOLVE_ALL» or", "False"),
    },
}
FRESH = {
    "fresh/twins": {
        "twins are lost": (
            "if «earlier < place and _are_twins(work, spent, word, candidates[earlier])»:",
            "earlier < place",
        ),
    },
    "fresh/search": {
        "the hardest group goes first": ("else «turn - (turn <= hardest)»]", "hardest"),
        "the first few words defeat every guess": ("refute(work, candidates[:«enough»])", "2"),
        "keys hold the spent letters": ("keys = letters.keys[«node.level»]", "0"),
    },
    "fresh/cover": {
        "a guess peels what later ones cannot": ("covers = «least <= most»", "least < most"),
        "a guess in no cover is dropped": ("turns - 1, count, «rest»)", "rest + 1"),
        "small peels are no partners": (
            "and «count_bits(peels[end - 1, PEEL]) < least»:",
            "count_bits(peels[end - 1, PEEL]) <= least",
        ),
        "a dropped peel is no partner": ("peels[«first» : max(end, place)]", "place"),
        "the largest peel holds its share": (
            "while «most * turns >= needed»:",
            "most * turns > needed",
        ),
        "a tried peel is not needed again": ("peels[«place», PEEL] = 0", "count - 1"),
        "the other peels hold the rest": (
            "least = «needed - (turns - 1) * most»",
            "needed - (turns - 1) * most + 1",
        ),
        "peels share no letter": (
            "(«peels[place, MASK] & mask» == 0)",
            "peels[place, MASK] & mask << 1",
        ),
    },
}
COMMUTATIVE = {
    "core/classes": {
        "a group costs twice its size less its top": ("top = «max(top, kind.size)»", "1"),
        "mates are no repeats": ("and «together <= work.tops[code]»:", "True"),
        "mates raise a block's scores": ("rank += equal(colours, load(tile, «mate», 0))", "0"),
        "a mate that is no candidate wins too": (
            "count += «has_bit(among, guess)»",
            "work.as_guess[answer] == guess",
        ),
        "the heaviest class is won at once": (
            "heaviest = «max(heaviest, amount)»",
            "max(heaviest, amounts[candidates[place]])",
        ),
    },
    "batches/scores": {
        "mates raise a batch's scores": ("count += «work.mated_lanes[row] >> lane & 1»", "0"),
    },
}

SEPARATION = {
    "separation/bound": {
        "the best score falls short": (
            "if «left * scores[best] < total»:",
            "0 < left * scores[best] <= total",
        ),
        "a guess scores too little": (
            "^= «usable[block] & poor»",
            "usable[block] & (poor | poor << 1)",
        ),
        "the others score the rest": (
            "splat(stack.scores, «max(least, 0)»)",
            "max(least, 0) + (least > 0)",
        ),
        "only open pairs inherit": ("stack.weights[level - 1], stack.open[«level»]", "level - 1"),
    },
    "separation/search": {
        "siblings do without a tried guess": (
            "remove(stack.usable[level], «guess»)",
            "max(guess - 1, 0)",
        ),
        "some guess tells the hardest pair apart": (
            "= «usable[block] & needed[block]»",
            "usable[block] & needed[block] & (needed[block] - 1)",
        ),
        "the last guess closes every pair": ("if «kept == 0»:", "kept & (kept - 1) == 0"),
    },
}


class Rule(NamedTuple):
    """It is broken in games of this `kind`, and should then fail one of these `checks`."""

    kind: str
    checks: tuple[str, ...]
    module: str
    name: str
    sound: str
    broken: str
    modes: tuple[str, ...] = MODES


RULES = [
    Rule(kind, checks, module, name, *rule)
    for kind, checks, modules in [
        ("plain", ("total",), TOTAL),
        ("plain", ("keys",), KEYS),
        ("plain", ("win",), WIN),
        ("plain", ("losses",), LOSSES),
        ("plain", ("weighted",), WEIGHTED),
        ("plain", ("priced",), PRICED),
        ("fresh", ("fresh",), FRESH),
        ("commutative", ("total", "weighted"), COMMUTATIVE),
    ]
    for module, rules in modules.items()
    for name, rule in rules.items()
] + [
    Rule("separation", (), module, name, *rule, modes=("normal",))
    for module, rules in SEPARATION.items()
    for name, rule in rules.items()
]
