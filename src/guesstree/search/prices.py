"""The price of a lost answer, in guesses. It is a fraction, so that sums and ties are exact."""

import math
from fractions import Fraction
from numbers import Real

from guesstree.games.position import Position
from guesstree.kernels.core.workspace import LOST
from guesstree.runtime.errors import OptionError, TooLargeError, option

FINEST = 1000  # the largest denominator


def read_price(given: float) -> Fraction:
    """A float stands for the simple fraction that it was meant as, such as 1/10 or 1/3."""
    if isinstance(given, Real) and 0 <= given < math.inf:
        price = Fraction(float(given)).limit_denominator(FINEST)
        if math.isclose(price, given, rel_tol=1e-12):
            return price
    wanted = "a number from 0 up, with at most three decimals"
    raise OptionError(f"{option('loss_cost')} takes {wanted}, not {given!r}")


def search_price(price: Fraction, root: Position) -> Fraction:
    """The price, or a lower one that already puts the fewest losses first."""
    ceiling = _most_guesses(root)
    price = min(price, Fraction(ceiling))
    if in_units(price, ceiling, len(root)) >= LOST:
        raise TooLargeError(
            f"{option('loss_cost', written(price))} is too large, or has too many decimals, "
            f"for {len(root):,} answers"
        )
    return price


def in_units(price: Fraction, total: int, lost: int) -> int:
    """A cost as the whole number that the search minimises."""
    return price.denominator * total + price.numerator * lost


def least_cost(price: Fraction, root: Position, units: int) -> float:
    """A bound on the cost at this price, if no strategy takes fewer units at the search's price."""
    searched = search_price(price, root)
    if searched == price:
        return plain(Fraction(units, price.denominator))
    lost, total = divmod(units, searched.numerator)  # the best total is less than that price
    return plain(total + price * lost)


def plain(number: Fraction) -> float:
    return number.numerator if number.denominator == 1 else float(number)


def written(price: Fraction) -> str:
    return f"{plain(price):,}"


def _most_guesses(root: Position) -> int:
    """More than the total of any strategy that plays its best once the guesses have run out.

    Playing candidates wins within as many guesses as there are letters: some tile is green only in
    the last of them, and has had another letter in each.
    """
    return len(root) * (max(root.left, 0) + len(root.game.alphabet)) + 1
