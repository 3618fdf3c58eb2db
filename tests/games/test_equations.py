import hashlib
import io
import random
import re
import subprocess
import sys
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.cli.app import main
from guesstree.games.equations import (
    check_guess,
    equation_fault,
    equation_funnel,
    equations,
    listing,
)
from guesstree.games.equations.arithmetic import value_of
from guesstree.games.equations.generator import Tables, unpack
from guesstree.games.equations.grammar import ALLOWANCES, Grammar
from guesstree.runtime.errors import OptionError, TooLargeError, WordError

pytestmark = pytest.mark.slow

ALL_ALLOWS = [allow for size in range(4) for allow in combinations(ALLOWANCES, size)]
MAXI = "0123456789+-*/()²³"


def python_value(side):
    """Python's own parser as a twin of ours; None if the side has no value."""
    if re.search(r"\*\*|//|[0-9)²³]\(|[²³]{2}|\(\)", side):
        return None  # these mean something to Python alone
    code = re.sub(r"[0-9]+", lambda number: f" F({int(number[0])})", side)
    try:
        return eval(code.replace("²", "**2").replace("³", "**3"), {"F": Fraction})
    except (SyntaxError, ZeroDivisionError):
        return None


@cache
def whole_values(tiles):
    """Every string of Maxi's symbols that has a whole value, with it."""
    values = []
    for side in map("".join, product(MAXI, repeat=tiles)):
        try:
            values.append((side, value_of(side)))
        except (WordError, ZeroDivisionError):
            continue
    return [(side, int(value)) for side, value in values if value.denominator == 1]


@cache
def true_equations(length):
    """By brute force: all left sides, with every way to write their value on the right."""
    found = set()
    for left in range(1, length - 1):
        right = length - 1 - left
        for side, value in whole_values(left):
            texts = {f"{value:0{right}}", f"{value:+0{right}}", f"-{-value:0{right - 1}}"}
            found |= {f"{side}={text}" for text in texts if len(text) == right}
    return sorted(found)


@pytest.mark.parametrize(("length", "count"), [(5, 127), (6, 206), (7, 6_661), (8, 17_723)])
def test_counts(length, count):
    assert len(set(equations(length))) == len(equations(length)) == count


def test_classic_list_is_the_published_one():
    lines = "".join(f"{equation}\n" for equation in equations(8))
    assert hashlib.sha256(lines.encode()).hexdigest().startswith("8789ee0df8627951")
    assert {"3/2*8=12", "1-9+10=2"} <= set(equations(8))


@pytest.mark.parametrize("maxi", [False, True])
@pytest.mark.parametrize("allow", ALL_ALLOWS)
def test_generator_equals_brute_force(maxi, allow):
    lengths = (5, 6) if len(allow) != 2 else (5,)
    for length in lengths:
        kept = [e for e in true_equations(length) if not equation_fault(e, maxi=maxi, allow=allow)]
        assert list(equations(length, maxi=maxi, allow=allow)) == kept


@pytest.mark.parametrize("allow", [(), ALLOWANCES])
def test_maxi_brackets_equal_brute_force(allow):
    """Brackets need longer equations, so only strings of a few symbols are tried."""
    symbols = "02-/()²"
    expected = set()
    for left in (5, 6):
        for side in map("".join, product(symbols, repeat=left)):
            if side.count("(") == side.count(")") > 0 and (value := python_value(side)) is not None:
                text = f"{side}={value}"
                if len(text) == left + 2 and not equation_fault(text, maxi=True, allow=allow):
                    expected.add(text)
    listed = (e for length in (7, 8) for e in equations(length, maxi=True, allow=allow))
    made = {e for e in listed if e[-2] == "=" and "(" in e and not e[:-2].strip(symbols)}
    assert made == expected
    assert "(2/2)²=1" in made


def test_long_equations_pass_the_checker(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "cache_folder", lambda: tmp_path)
    listed = equations(9, maxi=True)
    assert {"9*(9-8)=9", "(4+5)²=81", "(1+2)*3=9"} <= set(listed)
    for equation in random.Random(0).sample(listed, 3000):
        assert equation_fault(equation, maxi=True) is None


def test_the_largest_powers_do_not_overflow():
    powers = Tables(Grammar.of(maxi=True, allow=())).factors(6)
    largest = powers.where(np.abs(powers.numerator) > 10**16)
    assert 99**9 in largest.numerator
    for text, value in zip(unpack(largest.text, 6), largest.numerator.tolist(), strict=True):
        assert value_of(text) == value
        assert 9 * value < 2**63  # two more tiles can do no worse


@given(st.text("0127+-*/()²³", min_size=1, max_size=8))
def test_arithmetic_agrees_with_python(side):
    for text in (side, f"3{side}2", f"({side})²"):
        try:
            value = value_of(text)
        except (WordError, ZeroDivisionError):
            value = None
        assert value == python_value(text)


@pytest.mark.parametrize(
    "text", ["01+02=03", "0*1234=0", "-1+10=+9", "12-21=-9", "1----1=2", "3=1+2", "-3²=-9"]
)
def test_true_equations_are_guesses_but_not_answers(text):
    check_guess(text)
    assert "is true, but" in equation_fault(text, maxi=True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("12+34=47", "left side is 46 and the right side is 47"),
        ("10/4+1=3", "left side is 7/2 and the right side is 3"),
        ("12/0+1=1", "divides by zero"),
        ("12+34+56", "exactly one '='"),
        ("1=1=1", "exactly one '='"),
        ("", "exactly one '='"),
        ("12+34=", "right side needs a number at its end"),
        ("2**3=8", "left side needs a number before '\\*'"),
        ("(1+2=3", "closing bracket"),
        ("2(1+2)=6", "needs an operator before '\\('"),
        ("1.5*2=3", "tile 2"),
        ("٣+1=4", "tile 1"),
        ("(" * 5000 + "=1", "at most 10"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_guesses_say_why(text, reason):
    with pytest.raises(WordError, match=reason):
        check_guess(text)


@pytest.mark.parametrize(
    ("text", "options", "rule"),
    [
        ("01+02=03", {}, "leading zero"),
        ("0*1234=0", {}, "lone zero"),
        ("12-21=-9", {}, "no sign"),
        ("1---1=0", {"allow": ["sign"]}, "one sign at most"),
        ("1+2=2+1", {}, "plain number"),
        ("123=123", {}, "has an operator"),
        ("3^2+1=10", {}, "only Maxi"),
        ("(3)+1=4", {"maxi": True}, "more than a number"),
        ("(3+1)=4", {"maxi": True}, "outside any brackets"),
        ("3²=9", {"maxi": True}, "4 tiles, not 5 to 10"),
        ("1+2=3", {"length": 8}, "5 tiles, not 8"),
    ],
)
def test_faults_name_the_rule(text, options, rule):
    assert rule in equation_fault(text, **options)


def test_bad_options():
    with pytest.raises(OptionError, match="5 to 10"):
        equations(4)
    with pytest.raises(TooLargeError, match="5 to 10"):
        equations(11)
    with pytest.raises(OptionError, match="did you mean sign"):
        equations(5, allow=["signs"])


def test_funnel_of_classic_nerdle():
    funnel = equation_funnel(8)
    counts = [stage.count for stage in funnel.stages]
    assert counts == [2_562_890_625, 632_481_024, 72_676_800, 17_723]
    assert [(shape.pattern, shape.count, shape.true) for shape in funnel.shapes] == [
        ("caab=cbb", 15_876_000, 1_318),
        ("caaab=cb", 22_226_400, 10_515),
        ("caaaab=b", 34_574_400, 5_890),
    ]


@pytest.mark.parametrize("maxi", [False, True])
@pytest.mark.parametrize("allow", ALL_ALLOWS)
def test_every_equation_has_a_shape_of_the_funnel(maxi, allow):
    funnel = equation_funnel(7, maxi=maxi, allow=allow)
    lines = "\n".join(equations(7, maxi=maxi, allow=allow))
    classes = {letter: f"[{re.escape(symbols)}]" for letter, symbols in funnel.legend.items()}
    for shape in funnel.shapes:
        pattern = "".join(classes.get(letter, letter) for letter in shape.pattern)
        assert len(re.findall(pattern, lines)) == shape.true
    assert sum(shape.true for shape in funnel.shapes) == funnel.count


def test_cache_is_used_and_mended(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(listing, "CACHED_FROM", 5)
    expected = equations(6)
    [path] = tmp_path.iterdir()
    whole = path.read_bytes()
    flipped = whole[:900] + bytes([whole[900] ^ 1]) + whole[901:]
    for damaged in (b"", b"junk", whole[:900], flipped):
        path.write_bytes(damaged)
        assert equations(6) == expected
    assert equations(6, maxi=True) != expected != equations(6, allow=["sign"])
    monkeypatch.setattr(listing, "packed_equations", None)
    assert equations(6) == expected


def test_command_lists_and_counts(cli, monkeypatch):
    monkeypatch.setattr(listing, "BATCH", 50)
    listed = list(equations(5))
    assert cli("equations", "--length", 5).out.splitlines() == listed
    assert cli("equations", "--length", 5, "--json").json == {"count": 127, "equations": listed}
    assert cli("equations", "--count").out == "17723\n"
    loosened = cli("equations", "--length", 6, "--allow", "sign,lone-zero", "--count", "--json")
    assert loosened.json["count"] == len(equations(6, allow=["sign", "lone-zero"]))


def test_command_funnel(cli):
    assert re.search(r"caab=cbb +15,876,000 +1,318", cli("equations", "--funnel").out)
    assert cli("equations", "--funnel", "--json").json["stages"][2]["count"] == 72_676_800


def test_command_checks(cli):
    assert cli("equations", "--check", "3 ÷ 2 x 8 = 12").out == "3/2*8=12 can be an answer.\n"
    signed = cli("equations", "--check", "-1+10=+9", "--json")
    assert (signed.status, signed.json["valid"]) == (1, False)
    assert "sign" in signed.json["reason"]
    assert cli("equations", "--check", "-1+10=+9", "--allow", "sign").status == 0


@pytest.mark.parametrize(
    "arguments", [("--length", 11), ("--length", 0), ("--allow", "all"), ("--count", "--funnel")]
)
def test_command_refuses_in_one_line(cli, arguments):
    run = cli("equations", *arguments)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)


def test_powers_fall_back_on_an_ascii_terminal(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), "ascii")
    stream.isatty = lambda: True
    monkeypatch.setattr(sys, "stdout", stream)
    assert main(["equations", "--maxi", "--length", "5"]) == 0
    assert b"9^2=81" in stream.buffer.getvalue()


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "guesstree", "equations"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == equations(8)[0].encode()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
