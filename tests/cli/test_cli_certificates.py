"""Certificates as users meet them: written, refused, damaged, and checked elsewhere."""

import ast
import gzip
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from guesstree.check import certificate as checker
from guesstree.games.presets import load
from guesstree.search.exact.certificates import lines as written_lines
from guesstree.search.solve import solve

from support.certifying import read, write

pytestmark = pytest.mark.slow

FAMILY = ("solve", "--answers", "family.txt", "--certificate", "x.proof")
MANUAL = Path(__file__).parents[2] / "docs" / "certificates.md"
PROOF = Path("x.proof")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("family.txt").write_text("bat\ncat\nhat\nmat\nrat\n")


@pytest.mark.parametrize(
    ("options", "claim"),
    [
        ((), "the least total of a strategy that wins every answer within 6 guesses is 15"),
        (("--objective", "depth"), "the least depth of a strategy is 5"),
        (
            ("--objective", "win", "--max-guesses", 4, "--start", "hat", "--after", "cat:BGG"),
            "after cat:BGG, no strategy that starts with hat wins every answer within 4 guesses",
        ),
    ],
)
def test_the_claim_is_put_into_words(cli, options, claim):
    assert "Wrote x.proof" in cli(*FAMILY, *options).err
    run = cli("verify", PROOF)
    assert run.status == 0
    assert f"Claim: {claim}. Valid:" in " ".join(run.out.split())


@pytest.mark.parametrize(
    ("options", "name"),
    [
        (("--game", "nerdle-micro"), "nerdle-micro"),
        (("--answers", "family.txt"), None),
        (("--game", "nerdle-micro", "--answers", "sums.txt"), None),
    ],
)
def test_a_preset_is_known_by_its_lists(cli, options, name):
    Path("sums.txt").write_text("\n".join(load("nerdle-micro").answers[1:]))
    solved = cli("solve", *options, "--no-commutative", "--certificate", PROOF, "--json").json
    checked = cli("verify", PROOF, "--json").json
    assert solved["certified"] and (checked["valid"], checked["errors"]) == (True, [])
    assert (checked["claim"]["game"], checked["claim"]["value"]) == (name, solved["total"])


def test_a_preset_is_named_only_with_its_own_classes(cli):
    assert cli("solve", "--game", "nerdle-micro", "--certificate", PROOF, "--json").json[
        "certified"
    ]
    run = cli("verify", PROOF)
    assert run.status == 0 and "is 367" in " ".join(run.out.split())
    assert run.out.startswith(
        "nerdle-micro: 127 answers, 127 guesses, normal mode, commutative wins"
    )
    lines = read(PROOF)
    lines[0]["classes"].pop()
    assert "classes of its own" in " ".join(cli("verify", write(PROOF, lines)).out.split())
    claim = cli("verify", PROOF, "--json").json["claim"]
    assert (claim["game"], claim["commutative"]) == (None, True)


def test_the_manuals_example_is_what_solve_writes(cli):
    cli(*FAMILY, "--start", "bat")
    example = re.search(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    assert gzip.decompress(PROOF.read_bytes()).decode() == example.replace("\n ", "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--objective", "losses"), "no certificate for --objective losses"),
        (("--objective", "expected"), "no certificate for --objective expected"),
        (("--method", "greedy"), "--certificate goes with --method exact"),
        (("--journal", "x.proof"), "it is also the journal"),
    ],
)
def test_what_has_no_certificate_is_refused_at_once(cli, options, cause):
    run = cli("solve", "--game", "nerdle", "--certificate", PROOF, *options)
    assert (run.status, run.out, PROOF.exists()) == (2, "", False)
    assert cause in run.err


@pytest.mark.parametrize(("name", "cause"), [("x.json", ".proof"), ("no/x.proof", "no folder")])
def test_the_path_is_checked_before_the_search(cli, name, cause):
    run = cli("solve", "--game", "nerdle", "--certificate", name)
    assert run.status == 2 and cause in run.err


def test_a_win_needs_no_certificate(cli):
    PROOF.write_text("kept")
    assert "is its own proof" in cli(*FAMILY, "--objective", "win").err
    assert PROOF.read_text() == "kept"


def test_an_unfinished_search_writes_nothing(cli):
    run = cli("solve", "--game", "wordle-2021", "--time-limit", 0.01, "--certificate", PROOF)
    assert "the proof was not finished" in run.err and not PROOF.exists()


def test_an_interrupted_certificate_leaves_the_result(frequent_reports):
    def interrupt(now):
        if now.stage == "Writing the certificate":
            raise KeyboardInterrupt

    solution = solve(load("nerdle-micro", commutative=False), certificate=PROOF, progress=interrupt)
    assert (solution.status, solution.interrupted, solution.certified) == ("optimal", True, False)
    assert not PROOF.exists()


def test_a_certificate_that_grows_too_long_leaves_the_result(cli, monkeypatch):
    monkeypatch.setattr(written_lines, "MAX_LINES", 2)
    run = cli(*FAMILY)
    assert "Optimal" in run.out and "the checker's limits" in run.err and not PROOF.exists()


@pytest.mark.parametrize("options", [(), ("--max-guesses", 2), ("--objective", "depth")])
def test_after_a_finished_journal(cli, options):
    command = ("solve", "--game", "nerdle-micro", "--journal", "search.db", "--json", *options)
    cli(*command, "--no-commutative")
    assert cli(*command, "--certificate", PROOF).json["certified"]
    assert cli("verify", PROOF).status == 0


def test_a_fault_is_status_1(cli):
    cli(*FAMILY)
    lines = read(PROOF)
    lines[1]["total"] += 1
    run = cli("verify", write(PROOF, lines))
    assert run.status == 1 and "Not valid: line 2: the guess bat is not covered." in run.out
    [error] = cli("verify", PROOF, "--json").json["errors"]
    assert (error["line"], error["guess"]) == (2, "bat")


def test_options_cannot_change_its_game(cli):
    cli(*FAMILY)
    assert "holds its own game" in cli("verify", PROOF, "--mode", "hard").err


def repacked(data, old, new):
    return gzip.compress(gzip.decompress(data).replace(old, new, 1))


def with_classes(data, classes):
    return repacked(data, b'"version":1', b'"version":2,"classes":' + classes)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-20], "ended before"),
        (lambda data: data[:-8] + bytes(8), "CRC check failed"),
        (lambda data: data[:20] + bytes(20) + data[40:], "cannot check"),
        (lambda data: b"", "not that of a certificate"),
        (gzip.decompress, "Not a gzipped file"),
        (lambda data: gzip.compress(b"[" * 10**5), "not that of a certificate"),
        (lambda data: data + gzip.compress(b"[]," * 2 * 10**6), "more than the limits"),
        (lambda data: repacked(data, b'"after":[]', b'"after":["bat:GGG"]'), "have won"),
        (lambda data: repacked(data, b'"version":1', b'"version":3'), "its version is 3"),
        (lambda data: with_classes(data, b"{}"), "its classes must be a list"),
        (lambda data: with_classes(data, b'["bat"]'), "lists of strings"),
        (lambda data: with_classes(data, b'[["bat","cat"],["cat","hat"]]'), "a word twice"),
        (lambda data: repacked(data, b'"cat"', b'"cats"'), "of one length"),
        (lambda data: repacked(data, b'"cat"', b'"bat"'), "a word twice"),
        (lambda data: repacked(data, b'"total"', b'"losses"'), "unknown kind"),
        (lambda data: data + gzip.compress(bytes(1 << 20), 1) * 2000, "more than the limits"),
        (lambda data: data + gzip.compress(b"\n" * 2000), "more than the limits"),
    ],
)
def test_an_unreadable_file_gets_one_line(cli, damage, cause, monkeypatch):
    monkeypatch.setattr(checker, "MAX_LINES", 1000)
    cli(*FAMILY)
    PROOF.write_bytes(damage(PROOF.read_bytes()))
    run = cli("verify", PROOF)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err


@pytest.mark.parametrize("kept", [1, 2])
def test_a_file_cut_between_lines_is_not_valid(cli, kept):
    cli(*FAMILY)
    run = cli("verify", write(PROOF, read(PROOF)[:kept]))
    assert run.status == 1 and "cannot be read as the conclusion" in run.out


def test_the_checker_runs_where_it_is_copied(cli):
    source = ast.parse(Path(checker.__file__).read_text("utf-8"))
    imports = [node for node in ast.walk(source) if isinstance(node, ast.Import | ast.ImportFrom)]
    modules = {getattr(node, "module", node.names[0].name).split(".")[0] for node in imports}
    assert modules - sys.stdlib_module_names == {"numpy"}
    cli(*FAMILY, "--max-guesses", 4)
    PROOF.write_bytes(repacked(PROOF.read_bytes(), b'"after":[]', b'"after":["\\u001b[K:BBB"]'))
    command = [sys.executable, "-I", shutil.copy(checker.__file__, "."), PROOF]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.endswith(
        "\\x1b[K:BBB, no strategy wins every answer within 4 guesses.'\nValid.\n"
    )
