"""The routes for the explorer: solving for a strategy, opening one, and downloading it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Annotated, NamedTuple

from anyio import to_thread
from fastapi import APIRouter, Cookie, FastAPI, HTTPException, Query, Request, Response
from pydantic import TypeAdapter

from guesstree.games.game import Game, check_one_board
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
from guesstree.web.limits import LIMITS, Queue
from guesstree.web.notes import collected_notes
from guesstree.web.schema import SolveRequest, SolveState, StrategyFacts, StrategyId
from guesstree.web.shelf import Shelf, new_id
from guesstree.web.site import Site
from guesstree.web.solves import Solve

ANY_FILE = {"required": True, "content": {"application/octet-stream": {}}}
FACTS = TypeAdapter(StrategyFacts)
VISITOR_COOKIE = "guesstree_visitor"

Visitor = Annotated[str, Cookie(alias=VISITOR_COOKIE, description="Says who started a solve")]


class Kept(NamedTuple):
    """`facts` are the JSON of its `StrategyFacts`."""

    strategy: Strategy
    facts: bytes
    claim: Claim | None
    title: str | None


class Strategies:
    """The strategies and solves of one server. One solve runs at a time."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._strategies: Shelf[Kept] = Shelf("strategy")
        self._solves: Shelf[Solve] = Shelf("solve")
        self._latest: Solve | None = None
        self._files = Queue(1, waiting=LIMITS.kept)

    def routes(self) -> APIRouter:
        router = APIRouter(tags=["strategies"], lifespan=self._lifespan)
        router.post("/solves", status_code=202)(self.start_solve)
        router.get("/solves/{id}")(self.watch_solve)
        router.delete("/solves/{id}")(self.cancel_solve)
        upload = {"requestBody": ANY_FILE}
        router.post("/strategies", status_code=201, openapi_extra=upload)(self.open_strategy)
        router.get("/strategies/{id}", response_model=StrategyFacts)(self.describe_strategy)
        router.get("/strategies/{id}/file", response_class=Response)(self.download_strategy)
        return router

    async def start_solve(
        self, request: SolveRequest, response: Response, visitor: Visitor = ""
    ) -> SolveState:
        """Start a solve. While another runs, the reply is 409, with that one's `Location`.

        A shared server gives a new visitor a cookie, without which the solve cannot be cancelled.
        """
        request = self._within_limit(request)
        game = await to_thread.run_sync(self._game_to_solve, request)
        if self._latest and self._latest.state.state == "running":
            place = {"Location": f"/api/solves/{self._latest.state.id}"}
            advice = "wait for it" + ", or cancel it" * self._latest.belongs_to(visitor)
            raise HTTPException(409, f"another solve is running; {advice}", place)
        starter = (visitor or _new_visitor(response)) if self._site.shared else None
        self._latest = solve = Solve(game, request, self._keep, starter)
        self._solves.put(solve.state.id, solve)
        solve.start()
        return solve.state

    async def watch_solve(self, id: str, visitor: Visitor = "") -> SolveState:
        """How far a solve has come, or how it ended."""
        return self._solves.get(id).as_seen_by(visitor)

    async def cancel_solve(self, id: str, visitor: Visitor = "") -> SolveState:
        """Ask a solve to stop. It soon ends as `cancelled`, with the best strategy so far."""
        solve = self._solves.get(id)
        if not solve.belongs_to(visitor):
            how = f"send the cookie {VISITOR_COOKIE} that came with it"
            raise HTTPException(403, f"only the visitor who started a solve can cancel it; {how}")
        solve.cancel()
        return solve.state

    async def open_strategy(
        self, request: Request, name: Annotated[str, Query(max_length=255)], mode: Mode = "normal"
    ) -> StrategyId:
        """Read the body as a strategy file. Its `name` gives the format, and is never opened.

        `mode` is for `.csv` and `.tree` files, which do not hold their game.
        """
        return StrategyId(await self._files.run(self._open, await request.body(), name, mode))

    async def describe_strategy(self, id: str) -> Response:
        """A strategy's figures, faults and tree."""
        return Response(self._strategies.get(id).facts, media_type="application/json")

    async def download_strategy(self, id: str, format: str = "json") -> Response:
        """A strategy as a file."""
        check_choice("format", format, [suffix[1:] for suffix in WRITERS])
        name = f"strategy.{format}"
        return Response(
            await self._files.run(_file_text, self._strategies.get(id), name),
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
            media_type="application/octet-stream",
        )

    def _within_limit(self, request: SolveRequest) -> SolveRequest:
        most = self._site.limits.seconds
        if request.time_limit > most and "time_limit" in request.model_fields_set:
            raise HTTPException(403, f"on this shared server, a solve may take {most} s at most")
        return request.model_copy(update={"time_limit": min(request.time_limit, most)})

    def _game_to_solve(self, request: SolveRequest) -> Game:
        game = self._site.games.load(request)
        check_one_board(game)
        for word in request.start:
            game.word(word)  # a bad one is refused now, not in the background
        return game.replace(answers=game.guesses) if request.all_answers else game

    def _open(self, data: bytes, name: str, mode: Mode) -> str:
        with collected_notes() as notes:
            text = decode(data, name)
            has_game = holds_its_game(text, name)
            own = None if has_game else self._site.games.own
            strategy = strategy_from_text(text, name, own)
        if (answers := len(strategy.game.answers)) > (most := LIMITS.upload_answers):
            raise TooLargeError(f"{name} has {answers:,} answers; the limit here is {most:,}")
        if not has_game:
            strategy = replace(strategy, game=strategy.game.replace(mode=mode))
        return self._keep(strategy, None, tuple(notes))

    def _keep(self, strategy: Strategy, claim: Claim | None, notes: tuple[Note, ...] = ()) -> str:
        title = self._site.games.title_of(strategy.game)
        drawn = outline(strategy, title)
        told = StrategyFacts(claim, notes, drawn, standing(drawn, claim), drawn.warning)
        facts = FACTS.dump_json(told)
        return self._strategies.put(new_id(), Kept(strategy, facts, claim, title))

    @asynccontextmanager
    async def _lifespan(self, _: FastAPI) -> AsyncIterator[None]:
        yield
        if self._latest:
            self._latest.cancel()
            await to_thread.run_sync(self._latest.join)


def _new_visitor(response: Response) -> str:
    """With no path, the cookie is for this API alone, wherever a proxy has put it."""
    visitor = new_id()
    response.set_cookie(VISITOR_COOKIE, visitor, path=None, httponly=True, samesite="strict")
    return visitor


def _file_text(kept: Kept, name: str) -> str:
    """Of the formats, only the explorer's page can say how sure a strategy is."""
    if name.endswith(".html") and not kept.strategy.faults:  # a page cannot hold a file's faults
        return page(kept.strategy, kept.claim, kept.title)
    return strategy_to_text(kept.strategy, name)
