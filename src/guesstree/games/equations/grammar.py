"""The symbols of an equation, and the choices that say which equations can be answers."""

from collections.abc import Iterable
from dataclasses import dataclass

from guesstree.runtime.errors import OptionError, TooLargeError, check_choice

DIGITS = "0123456789"
SIGNS = "+-"
OPERATORS = "+-*/"
POWERS = {"²": 2, "³": 3}
MAXI_SYMBOLS = "()²³"
ALLOWANCES = ("leading-zero", "lone-zero", "sign")
LENGTHS = range(5, 11)


@dataclass(frozen=True)
class Grammar:
    """Classic Nerdle's rules, with Maxi's brackets and powers, or with some rules loosened."""

    maxi: bool
    allow: frozenset[str]

    @classmethod
    def of(cls, maxi: bool, allow: str | Iterable[str]) -> "Grammar":
        """`allow` holds names from ALLOWANCES, perhaps joined by commas."""
        joined = allow if isinstance(allow, str) else ",".join(allow)
        names = joined.lower().replace(",", " ").split()
        for name in names:
            check_choice("allowance", name, ALLOWANCES)
        return cls(maxi, frozenset(names))

    @property
    def symbols(self) -> str:
        return DIGITS + OPERATORS + (MAXI_SYMBOLS if self.maxi else "") + "="

    @property
    def signs(self) -> str:
        return SIGNS if "sign" in self.allow else ""


def check_length(length: int) -> None:
    if length not in LENGTHS:
        error = TooLargeError if length > LENGTHS[-1] else OptionError
        raise error(f"equations have {LENGTHS[0]} to {LENGTHS[-1]} tiles, not {length}")
