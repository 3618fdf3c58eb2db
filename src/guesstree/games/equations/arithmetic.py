"""The exact value of one side of an equation, by recursive descent."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from guesstree.games.equations.grammar import DIGITS, POWERS
from guesstree.runtime.errors import WordError

END = ""


def value_of(side: str) -> Fraction:
    """Usual precedence, with any signs and zeros. Raises WordError, or ZeroDivisionError."""
    return evaluate(side, lambda digits: Fraction(int(digits)))


def evaluate(side: str, number: Callable[[str], Any]) -> Any:
    """As `value_of`, with what `number` makes of each run of digits, from left to right."""
    reader = _Reader(side, number)
    value = reader.sum()
    reader.expect(END, "an operator")
    return value


class _Reader:
    def __init__(self, side: str, number: Callable[[str], Any]) -> None:
        self.tokens = [END, *reversed(re.findall(r"[0-9]+|.", side, re.DOTALL))]
        self.number = number

    def sum(self) -> Any:
        value = self.product()
        while self.tokens[-1] in ("+", "-"):
            value = value + self.product()  # which reads the operator as its sign
        return value

    def product(self) -> Any:
        value = self.factor()
        while self.tokens[-1] in ("*", "/"):
            value = value * self.factor() if self.tokens.pop() == "*" else value / self.factor()
        return value

    def factor(self) -> Any:
        if self.tokens[-1] in ("+", "-"):
            return self.factor() if self.tokens.pop() == "+" else -self.factor()
        value = self.atom()
        return value ** POWERS[self.tokens.pop()] if self.tokens[-1] in POWERS else value

    def atom(self) -> Any:
        if self.tokens[-1].startswith(tuple(DIGITS)):
            return self.number(self.tokens.pop())
        self.expect("(", "a number")
        value = self.sum()
        self.expect(")", "a closing bracket")
        return value

    def expect(self, token: str, name: str) -> None:
        found = self.tokens.pop()
        if found != token:
            place = "at its end" if found == END else f"before {found!r}"
            raise WordError(f"needs {name} {place}")
