"""The routes for the explorer: solving for a strategy, opening one, and downloading it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, FastAPI, HTTPException, Query, Request, Response
from pydantic import TypeAdapter

from guesstree.rules.modes import Mode
from guesstree.runtime.errors import TooLargeError, check_choice
from guesstree.runtime.files import decode
from guesstree.strategy.explorer import outline
from guesstree.strategy.formats.files import (
    WRITERS,
    holds_its_game,
    strategy_from_text,
    strategy_to_text,
)
from guesstree.strategy.tree import Strategy
from guesstree.web.limits import LIMITS, Queue
from guesstree.web.notes import collected_notes
from guesstree.web.schema import Claim, SolveRequest, SolveState, StrategyFacts, StrategyId
from guesstree.web.shelf import Shelf, new_id
from guesstree.web.solves import Solve

ANY_FILE = {"required": True, "content": {"application/octet-stream": {}}}
FACTS = TypeAdapter(StrategyFacts)


class Strategies:
    """The strategies and solves of one server. One solve runs at a time."""

    def __init__(self) -> None:
        self._strategies: Shelf[tuple[Strategy, bytes]] = Shelf("strategy")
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

    async def start_solve(self, request: SolveRequest) -> SolveState:
        """Start a solve. While another runs, the reply is 409, with that one's `Location`."""
        await to_thread.run_sync(lambda: [request.load().word(word) for word in request.start])
        if self._latest and self._latest.state.state == "running":
            place = {"Location": f"/api/solves/{self._latest.state.id}"}
            raise HTTPException(409, "another solve is running; wait for it, or cancel it", place)
        self._latest = solve = Solve(request, self._keep)
        self._solves.put(solve.state.id, solve)
        solve.start()
        return solve.state

    async def watch_solve(self, id: str) -> SolveState:
        """How far a solve has come, or how it ended."""
        return self._solves.get(id).state

    async def cancel_solve(self, id: str) -> SolveState:
        """Ask a solve to stop. It soon ends as `cancelled`, with the best strategy so far."""
        solve = self._solves.get(id)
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
        _, facts = self._strategies.get(id)
        return Response(facts, media_type="application/json")

    async def download_strategy(self, id: str, format: str = "json") -> Response:
        """A strategy as a file."""
        check_choice("format", format, [suffix[1:] for suffix in WRITERS])
        strategy, _ = self._strategies.get(id)
        name = f"strategy.{format}"
        return Response(
            await self._files.run(strategy_to_text, strategy, name),
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
            media_type="application/octet-stream",
        )

    def _open(self, data: bytes, name: str, mode: Mode) -> str:
        with collected_notes() as notes:
            strategy = strategy_from_text(text := decode(data, name), name)
        if (answers := len(strategy.game.answers)) > (most := LIMITS.upload_answers):
            raise TooLargeError(f"{name} has {answers:,} answers; the limit here is {most:,}")
        if not holds_its_game(text, name):
            strategy = replace(strategy, game=strategy.game.replace(mode=mode))
        return self._keep(strategy, None, tuple(notes))

    def _keep(self, strategy: Strategy, claim: Claim | None, notes: tuple[str, ...] = ()) -> str:
        facts = FACTS.dump_json(StrategyFacts(claim, notes, outline(strategy)))
        return self._strategies.put(new_id(), (strategy, facts))

    @asynccontextmanager
    async def _lifespan(self, _: FastAPI) -> AsyncIterator[None]:
        yield
        if self._latest:
            self._latest.cancel()
            await to_thread.run_sync(self._latest.join)
