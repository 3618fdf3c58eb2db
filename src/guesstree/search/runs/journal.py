"""Recording parts as they end, and answering them again from the record.

An entry states a fact about a position. It names words, not their places in a table, so any driver
and any release can use it.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.kernels.core.workspace import LOST
from guesstree.rules.colours import Row
from guesstree.runtime.files import PathLike
from guesstree.search.exact.weights import whole_weights
from guesstree.search.prices import written
from guesstree.search.question import Question
from guesstree.search.runs.journal_file import Entry, JournalFile
from guesstree.search.runs.parts import Outcome, Part
from guesstree.strategy.tree import Node


def describe(question: Question) -> dict[str, str]:
    """What a search must share with a journal to resume from it."""
    position, game = question.position, question.position.game
    return {
        "objective": question.objective,
        "answers": _summary(game.answers),
        "guesses": _summary(game.guesses),
        "mode": f"{game.mode}, commutative" if game.commutative else game.mode,
        **({"digraphs": ",".join(game.digraphs)} if game.digraphs else {}),
        "limit": str(game.max_guesses),
        "rows": " ".join(map(str, position.rows)) or "(none)",
        "start": " ".join(question.start) or "(none)",
        **({} if position.weights is None else {"prior": _prior(position)}),
        **({} if question.loss_cost is None else {"loss cost": written(question.loss_cost)}),
        **({"letters": "fresh"} if question.fresh_letters else {}),
    }


class Journal:
    """Answers from what the file held when it was opened."""

    def __init__(self, path: PathLike, game: Game, search: dict[str, str]) -> None:
        self.file, self._game = JournalFile(path, search), game
        self._last_id = 0
        self._of_run: dict[int, list[Entry]] = defaultdict(list)
        self._of_part: dict[str, list[Entry]] = defaultdict(list)
        # For each position and guess: the `below` up to which it was screened, and its bound.
        self._screened: dict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
        for entry in self.file.entries:
            self._last_id = entry.id
            self._of_run[entry.run].append(entry)
            self._of_part[entry.part].append(entry)
            if (asked := json.loads(entry.part))["question"] == "screen":
                screened = self._screened[_json(**asked | {"guesses": []})]
                for guess, bound in self._outcome(entry.outcome).bounds:
                    found = max(bound, _total(entry.below)), bound
                    screened[guess] = max(screened.get(guess, found), found)

    def close(self) -> None:
        self.file.close()

    def record(self, run: int, place: int, stage: str, part: Part, outcome: Outcome) -> None:
        self._last_id += 1
        fields = self._name(part), _finite(part.below), self._text(outcome), outcome.seconds
        self.file.add(Entry(self._last_id, run, place, stage, *fields))

    def replay(
        self, run: int, parts: Iterator[tuple[int, Part]], skipped: dict[int, Part]
    ) -> Iterator[tuple[Part, Outcome]]:
        """This run's parts in the order in which they ended, so that the driver chooses as before.

        Parts that were made on the way but never ended are left in `skipped`, by their places.
        """
        made = 0
        for entry in self._of_run.get(run, ()):
            while made <= entry.place and (numbered := next(parts, None)):
                skipped[made], made = numbered[1], made + 1
            part = skipped.get(entry.place)
            if not (part and self._name(part) == entry.part and (known := self.recall(part))):
                return  # the driver has taken another way
            yield skipped.pop(entry.place), known

    def recall(self, part: Part) -> Outcome | None:
        """The outcome that a search of this part could give, if an entry settles it."""
        if part.question == "screen":  # its guesses may have come in other batches
            screened = self._screened[self._name(replace(part, guesses=()))]
            if any(screened.get(guess, (-1,))[0] < part.below for guess in part.guesses):
                return None
            return Outcome(bounds=tuple((guess, screened[guess][1]) for guess in part.guesses))
        for entry in self._of_part.get(self._name(part), ()):
            known = self._outcome(entry.outcome)
            if part.question == "total" and known.total >= part.below:
                return Outcome(known.total)  # narrowed, it only says that the width gains nothing
            if known.tree or _total(entry.below) >= part.below:
                return known
        return None

    def trees(self) -> dict[tuple[Row, ...], list[Node]]:
        """The recorded trees, by the rows that lead to their positions."""
        trees = defaultdict(list)
        for entry in self.file.entries:
            if tree := json.loads(entry.outcome).get("tree"):
                rows = self._game.rows(map(tuple, json.loads(entry.part)["rows"]), listed=False)
                trees[rows].append(_node(tree, self._game))
        return dict(trees)

    def _name(self, part: Part) -> str:
        """All of a part but its bound. With its width, a narrowed one never passes for a proof."""
        position = part.position
        return _json(
            question=part.question,
            rows=position.rows,
            left=position.left,
            candidates=_candidates(position),
            guesses=part.guesses,
            width=part.width,
            **({} if position.weights is None else {"weighted": True}),
        )

    def _text(self, outcome: Outcome) -> str:
        return _json(
            total=_finite(outcome.total),
            won=outcome.won,
            lost=[self._game.guesses[number] for number in outcome.lost],
            bounds=[(guess, _finite(bound)) for guess, bound in outcome.bounds],
            tree=_plain(outcome.tree) if outcome.tree else None,
        )

    def _outcome(self, text: str) -> Outcome:
        content = json.loads(text)
        return Outcome(
            total=_total(content["total"]),
            won=content["won"],
            lost=tuple(self._game.index.numbers(content["lost"]).tolist()),
            bounds=tuple((self._game.spell(x), _total(bound)) for x, bound in content["bounds"]),
            tree=_node(content["tree"], self._game) if content["tree"] else None,
        )


def _prior(position: Position) -> str:
    """The units of the totals. Priors that are all but equal may still be rounded differently."""
    weights = zip(position.words, whole_weights(position).tolist(), strict=True)
    return _summary(f"{word} {weight}" for word, weight in weights)


@lru_cache(maxsize=1)
def _candidates(position: Position) -> str:
    """Thousands of quick parts in a row may ask about one large position."""
    return _summary(position.words)


def _summary(words: Iterable[str]) -> str:
    lines = sorted(f"{word}\n" for word in words)
    return f"{len(lines)} (sha256 {hashlib.sha256(''.join(lines).encode()).hexdigest()[:32]})"


def _json(**content: object) -> str:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"))


def _finite(total: int) -> int | None:
    return total if total < LOST else None


def _total(finite: int | None) -> int:
    return LOST if finite is None else finite


def _plain(tree: Node) -> object:
    branches = {reply: _plain(branch) for reply, branch in tree.branches.items()}
    return (tree.guess, branches) if branches else tree.guess


def _node(plain: Any, game: Game) -> Node:
    guess, branches = (plain, {}) if isinstance(plain, str) else plain
    return Node(game.spell(guess), {reply: _node(below, game) for reply, below in branches.items()})
