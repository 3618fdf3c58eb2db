"""Each certificate checks, and the checker accepts nothing that the naive search denies."""

import random
import re
from copy import deepcopy
from itertools import product
from math import inf

import pytest

from guesstree.check import certificate as checker
from guesstree.check.verify_certificate import verify_certificate
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.modes import MODES, broken_rule
from guesstree.search.exact.certificates import prover
from guesstree.search.solve import solve

from support import naive
from support.certifying import game_of, is_true, is_valid, read, rows_of, write

pytestmark = pytest.mark.slow

each_mode = pytest.mark.parametrize("mode", MODES)
SMALL = {"threads": 1, "memory": "1GB"}


def short_sums(seed, mode):
    """Equations so much alike that their proofs need cases and traps."""
    rng, shape = (
        random.Random(seed),
        [r"1[+*].=.|.[+*]1=.", r".[+*].=[89]|.-.=0", r".[+*/]1=."][seed % 3],
    )
    alike = [word for word in load("nerdle-micro").answers if re.fullmatch(shape, word)]
    return Game(rng.sample(alike, 13), mode=mode, max_guesses=rng.choice([3, 4, 5]))


def questions(mode):
    for seed, objective in product(range(24), ("total", "depth")):
        yield *naive.random_question(seed, mode), objective
    for seed, limit in product(range(14), (3, 4, 5)):
        yield naive.family_game(seed, mode, limit), [], [], "total"
    for seed in range(20):
        game, rng = (
            (short_sums if seed % 2 else naive.any_equations)(seed // 2, mode),
            random.Random(seed),
        )
        row = game.row(*rng.sample(game.answers, 2))
        rows, start = [row] * (seed % 5 == 0 and not row.won), game.guesses[: seed % 5 == 1]
        yield game, rows, start, "depth" if seed % 3 == 0 else "total"
    for seed in range(6):
        yield short_sums(seed, mode).replace(commutative=False), [], [], "total"


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """The lines of many certificates in each mode, with the thresholds low enough for them."""
    path, lines = tmp_path_factory.mktemp("written") / "x.proof", {mode: [] for mode in MODES}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(prover, "SCREENED_FROM", 10)
        for mode in MODES:
            for game, rows, start, objective in questions(mode):
                asked = {"after": rows, "start": start, "objective": objective}
                assert solve(game, **asked, certificate=path, **SMALL).certified
                lines[mode].append(read(path))
    return lines


@pytest.fixture
def path(tmp_path):
    return tmp_path / "x.proof"


def lemmas_of(certificates):
    return [lemma for lines in certificates for lemma in lines[1:-1]]


@each_mode
def test_each_certificate_is_valid_and_true(written, mode, path):
    for lines in written[mode]:
        assert is_valid(write(path, lines)) and is_true(lines[0]), lines[0]
    claims = {(claim["status"], claim["objective"]) for claim in claims_of(written[mode])}
    assert claims == set(product(("optimal", "impossible"), ("total", "depth")))
    statuses = {claim["status"] for claim in claims_of(of_version(2, written[mode]))}
    assert statuses == {"optimal", "impossible"}


@each_mode
def test_the_sizes_of_blocks_change_no_verdict(written, mode, path, monkeypatch):
    for name, size in (("BLOCK", 40), ("BATCH", 3), ("HELD", 5000)):
        monkeypatch.setattr(checker, name, size)
    for lines in deepcopy(sorted(written[mode], key=len)[-12::4]):
        assert is_valid(write(path, lines))
        for lemma in lines[len(lines) // 2 : -1]:
            lemma |= {"total": "lost", "left": 99}
        assert fault(path, lines)[0] == len(lines) // 2 + 1


def claims_of(certificates):
    return [lines[0]["claim"] for lines in certificates]


def of_version(version, certificates):
    return [lines for lines in certificates if lines[0]["version"] == version]


@each_mode
def test_each_kind_of_step_is_used(written, mode):
    keys = {key for lemma in lemmas_of(written[mode]) for key in lemma}
    assert keys >= {"cases", "traps", "peeled", "words", *["mode"] * (mode == "strict")}
    assert {key for lemma in lemmas_of(of_version(2, written[mode])) for key in lemma} >= {
        "cases",
        "traps",
    }


def test_colours_and_clues_are_those_of_the_plain_rules():
    for seed, mode in product(range(20), MODES):
        game = naive.random_game(seed, mode)
        table = checker.colour_table(game.answers, game.guesses, {})
        for (row, answer), (column, guess) in product(
            *map(enumerate, (game.answers, game.guesses))
        ):
            shown = game.row(guess, answer)
            assert checker.colours_of(int(table[row, column]), game.tiles) == shown.colours
            clues, word = checker.clues_of(*shown, mode), game.guesses[row - column]
            obeys = all(checker.holds(fact, word) == truth for fact, truth in clues)
            assert obeys == (not broken_rule(mode, word, [shown]))


def true_total(header, lemma):
    """A lemma in the clues of a looser mode is tried in the game's own, where it must hold too."""
    game, rows = game_of(header), rows_of(header["after"] + lemma["rows"])
    game = game.replace(answers=lemma.get("words", game.answers), guesses=game.guesses)
    return naive.least_total(game, rows, left=lemma["left"]) or inf


@each_mode
def test_a_lemma_raised_above_the_truth_is_a_fault(written, mode, path):
    tried = 0
    for lines in written[mode]:
        for line, lemma in list(enumerate(lines[1:-1], 2))[-8:]:
            looser = lemma | {"left": lemma["left"] + (lemma["total"] == "lost")}
            if (truth := true_total(lines[0], looser)) < inf:
                for total in (truth + 1, "lost"):
                    write(path, [*lines[: line - 1], looser | {"total": total}, *lines[line:]])
                    mutant = checker.Certificate(path)
                    assert mutant.check_batch({line: mutant.lemma(line)}), (lines[0], lemma)
                tried += 1
    assert tried > 100


def raise_value(lines, rng):
    lines[0]["claim"]["value"] = (lines[0]["claim"]["value"] or 0) + rng.choice([1, -1])


def claim_impossible(lines, rng):
    lines[0]["claim"] |= {"status": "impossible", "value": None}
    for lemma in lines[1:-1][rng.choice([0, -1]) :]:
        lemma["total"] = "lost"


def loosen_mode(lines, rng):
    lines[0]["mode"] = rng.choice(MODES)


def loosen_limit(lines, rng):
    lines[0]["max_guesses"] += 1
    for lemma in lines[1:-1][rng.choice([0, -1]) :]:
        lemma["left"] += 1


def swap_the_way_of_winning(lines, rng):
    if lines[0].pop("classes", None) is not None:
        lines[0]["version"] = 1
    elif "=" in lines[0]["answers"][0]:
        lines[0] |= {
            "version": 2,
            "classes": game_of(lines[0] | {"version": 2}).index.shared_classes(),
        }


def add_mates(lines):
    header = lines[0]
    whole = load({5: "nerdle-micro", 6: "nerdle-mini", 7: "nerdle-midi"}[len(header["answers"][0])])
    mates = {mate for word in header["answers"] for mate in whole.index.answers_won_by(word)}
    header["guesses"] = sorted({*header["guesses"], *mates})
    if header["version"] > 1:
        header["classes"] = game_of(header).index.shared_classes()


def add_guesses(lines, rng):
    if "=" in lines[0]["answers"][0]:
        return add_mates(lines)
    letters, tiles = sorted(set("".join(lines[0]["answers"]))), len(lines[0]["answers"][0])
    more = {"".join(rng.choices(letters, k=tiles)) for _ in range(8)}
    lines[0]["guesses"] += sorted(more - set(lines[0]["guesses"]))


def drop_answer(lines, rng):
    lines[0]["answers"].remove(rng.choice(lines[0]["answers"]))


def drop_start_or_rows(lines, rng):
    lines[0][rng.choice(["start", "after"])] = []


@each_mode
@pytest.mark.parametrize(
    "mutate",
    [
        raise_value,
        claim_impossible,
        loosen_mode,
        loosen_limit,
        add_guesses,
        swap_the_way_of_winning,
        drop_answer,
        drop_start_or_rows,
    ],
)
def test_whatever_a_mutant_proves_is_true(written, mode, mutate, path):
    refused = 0
    for seed, lines in enumerate(deepcopy(written[mode][:-26:3] + written[mode][-26:])):
        mutate(lines, random.Random(seed))
        if is_valid(write(path, lines)):
            assert is_true(lines[0]), lines
        else:
            refused += 1
    assert refused


@pytest.fixture
def lines(path):
    """Line 2 is about what bat leaves, and the last lemma has a case for each of five guesses."""
    solve(Game(["bat", "cat", "hat", "mat", "rat", "dog"]), certificate=path)
    return read(path)


def fault(path, lines):
    [error] = verify_certificate(write(path, lines)).errors
    return error.line, error.reason, error.guess


def test_a_fault_names_the_lemma_and_the_guess(path, lines):
    del lines[-2]["cases"]["hat"]
    assert fault(path, lines) == (len(lines) - 1, "the guess hat is not covered", "hat")


def test_a_case_counts_only_for_what_it_cites(path, lines):
    cases = lines[-2]["cases"]
    for cited in ([], cases["bat"]):  # what bat leaves is not among what hat leaves
        cases["hat"] = cited
        assert fault(path, lines) == (len(lines) - 1, "the guess hat is not covered", "hat")


def by_hand(mode, *lemmas):
    """Four words, which chm tells apart. It is illegal once "at" must be kept."""
    header = {"format": checker.FORMAT, "version": 1, "mode": mode, "max_guesses": 3}
    header |= {"after": [], "start": ["bat"], "answers": ["cat", "hat", "mat", "rat"]}
    header |= {"guesses": ["bat", "cat", "hat", "mat", "rat", "chm"]}
    header["claim"] = {"objective": "win", "status": "impossible", "value": None}
    lost = {"rows": ["bat:BGG"], "left": 2, "total": "lost"}
    return [header, *(lost | lemma for lemma in lemmas), {"lemmas": [len(lemmas) + 1]}]


def test_the_headers_mode_gives_the_clues(path):
    assert is_valid(write(path, by_hand("hard", {})))
    assert fault(path, by_hand("normal", {})) == (2, "the guess chm is not covered", "chm")


def test_a_lemmas_own_mode_gives_its_clues(path):
    assert fault(path, by_hand("hard", {"mode": "normal"}))[2] == "chm"
    assert is_valid(write(path, by_hand("strict", {"mode": "hard"})))
    for mode, own in (("normal", "hard"), ("hard", "strict")):  # it holds, but does not apply
        assert fault(path, by_hand(mode, {"mode": own}))[0] == 3


def test_a_lemma_that_nothing_cites_must_hold(path):
    assert fault(path, by_hand("hard", {"left": 4}, {}))[0] == 2


def test_a_peeled_lemma_gives_only_its_total(path):
    assert is_valid(write(path, by_hand("hard", {"peeled": True})))
    assert fault(path, by_hand("hard", {"peeled": True, "total": 99}))[0] == 3
    assert fault(path, by_hand("hard", {"peeled": True, "total": 0, "left": 4}))[0] == 2


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        *(({"peeled": value}, "peeled must be true or false") for value in (0, 1, "no", None)),
        ({"cases": {"zzz": []}}, "it has a case for 'zzz', which is no guess"),
        ({"cases": {"zzz": []}, "peeled": True}, "it has a case for 'zzz', which is no guess"),
        ({"cases": []}, "cases must be an object"),
        ({"cases": {"bat": {}}}, "what it cites must be a list"),
        ({"traps": ""}, "what it cites must be a list"),
        ({"rows": {}}, "rows must be a list"),
        ({"words": {"cat": 1}}, "words must be a list"),
        ({"rows": [], "mode": "easy"}, "its mode is unknown"),
    ],
)
def test_a_key_of_the_wrong_kind_is_a_fault(path, change, reason):
    assert fault(path, by_hand("hard", change))[:2] == (2, reason)


def test_a_row_is_split_at_its_last_colon(path):
    header, lemma, conclusion = by_hand("hard", {"rows": ["b:t:BGG"]})
    for key in ("start", "answers", "guesses"):
        header[key] = [word.replace("a", ":") for word in header[key]]
    assert is_valid(write(path, [header, lemma, conclusion]))


def test_a_row_played_wins_its_class_even_if_it_is_no_guess(path):
    game = Game(["1+2*3=7", "2*3+1=7", "3*1+2=5", "1*3+2=5", "2*1+3=5"])
    solve(game, after=[game.row("3*2+1=7", "1*3+2=5")], certificate=path)
    assert ["1+2*3=7", "2*3+1=7", "3*2+1=7"] in read(path)[0]["classes"] and is_valid(path)


def test_a_missing_lemma_is_a_fault(path, lines):
    assert fault(path, [lines[0], *lines[2:]])[0] == len(lines) - 2
    lines[-1]["lemmas"] = []
    assert fault(path, lines)[:2] == (len(lines), "the lemmas that it cites do not prove the claim")


@pytest.mark.parametrize("cited", [0, 1, -1, 2, 3, 10**9, "2", True, 2.0])
def test_a_lemma_cites_only_earlier_ones(path, lines, cited):
    lines[1]["traps"] = [cited]
    assert fault(path, lines)[:2] == (2, f"it cites {cited!r}, which is no earlier lemma")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda lines: lines[-1]["strategy"]["branches"].popitem(), "it plays nothing after"),
        (lambda lines: lines[-1]["strategy"].update(guess="zzz"), "it may not play 'zzz'"),
        (lambda lines: lines[0].update(start=["dog"]), "it may not play"),
        (lambda lines: lines[0].update(max_guesses=4), "past the limit"),
        (lambda lines: lines[0]["claim"].update(value=16), "the strategy's total is 17"),
    ],
)
def test_the_strategy_is_replayed(path, lines, change, reason):
    change(lines)
    assert reason in fault(path, lines)[1]


def test_a_strategy_must_obey_the_mode(path):
    game = Game(["bat", "cat", "hat", "mat", "rat"], ["chm"])
    solve(game, start=["bat"], certificate=path)
    lines = read(path)
    lines[0]["mode"] = "hard"
    assert fault(path, lines)[1] == "it may not play 'chm'"


@each_mode
def test_a_game_that_threads_share(mode, path):
    words = random.Random(mode).sample(load("wordle-2021").answers, 260)
    solution = solve(Game(words, mode=mode), certificate=path, threads=2)
    checked = verify_certificate(path, threads=2)
    assert checked.valid and checked.claim.value == solution.total
