"""The server under load, on loopback: one player, twenty at once, and one beside a solve."""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from bench.job import SHOW, Job, at_most

ENDLESS_SOLVE = {"game": "wordle-2021", "all_answers": True, "time_limit": 600}

Timed = tuple[list[str], dict[str, Any], float]  # rows, the reply and its milliseconds
Hints = list[Timed]


@contextmanager
def served() -> Iterator[Any]:
    """A client of a new server, whose peak memory counts as the job's."""
    import httpx

    command = [sys.executable, "-m", "guesstree", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            with httpx.Client(base_url=f"{address}api", timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def _timed(client: Any, route: str, rows: list[str], **more: object) -> Timed:
    began = time.perf_counter()
    hint = client.post(route, json={"rows": rows, **more}).raise_for_status().json()
    return rows, hint, 1000 * (time.perf_counter() - began)


def _play(client: Any, seed: int) -> Hints:
    """A game from a random opener, so that no reply comes from the book or a cache."""
    from guesstree.games.presets import load
    from guesstree.rules.colours import colours

    guess, secret = random.Random(seed).sample(load("wordle").answers, 2)
    rows, hints = [], []
    while guess != secret:
        rows = [*rows, f"{guess}:{colours(guess, secret)}"]
        hints.append(_timed(client, "hint", rows))
        guess = hints[-1][1]["suggestions"][0]["guess"]
    return hints


def _timings(hints: Hints) -> dict[str, object]:
    times = [milliseconds for _, _, milliseconds in hints]
    seconds = [milliseconds for rows, _, milliseconds in hints if len(rows) == 1]
    return {
        "hints": len(times),
        "median_ms": round(statistics.median(times)),
        "second_guess_median_ms": round(statistics.median(seconds)),
        "slowest_ms": round(max(times)),
    }


def _differs_from_library(rows: list[str], hint: dict[str, Any]) -> bool:
    from guesstree.games.presets import load
    from guesstree.play.assistant import Assistant

    assistant = Assistant(load("wordle"))
    for row in rows:
        assistant.record(*row.split(":"))
    own = assistant.hint(len(hint["suggestions"]))
    served = hint["remaining"], [suggestion["guess"] for suggestion in hint["suggestions"]]
    return served != (own.remaining, [suggestion.guess for suggestion in own.suggestions])


def one_player() -> dict[str, object]:
    with served() as client:
        return _timings([hint for seed in range(30) for hint in _play(client, seed)])


def quordle_player() -> dict[str, object]:
    """Follows the advice on four boards, from random openers."""
    from guesstree.games.presets import load
    from guesstree.rules.colours import colours

    hints: Hints = []
    with served() as client:
        for seed in range(10):
            guess, *secrets = random.Random(seed).sample(load("wordle").answers, 5)
            rows: list[str] = []
            while unsolved := [secret for secret in secrets if secret != guess]:
                rows = [*rows, f"{guess}:{','.join(colours(guess, each) for each in secrets)}"]
                hints.append(_timed(client, "boards/hint", rows, boards=4))
                guess, secrets = hints[-1][1]["suggestions"][0]["guess"], unsolved
    return _timings(hints)


def twenty_players() -> dict[str, object]:
    with served() as client, ThreadPoolExecutor(20) as players:
        games = players.map(lambda seed: _play(client, seed), range(40))
        hints = [hint for game in games for hint in game]
    wrong = sum(_differs_from_library(rows, hint) for rows, hint, _ in hints)
    return {**_timings(hints), "wrong": wrong}


def beside_a_solve() -> dict[str, object]:
    with served() as client:
        solve = client.post("solves", json=ENDLESS_SOLVE).json()["id"]
        hints = [hint for seed in range(30) for hint in _play(client, seed)]
        return {**_timings(hints), "solve": client.delete(f"solves/{solve}").json()["state"]}


FIGURES = {"hints": SHOW, "median_ms": SHOW, "second_guess_median_ms": SHOW, "slowest_ms": SHOW}
QUICK = {**FIGURES, "median_ms": at_most(300)}

JOBS = [
    Job("Wordle hints, one client", one_player, QUICK),
    Job("Wordle hints, twenty clients", twenty_players, {**FIGURES, "wrong": 0}, megabytes=1000),
    Job("Wordle hints beside a solve", beside_a_solve, {**QUICK, "solve": "running"}),
    Job("Quordle hints, one client", quordle_player, {**FIGURES, "slowest_ms": at_most(1500)}),
]
