"""Each technique of the kernels against a plain count or the naive search."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from string import ascii_lowercase

import pytest

from guesstree.check.verify import verify
from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.presets import load
from guesstree.kernels.core.workspace import LOST, Workspace
from guesstree.rules.colours import Row, code_to_colours, colours
from guesstree.rules.modes import MODES, broken_rule
from guesstree.runtime.budget import Budget, Stopped
from guesstree.search.exact import workspaces
from guesstree.search.exact.engine import Engine
from guesstree.search.exact.trees import winning_tree
from guesstree.search.table import colour_codes
from guesstree.strategy.tree import Strategy

from support import naive

pytestmark = pytest.mark.slow

every_mode = pytest.mark.parametrize("mode", MODES)


def random_words(rng, count, tiles, letters):
    return ["".join(rng.choices(letters, k=tiles)) for _ in range(count)]


def family_game(seed, mode):
    """Two overlapping families, and guesses that test only a few of their letters each."""
    rng = random.Random(seed)
    letters = "abcdefghijkl"
    answers = [
        letter + stem
        for stem in rng.sample(["xy", "xz", "yy", "ay"], 2)
        for letter in rng.sample(letters, rng.randint(4, 8))
    ]
    return Game(answers, random_words(rng, 14, 3, letters + "xy"), mode=mode)


def random_row(rng, game, answers):
    guess = rng.choice(game.guesses)
    return Row(guess, colours(guess, rng.choice(answers)))


@pytest.mark.parametrize("tiles", [2, 5, 6, 10])
def test_the_table_holds_the_plain_colours(tiles):
    game = Game(random_words(random.Random(tiles), 90, tiles, "abcñ"))
    table = colour_codes(game, game.index.answers, game.index.answers)
    for row, answer in zip(table.tolist(), game.answers, strict=True):
        for code, guess in zip(row, game.guesses, strict=False):
            assert code_to_colours(code, tiles) == colours(guess, answer)


@every_mode
@pytest.mark.parametrize(("tiles", "count"), [(4, 60), (5, 300), (6, 120), (5, 1100)])
def test_guesses_are_listed_by_their_plain_bounds(mode, tiles, count):
    rng = random.Random(count)
    words = random_words(rng, count + 100, tiles, "abcdefghij")
    game = Game(words[:count], words, mode=mode)
    engine = Engine(Position.of(game))
    for rows in [[], *([random_row(rng, game, game.answers)] for _ in range(4))]:
        position, candidates = Position.of(game, rows), game.candidates(rows)
        legal = [guess for guess in game.guesses if not broken_rule(mode, guess, rows)]
        expected = {}
        for guess, codes in zip(
            legal,
            colour_codes(game, position.candidates, game.index.numbers(legal)).T,
            strict=False,
        ):
            score = len(set(codes.tolist())) + (guess in candidates)
            if score > 1:
                expected[guess] = 3 * len(position) - score
        listed = listed_guesses(engine, position)
        assert dict(listed) == expected
        assert [bound for _, bound in listed] == sorted(expected.values())
        below = listed[len(listed) // 4][1] + 1
        assert listed_guesses(engine, position, below) == [g for g in listed if g[1] < below]


def bounds_one_by_one(game, rows):
    """A single guess has too few groups to fill a batch, so they are scanned one by one."""
    engine = Engine(Position.of(game))
    position = Position.of(game, rows)
    return [engine.screen(position, [guess], LOST)[0] for guess in game.answers]


@pytest.mark.parametrize(
    ("mode", "tiles", "illegal"),
    [*product(MODES, [5, 6], [0]), ("hard", 5, 2000), ("strict", 5, 2000)],
)
def test_screening_in_batches_gives_the_bounds_of_one_ply(mode, tiles, illegal):
    """With many illegal guesses, the legal ones are packed together first."""
    rng = random.Random(tiles)
    answers = ["0" + word for word in random_words(rng, 260, tiles - 1, ascii_lowercase)]
    others = random_words(rng, illegal, tiles, ascii_lowercase)
    game = Game(answers, others, mode=mode, max_guesses=9)
    rows = [Row("0".ljust(tiles, "1"), "G".ljust(tiles, "B"))]
    engine = Engine(Position.of(game))
    together = engine.screen(Position.of(game, rows), game.answers, LOST)
    assert together == bounds_one_by_one(game, rows)


@every_mode
@pytest.mark.parametrize(("tiles", "letters"), [(3, 12), (4, 16)])
def test_a_large_position_takes_the_first_of_its_best_guesses(mode, tiles, letters):
    """Asked about one guess at a time, an engine neither screens the others nor skips any."""
    for seed in range(3):
        words = random_words(random.Random(seed), 90, tiles, ascii_lowercase[:letters])
        game = Game(words, mode=mode)
        whole, parts = Engine(Position.of(game)), Engine(Position.of(game))
        position = whole.root
        totals = {g: parts.guess_total(position, g) for g, _ in listed_guesses(parts, position)}
        guess = min(totals, key=totals.get)
        assert whole.least_total(position) == (totals[guess], guess), seed


@pytest.mark.parametrize(
    ("mode", "letters", "seeds"),
    [("normal", 17, [0, 3, 7]), ("hard", 16, [3, 4, 7]), ("strict", 14, [3, 9])],
)
def test_a_costly_position_finds_one_of_its_few_winning_guesses(mode, letters, seeds):
    """With 200 candidates and five guesses left, each refutation reorders the other guesses."""
    for seed in seeds:
        words = random_words(random.Random(seed), 215, 3, ascii_lowercase[:letters])
        game = Game(words, mode=mode, max_guesses=5)
        engine = Engine(Position.of(game))
        position = engine.root
        guess = engine.decide(position).guess
        assert guess not in (None, listed_guesses(engine, position)[0][0]), seed
        tree = winning_tree(engine, position, guess, 0, Budget())[1]
        assert verify(game, Strategy(game, tree)).valid, seed


@every_mode
def test_one_engine_decides_many_positions_as_the_naive_search_does(mode):
    """Later questions meet the cores, witnesses and memo that earlier ones left."""
    verdicts = Counter()
    for seed in range(12):
        game, rng = family_game(seed, mode), random.Random(seed)
        engine = Engine(Position.of(game))
        histories = [[random_row(rng, game, game.answers)] for _ in range(4)] + [[]]
        questions = [(rows, left) for rows in histories for left in (2, 3, 4, 5)]
        for rows, left in rng.sample(questions, len(questions)):
            position = replace(Position.of(game, rows), left=left)
            expected = naive.least_total(game, rows, left=left)
            narrowed = engine.decide(position, width=1)
            guess, lost = engine.decide(position)
            assert bool(guess) == (lost is None) == (expected is not None), seed
            assert not (narrowed.guess if expected is None else narrowed.lost is not None), seed
            assert engine.least_total(position, width=1).total >= (expected or LOST), seed
            assert engine.least_total(position).total == (expected or LOST), seed
            if guess:
                assert naive.can_win(game, rows, [guess], left), seed
            else:
                witness = game.replace(answers=position.subset(lost).words)
                assert not naive.can_win(witness, rows, left=left), seed
            verdicts[bool(guess), left] += 1
    assert all(verdicts[won, left] for won in (True, False) for left in (2, 3, 4))


@every_mode
def test_verdicts_do_not_depend_on_what_is_remembered(mode, monkeypatch):
    """One engine keeps all its cores; the other has room for a few, and hardly any memo."""
    verdicts = set()
    for seed in range(4):
        rng = random.Random(seed)
        letters = ascii_lowercase[:13]
        others = map("".join, product(letters, repeat=3)) if seed % 2 else ()  # so scopes run out
        game = Game(random_words(rng, 70, 3, letters), others, mode=mode)
        engine = Engine(Position.of(game))
        root = replace(Position.of(game, []), left=5)
        engine.decide(root)
        with monkeypatch.context() as patch:
            patch.setitem(Workspace.fields["most_cores"].names, "CORE_BYTES", 10_000)
            forgetful = Engine(Position.of(game), memo_bytes=1024)
            for _ in range(40):
                some = sorted(rng.sample(root.candidates.tolist(), rng.randint(15, 45)))
                position = replace(root.subset(some), left=rng.choice([3, 4, 4]))
                won = bool(engine.decide(position).guess)
                assert bool(forgetful.decide(position).guess) == won, seed
                verdicts.add(won)
                assert forgetful._space.state["scopes_used"] <= len(forgetful._space.scopes) <= 50
    assert verdicts == {True, False}


@every_mode
def test_a_bound_is_exact_below_the_total_and_true_above_it(mode):
    for seed in range(60):
        game = naive.random_game(seed, mode)
        total, engine = naive.least_total(game) or LOST, Engine(Position.of(game))
        position = engine.root
        for below in (len(position), total - 2, total, total + 1):
            found, guess = engine.least_total(position, below=below)
            assert (found == total and guess) if total < min(below, LOST) else not guess, seed
            assert min(below, total) <= found <= total, seed


@every_mode
def test_a_stopped_search_leaves_nothing_wrong_behind(mode):
    stops = 0
    for seed, left in combinations(range(6), 2):
        game = family_game(seed, mode)
        engine, expected = Engine(Position.of(game)), naive.least_total(game, left=left)
        position = replace(Position.of(game, []), left=left)
        for work in range(0, 20_000, 150):
            for search in (engine.least_total, engine.decide):
                try:
                    search(position, budget=Budget(work))
                except Stopped:
                    stops += 1
        assert engine.least_total(position).total == (expected or LOST)
        assert bool(engine.decide(position).guess) == bool(expected)
    assert stops > 100


@every_mode
def test_a_scan_that_was_stopped_refutes_nothing(mode):
    """Only one guess tells these apart, and the scan of so many heeds the budget."""
    words = random_words(random.Random(0), 5000, 5, "abcdefg")
    answers = {colours("abcde", word): word for word in words if word != "abcde"}.values()
    engine = Engine(Position.of(Game(answers, ["abcde"], mode=mode, max_guesses=2)))
    position = engine.root
    for search in (engine.decide, engine.least_total):
        with pytest.raises(Stopped):
            search(position, budget=Budget(0))
    assert engine.decide(position).guess == "abcde"
    assert engine.least_total(position) == (2 * len(position), "abcde")


def listed_guesses(engine, position, below=LOST):
    guesses, bounds = engine.ordered_guesses(position, below)
    return list(zip(engine.game.index.words(guesses), bounds.tolist(), strict=True))


def test_the_memo_keeps_what_it_holds_as_it_doubles(monkeypatch):
    root = Position.of(load("wordle-2021"), [Row("salet", "BBBBB")])

    def search(first_buckets):
        monkeypatch.setattr(workspaces, "FIRST_BUCKETS", first_buckets)
        engine = Engine(root)
        best, nodes = engine.least_total(root), engine.nodes
        assert (engine.least_total(root), engine.nodes) == (best, nodes)
        return best, nodes, engine._shared["memo_mask"][0] + 1

    (best, nodes, buckets), (same, fewest, most) = search(1), search(1 << 30)
    assert best == same and best.total == 609
    assert fewest <= nodes < 1.05 * fewest and 64 < buckets < most
