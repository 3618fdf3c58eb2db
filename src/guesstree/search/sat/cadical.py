"""CaDiCaL, in a process of its own: python-sat's cannot be interrupted, but a process can be ended.

Run as a script, this solves a DIMACS file, and writes the true variables to another as JSON, or
null if the formula is unsatisfiable. It imports nothing of guesstree, so that it starts quickly.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

CONFLICTS = 100_000  # between the chances to notice that the parent is gone
POLL_SECONDS = 0.05


def satisfy(dimacs: str, watch: Callable[[], None]) -> set[int] | None:
    """The true variables of a model, or None if there is none. `watch` may raise to stop it."""
    with TemporaryDirectory(prefix="guesstree-") as folder:
        formula, model, errors = (Path(folder, name) for name in ("formula", "model", "errors"))
        formula.write_text(dimacs, "ascii")
        with errors.open("wb") as stderr:
            status = _run([sys.executable, "-P", __file__, formula, model], stderr.fileno(), watch)
        if status != 0:
            last_words = errors.read_text(errors="replace").strip().rpartition("\n")[-1]
            raise ChildProcessError(f"CaDiCaL ended with status {status} {last_words}".strip())
        true = json.loads(model.read_text("ascii"))
    return None if true is None else set(true)


def _run(command: list[str | Path], stderr: int, watch: Callable[[], None]) -> int:
    # In a session of its own the child sees no Ctrl-C, which is the parent's to handle.
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=stderr, start_new_session=True
    ) as child:
        try:
            while True:
                watch()
                try:
                    return child.wait(POLL_SECONDS)
                except subprocess.TimeoutExpired:
                    continue
        finally:
            child.kill()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # the parent never writes, so this returns when it is gone
    os._exit(1)


def _solve(formula: Path, model: Path) -> None:
    from pysat.solvers import Cadical195

    # Only now: on Windows, a thread that waits on standard input can block imports.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    solver = Cadical195()
    with formula.open(encoding="ascii") as lines:
        for line in lines:
            if line[0] not in "cp":
                solver.add_clause([int(literal) for literal in line.split()[:-1]])
    satisfiable = None
    while satisfiable is None:
        solver.conf_budget(CONFLICTS)
        satisfiable = solver.solve_limited()
    true = [literal for literal in solver.get_model() if literal > 0] if satisfiable else None
    model.write_text(json.dumps(true), "ascii")


if __name__ == "__main__":
    _solve(*map(Path, sys.argv[1:]))
