"""From a finished search to its certificate: the game, a lemma for each goal, and the strategy."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from guesstree.check import certificate as rules
from guesstree.games.position import Position
from guesstree.kernels.core.workspace import LOST
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import TooLargeError
from guesstree.runtime.limits import Limits, size_text
from guesstree.runtime.progress import Progress
from guesstree.search.exact.certificates.lines import Lines
from guesstree.search.exact.certificates.prover import Draft, Prover
from guesstree.search.exact.drivers.goals import Opened, Plan, plan
from guesstree.search.exact.engine import Engine
from guesstree.search.exact.objectives import TOTAL
from guesstree.search.exact.trees import total_of
from guesstree.search.question import Question, Record
from guesstree.search.runs.parts import Outcome, Part
from guesstree.search.runs.runner import Runner, Threads
from guesstree.search.table import Table
from guesstree.strategy.formats.json_format import node_content
from guesstree.strategy.tree import Node

GUESSES_A_PART, FEWEST_PARTS = 256, 16
STAGE = "Writing the certificate"
REFUTER_BYTES = 128 << 20


def bytes_needed(position: Position) -> int:
    """What writing takes besides the search and the lemmas. Refuses what the checker would."""
    game = position.game
    size = rules.table_bytes(len(position), len(game.guesses), game.tiles)
    if size > rules.MAX_TABLE_BYTES:
        table = f"a table of {len(position):,} answers by {len(game.guesses):,} guesses"
        limit = f"{size_text(size)}, and the checker's limit is {size_text(rules.MAX_TABLE_BYTES)}"
        raise TooLargeError(f"a certificate needs {table}, which takes {limit}")
    return size + REFUTER_BYTES


def certificate(
    engine: Engine, question: Question, record: Record, limits: Limits, budget: Budget
) -> bytes:
    """The packed certificate of a result that is optimal or impossible."""
    if limits.progress:
        limits.progress(Progress(STAGE, 0, 0))
    header, lines, refuter = _header(question, record), Lines(), engine.afresh(REFUTER_BYTES)
    lines.add(header)
    prover = Prover(engine, refuter, rules.Game(header), lines, header["mode"])
    goals = _goals(engine.table, question, record)
    drafts = {at: prover.draft(at, total, budget) for at, total in goals}

    def cover(part: Part, budget: Budget) -> Outcome:
        prover.cover(drafts[part.position], engine.game.index.numbers(part.guesses), budget)
        return Outcome()

    parts = [part for draft in drafts.values() for part in _parts(draft)]
    with closing(Threads(cover, limits.cores)) as threads:
        runner = Runner(engine.table, threads, budget, limits.progress)
        try:
            list(runner.run(STAGE, parts, len(parts)))
        finally:
            record.reached = runner.reached
    strategy = {"strategy": node_content(record.tree)} if record.tree else {}
    lines.add({"lemmas": [prover.write(draft).line for draft in drafts.values()], **strategy})
    return lines.packed()


def _header(question: Question, record: Record) -> dict[str, Any]:
    game, played = question.position.game, [row.guess for row in question.position.rows]
    return {
        "format": rules.FORMAT,
        "version": 2 if game.commutative else 1,
        "mode": game.mode,
        "max_guesses": int(game.max_guesses),
        "after": [str(row) for row in question.position.rows],
        "start": list(question.start),
        "claim": {
            "objective": question.objective,
            "status": "impossible" if record.impossible else "optimal",
            "value": None if record.impossible else record.lower,
        },
        "answers": list(game.answers),
        "guesses": list(game.guesses),
        **({"classes": game.index.shared_classes(played)} if game.commutative else {}),
    }


def _goals(table: Table, question: Question, record: Record) -> Iterator[tuple[Position, int]]:
    """The positions after any start words, with the totals that make up the claim."""
    if record.tree and question.objective == "total":
        yield from _totals(table, plan(table, question.position, question.start), record.tree)
    elif record.lost and record.lost.left > 0:  # with no guess left, it needs no lemma
        yield record.lost, LOST


def _totals(table: Table, root: Plan, tree: Node) -> Iterator[tuple[Position, int]]:
    if isinstance(root, Opened):
        for colours, branch in root.branches.items():
            yield from _totals(table, branch, tree.branches[colours])
    else:
        yield root.position, total_of(table, root.position, tree, TOTAL)


def _parts(draft: Draft) -> Iterator[Part]:
    guesses = draft.position.game.index.words(draft.guesses)
    step = min(len(guesses) // FEWEST_PARTS + 1, GUESSES_A_PART)
    for first in range(0, len(guesses), step):
        yield Part("total", draft.position, tuple(guesses[first : first + step]))
