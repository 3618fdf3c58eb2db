"""`guesstree equations`."""

import json as json_text
import sys
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from guesstree.cli import output
from guesstree.cli.saved import Flag
from guesstree.runtime.errors import OptionError

if TYPE_CHECKING:
    from guesstree.games.equations import Funnel

CLASSIC_TILES, MAXI_TILES = 8, 10


def equations(
    *,
    length: int | None = None,
    maxi: Flag = False,
    allow: Annotated[tuple[str, ...], Parameter(show_default=False)] = (),
    count: Flag = False,
    funnel: Flag = False,
    check: str | None = None,
    json: Flag = False,
) -> int:
    """List the equations that can be Nerdle's answer, count them, or check one.

    Parameters
    ----------
    length
        Tiles, from 5 to 10. By default 8, or 10 with --maxi; --check takes any length.
    maxi
        Add Maxi's brackets, squares and cubes.
    allow
        Loosen the rules: any of leading-zero, lone-zero and sign, joined by commas.
    count
        Print only how many there are.
    funnel
        Show how the space shrinks from all strings to the true equations.
    check
        Say whether this equation can be an answer; if not, name the rule it breaks and exit 1.
    json
        Print one JSON object.
    """
    from guesstree.games.equations import equation_funnel
    from guesstree.games.equations.grammar import Grammar
    from guesstree.games.equations.listing import batches, load_packed

    if count + funnel + (check is not None) > 1:
        raise OptionError("give only one of --count, --funnel and --check")
    if check is not None:
        return _check(check, length, maxi, allow, json)
    if length is None:
        length = MAXI_TILES if maxi else CLASSIC_TILES
    if funnel:
        _show_funnel(equation_funnel(length, maxi=maxi, allow=allow), json)
        return output.ANSWERED
    packed = load_packed(length, Grammar.of(maxi, allow))
    if count and json:
        output.print_json({"count": len(packed), "equations": None})
    elif count:
        print(len(packed))
    elif json:
        _stream_json(len(packed), batches(packed, length))
    else:
        for batch in batches(packed, length):
            print(_printable("\n".join(batch)))
    return output.ANSWERED


def _check(text: str, length: int | None, maxi: bool, allow: Iterable[str], json: bool) -> int:
    from guesstree.games.equations import equation_fault
    from guesstree.rules.spelling import spell_equation

    reason = equation_fault(text, length=length, maxi=maxi, allow=allow)
    if json:
        output.print_json({"valid": not reason, "reason": reason, "count": None, "equations": None})
    else:
        output.say(_printable(f"{reason or f'{spell_equation(text)} can be an answer'}."))
    return output.SAID_NO if reason else output.ANSWERED


def _show_funnel(funnel: "Funnel", json: bool) -> None:
    if json:
        output.print_json({**asdict(funnel), "equations": None})
        return
    output.table(["stage", "strings"], [(stage.name, stage.count) for stage in funnel.stages])
    output.say()
    shapes = [(shape.pattern, shape.count, shape.true) for shape in funnel.shapes]
    output.table(["shape", "strings", "true"], shapes)
    output.say()
    for letter, symbols in funnel.legend.items():
        output.say(f"{letter} is one of {_printable(symbols)}")


def _stream_json(count: int, batches: Iterable[list[str]]) -> None:
    sys.stdout.write(f'{{"count": {count}, "equations": [')
    for place, batch in enumerate(batches):
        sys.stdout.write((", " if place else "") + json_text.dumps(batch)[1:-1])
    print("]}")


def _printable(text: str) -> str:
    """Powers as they are typed, where the stream has no raised digits."""
    return text if output.can_encode("²³") else text.replace("²", "^2").replace("³", "^3")
