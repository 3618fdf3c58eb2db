"""What `solve` and `verify` say of a certificate."""

from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from guesstree.cli import bars, output
from guesstree.runtime.errors import OptionError

if TYPE_CHECKING:
    from guesstree.check.verify_certificate import CertificateCheck
    from guesstree.search.solve import Solution


def is_certificate(path: str) -> bool:
    return Path(path).suffix.lower() == ".proof"


def check_name(path: str) -> None:
    if not is_certificate(path):
        raise OptionError(f"cannot write {path}: the name of a certificate ends in .proof")


def note_certificate(solution: "Solution", path: str) -> None:
    if solution.certified:
        output.note(f"Wrote {path}, which `guesstree verify` checks")
    elif solution.timed_out or solution.interrupted:
        output.note(f"Did not write {path}: the proof was not finished")
    elif solution.status == "found":
        output.note(f"Did not write {path}: a strategy that wins is its own proof; -o saves it")
    else:  # the library has logged why
        output.note(f"Did not write {path}")


def check_certificate(path: str, json: bool) -> int:
    from guesstree.check.verify_certificate import verify_certificate

    with bars.progress_bar() as progress:
        result = verify_certificate(path, progress=progress)
    if json:
        output.print_json(result)
    else:
        _show(result)
    return output.ANSWERED if result.valid else output.SAID_NO


def _show(result: "CertificateCheck") -> None:
    claim = result.claim
    lists = f"{output.counted(claim.answers, 'answer')}, {output.counted(claim.guesses, 'guess')}"
    literal = ", literal wins" * (claim.game or "").startswith("nerdle")
    wins = (
        f", {'commutative wins' if claim.game else 'classes of its own'}"
        if claim.commutative
        else literal
    )
    output.say(f"{claim.game or 'Lists of its own'}: {lists}, {claim.mode} mode{wins}")
    output.say(f"Claim: {claim.text}.")
    if result.valid:
        output.say(Text("Valid:", "bold green"), "the certificate proves its claim.")
    else:
        output.say(Text("Not valid:", "bold red"), f"{result.errors[0]}.")
