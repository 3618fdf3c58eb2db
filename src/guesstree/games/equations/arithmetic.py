"""The exact value of one side of an equation, by recursive descent."""

import re
from fractions import Fraction

from guesstree.games.equations.grammar import DIGITS, POWERS
from guesstree.runtime.errors import WordError

END = ""


def value_of(side: str) -> Fraction:
    """Usual precedence, with any signs and zeros. Raises WordError, or ZeroDivisionError."""
    tokens = [END, *reversed(re.findall(r"[0-9]+|.", side, re.DOTALL))]
    value = _sum(tokens)
    _expect(tokens, END, "an operator")
    return value


def _sum(tokens: list[str]) -> Fraction:
    value = _product(tokens)
    while tokens[-1] in ("+", "-"):
        value += _product(tokens)  # which reads the operator as its sign
    return value


def _product(tokens: list[str]) -> Fraction:
    value = _factor(tokens)
    while tokens[-1] in ("*", "/"):
        value = value * _factor(tokens) if tokens.pop() == "*" else value / _factor(tokens)
    return value


def _factor(tokens: list[str]) -> Fraction:
    if tokens[-1] in ("+", "-"):
        return _factor(tokens) if tokens.pop() == "+" else -_factor(tokens)
    value = _atom(tokens)
    return value ** POWERS[tokens.pop()] if tokens[-1] in POWERS else value


def _atom(tokens: list[str]) -> Fraction:
    if tokens[-1].startswith(tuple(DIGITS)):
        return Fraction(int(tokens.pop()))
    _expect(tokens, "(", "a number")
    value = _sum(tokens)
    _expect(tokens, ")", "a closing bracket")
    return value


def _expect(tokens: list[str], token: str, name: str) -> None:
    found = tokens.pop()
    if found != token:
        place = "at its end" if found == END else f"before {found!r}"
        raise WordError(f"needs {name} {place}")
