"""Whether one equation may be played, and whether it can be an answer."""

import re
from collections.abc import Iterable
from fractions import Fraction

from guesstree.games.equations.arithmetic import value_of
from guesstree.games.equations.grammar import LENGTHS, MAXI_SYMBOLS, Grammar, check_length
from guesstree.rules.spelling import spell_equation
from guesstree.runtime.errors import WordError

ANY_SYMBOL = Grammar.of(maxi=True, allow=()).symbols
BRACKET = re.compile(r"\([^()]*\)")


def check_guess(text: str) -> None:
    """Raise WordError unless `text` is a true equation. It need not be a possible answer."""
    if fault := _untrue(spell_equation(text)):
        raise WordError(fault)


def equation_fault(
    text: str, *, length: int | None = None, maxi: bool = False, allow: Iterable[str] = ()
) -> str | None:
    """The rule that keeps `text` from being an answer (of `length` tiles), or None if it can be."""
    grammar, text = Grammar.of(maxi, allow), spell_equation(text)
    if length is not None:
        check_length(length)
    if fault := _untrue(text):
        return fault
    rule = _broken_rule(text, grammar) or _wrong_length(text, length)
    return f"{text} is true, but {rule}" if rule else None


def _wrong_length(text: str, length: int | None) -> str | None:
    if len(text) in LENGTHS and length in (None, len(text)):
        return None
    return f"it has {len(text)} tiles, not {length or f'{LENGTHS[0]} to {LENGTHS[-1]}'}"


def _untrue(text: str) -> str | None:
    for place, symbol in enumerate(text, 1):
        if symbol not in ANY_SYMBOL:
            return f"{text!r} is not an equation: tile {place}, {symbol!r}, is no digit or operator"
    if len(text) > LENGTHS[-1]:
        return f"{text!r} has {len(text)} tiles, but an equation has at most {LENGTHS[-1]}"
    if text.count("=") != 1:
        return f"{text!r} is not an equation: it needs exactly one '='"
    values: list[Fraction] = []
    for name, side in zip(("left", "right"), text.split("="), strict=True):
        try:
            values.append(value_of(side))
        except WordError as error:
            return f"{text!r} is not an equation: the {name} side {error}"
        except ZeroDivisionError:
            return f"{text} has no value: the {name} side divides by zero"
    left, right = values
    if left != right:
        return f"{text} is false: the left side is {left} and the right side is {right}"
    return None


def _broken_rule(text: str, grammar: Grammar) -> str | None:
    """For a true equation."""
    left, right = text.split("=")
    if not grammar.maxi and set(text) & set(MAXI_SYMBOLS):
        return "only Maxi has brackets and powers"
    if not re.fullmatch(r"[+-]*[0-9]+", right):
        return "the right side of an answer is a plain number"
    if "leading-zero" not in grammar.allow and re.search(r"(?<![0-9])0[0-9]", text):
        return "an answer has no leading zero"
    if "lone-zero" not in grammar.allow and re.search(r"(?<![0-9])0(?![0-9])", left):
        return "an answer has no lone zero on the left side"
    if not grammar.signs and re.search(r"(?<![0-9)²³])[+-]", text):
        return "an answer has no sign before a number, on either side"
    if re.search(r"(?<![0-9)²³])[+-]{2}", text):
        return "a number in an answer has one sign at most"
    return _broken_shape(left)


def _broken_shape(left: str) -> str | None:
    while bracket := BRACKET.search(left):
        if re.fullmatch(r"\([0-9]+\)", bracket[0]):
            return "brackets in an answer hold more than a number or another pair of brackets"
        left = left.replace(bracket[0], "1")  # from outside, a bracket is a number
    if re.fullmatch(r"[+-]?[0-9]+", left):
        return "the left side of an answer has an operator, outside any brackets"
    return None
