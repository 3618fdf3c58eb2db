"""Time the proof over all openers beside Selby's solver, which is run on a sample of them."""

import random
import tempfile
from pathlib import Path

from cyclopts import App

from bench.job import Job
from bench.measure import result_of, run_job, run_process
from bench.selby import command_for

PATIENCE = 3600

app = App(name="python -m bench.openers", version_flags=())


@app.default
def compare(selby: Path, *, game: str = "wordle-2021", sample: int = 100, seed: int = 0) -> None:
    """Selby's solver is told the least total, and only has to show that no opener beats it.

    Parameters
    ----------
    selby
        A built copy of Alex Selby's solver.
    game
        One of the Wordles.
    sample
        How many openers it is given.
    seed
        For the choice of those openers.
    """
    solve = f"solve --game {game}"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours = run_job(Job(game, solve), folder, PATIENCE)
        command = [*command_for(selby, solve, folder), "-t", "openers"]
        guesses = (folder / "selby-guesses").read_text().split()
        openers = random.Random(seed).sample(guesses, sample)
        (folder / "openers").write_text("".join(f"{word}\n" for word in openers))
        start, whole = (
            run_process([*command, "-b", str(below)], folder, PATIENCE).seconds
            for below in (1, result_of(ours)["total"])  # every opener fails a bound of 1 at once
        )
    estimate = (whole - start) / sample * len(guesses)
    print(f"guesstree, all {len(guesses):,}: {ours.seconds:.1f} s, {ours.cpu_seconds:.1f} CPU s")
    print(f"Selby, {sample}: {whole - start:.1f} s after {start:.1f} s to start")
    print(f"Selby, all: about {estimate:,.0f} s, {estimate / ours.cpu_seconds:,.0f} times our CPU")


if __name__ == "__main__":
    app()
