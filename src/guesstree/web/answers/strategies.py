"""For the explorer: solving for a strategy, opening one, and writing it as a file."""

from dataclasses import replace
from typing import NamedTuple

from pydantic_core import to_json

from guesstree.games.game import check_one_board
from guesstree.rules.modes import Mode
from guesstree.runtime.errors import TooLargeError, check_choice
from guesstree.runtime.files import decode
from guesstree.runtime.notes import Note
from guesstree.strategy.explorer import Claim, outline, page
from guesstree.strategy.formats.files import (
    WRITERS,
    holds_its_game,
    strategy_from_text,
    strategy_to_text,
)
from guesstree.strategy.standing import standing
from guesstree.strategy.tree import Strategy
from guesstree.web.answers.notes import collected_notes
from guesstree.web.answers.shelf import Shelf, new_id
from guesstree.web.answers.solves import Order, Search, Solve
from guesstree.web.limits import LIMITS
from guesstree.web.refusals import Refusal
from guesstree.web.schema import SolveRequest, SolveState, StrategyFacts, StrategyId
from guesstree.web.site import Site


class Kept(NamedTuple):
    """`facts` are the JSON of its `StrategyFacts`."""

    strategy: Strategy
    facts: bytes
    claim: Claim | None
    title: str | None


class Strategies:
    """The strategies and solves of one site. One solve runs at a time, as a `search`."""

    def __init__(self, site: Site, search: type[Search]) -> None:
        self._site, self._search = site, search
        end = "the page is reloaded" if site.built_in else "the server stops"
        self._strategies: Shelf[Kept] = Shelf("strategy", end)
        self.solves: Shelf[Solve] = Shelf("solve", end)
        self.latest: Solve | None = None

    def order(self, request: SolveRequest) -> Order:
        """What is wrong with a request is refused now, not in the background."""
        most = self._site.limits.seconds
        if request.time_limit > most and "time_limit" in request.model_fields_set:
            raise Refusal(403, f"on this shared server, a solve may take {most} s at most")
        game = self._site.games.load(request)
        check_one_board(game)
        for word in request.start:
            game.word(word)
        return Order(
            game.replace(answers=game.guesses) if request.all_answers else game,
            request.model_copy(update={"time_limit": min(request.time_limit, most)}),
        )

    def start(self, order: Order, visitor: str = "") -> SolveState:
        if self.latest and self.latest.state.state == "running":
            place = {"Location": f"/api/solves/{self.latest.state.id}"}
            advice = "wait for it" + ", or cancel it" * self.latest.belongs_to(visitor)
            raise Refusal(409, f"another solve is running; {advice}", place)
        self.latest = solve = Solve(order, self._search, self._keep, visitor)
        self.solves.put(solve.state.id, solve)
        return solve.state

    def open(self, data: bytes, name: str, mode: Mode) -> StrategyId:
        with collected_notes() as notes:
            text = decode(data, name)
            has_game = holds_its_game(text, name)
            own = None if has_game else self._site.games.own
            strategy = strategy_from_text(text, name, own)
        if (answers := len(strategy.game.answers)) > (most := LIMITS.upload_answers):
            raise TooLargeError(f"{name} has {answers:,} answers; the limit here is {most:,}")
        if not has_game:
            strategy = replace(strategy, game=strategy.game.replace(mode=mode))
        return StrategyId(self._keep(strategy, None, tuple(notes)))

    def facts(self, id: str) -> bytes:
        return self._strategies.get(id).facts

    def file(self, id: str, format: str) -> str:
        """Of the formats, only the explorer's page can say how sure a strategy is."""
        check_choice("format", format, [suffix[1:] for suffix in WRITERS])
        strategy, _, claim, title = self._strategies.get(id)
        if format == "html" and not strategy.faults:  # a page cannot hold a file's faults
            return page(strategy, claim, title)
        return strategy_to_text(strategy, f"strategy.{format}")

    def _keep(self, strategy: Strategy, claim: Claim | None, notes: tuple[Note, ...] = ()) -> str:
        title = self._site.games.title_of(strategy.game)
        drawn = outline(strategy, title)
        facts = to_json(StrategyFacts(claim, notes, drawn, standing(drawn, claim), drawn.warning))
        return self._strategies.put(new_id(), Kept(strategy, facts, claim, title))
