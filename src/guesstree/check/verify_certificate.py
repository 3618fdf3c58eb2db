"""The library's way to the checker in `certificate.py`, which knows nothing of guesstree."""

from dataclasses import dataclass
from typing import Any

from guesstree.games.game import Game
from guesstree.games.presets import named_games
from guesstree.runtime.errors import FileError
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Progress, ProgressCallback


@dataclass(frozen=True)
class Claim:
    """`game` names the preset whose lists these are, if any; `answers` and `guesses` count them.

    In a `commutative` game a guess wins its whole class. A preset's classes must be its own, too.
    """

    objective: str
    status: str
    value: int | None
    game: str | None
    answers: int
    guesses: int
    mode: str
    max_guesses: int
    after: tuple[str, ...]
    start: tuple[str, ...]
    text: str
    commutative: bool


@dataclass(frozen=True)
class ProofFault:
    """A step that does not hold: its line in the unpacked file, and any guess that is to blame."""

    line: int
    reason: str
    guess: str | None

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


@dataclass(frozen=True)
class CertificateCheck:
    """Checking stops at the first fault, so `errors` holds one at most."""

    valid: bool
    errors: tuple[ProofFault, ...]
    claim: Claim


def verify_certificate(
    path: PathLike, *, threads: int | None = None, progress: ProgressCallback | None = None
) -> CertificateCheck:
    """Check the proof that `solve` wrote. A file that is no certificate raises FileError."""
    from guesstree.check.certificate import Certificate, Unreadable

    def report(done: int, lines: int) -> None:
        if progress:
            progress(Progress("Checking the certificate", done, lines))

    cores = Limits(threads=threads).cores
    report(0, 0)
    try:
        certificate = Certificate(path)
    except Unreadable as error:
        raise FileError(f"cannot check {path}: {error}") from error
    failure = certificate.first_fault(cores, report)
    errors = (ProofFault(*failure),) if failure else ()
    return CertificateCheck(not errors, errors, _claim(certificate.header, certificate.claim()))


def _claim(header: dict[str, Any], text: str) -> Claim:
    claim = header["claim"]
    return Claim(
        objective=claim["objective"],
        status=claim["status"],
        value=claim["value"] if claim["status"] == "optimal" else None,
        game=_preset(header),
        answers=len(header["answers"]),
        guesses=len(header["guesses"]),
        mode=header["mode"],
        max_guesses=header["max_guesses"],
        after=tuple(header["after"]),
        start=tuple(header["start"]),
        text=text,
        commutative=header["version"] > 1,
    )


def _preset(header: dict[str, Any]) -> str | None:
    """The preset with these lists, in any order."""
    answers, guesses = set(header["answers"]), set(header["guesses"])
    alike = [game for game in named_games(min(answers)) if set(game.guesses) == guesses]
    if header["version"] > 1:
        alike = [game for game in alike if _has_classes_of(game, header)]
    names = [game.name for game in alike if set(game.answers) == answers]
    names += [f"{game.name} with all guesses as answers" for game in alike if answers == guesses]
    return next(iter(names), None)


def _has_classes_of(game: Game, header: dict[str, Any]) -> bool:
    played = [row[: game.tiles] for row in header["after"]]
    classes = sorted(sorted(words) for words in header["classes"] if len(words) > 1)
    return game.commutative and classes == game.index.shared_classes(played)
