"""The routes for the explorer, and the cookie that says whose a solve is."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Cookie, FastAPI, Query, Request, Response

from guesstree.rules.modes import Mode
from guesstree.web.answers.shelf import new_id
from guesstree.web.answers.solves import InThread
from guesstree.web.answers.strategies import Strategies
from guesstree.web.limits import LIMITS
from guesstree.web.refusals import Refusal
from guesstree.web.routes.queues import Queue
from guesstree.web.schema import SolveRequest, SolveState, StrategyFacts, StrategyId
from guesstree.web.site import Site

ANY_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
VISITOR_COOKIE = "guesstree_visitor"

Visitor = Annotated[str, Cookie(alias=VISITOR_COOKIE, description="Says who started a solve")]


def strategy_routes(site: Site) -> APIRouter:
    strategies, files = Strategies(site, InThread), Queue(1, waiting=LIMITS.kept)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        if strategies.latest:
            strategies.latest.cancel()

    router = APIRouter(tags=["strategies"], lifespan=lifespan)

    @router.post("/solves", status_code=202)
    async def start_solve(
        request: SolveRequest, response: Response, visitor: Visitor = ""
    ) -> SolveState:
        """Start a solve. While another runs, the reply is 409, with that one's `Location`.

        A shared server gives a new visitor a cookie, without which the solve cannot be cancelled.
        """
        order = await to_thread.run_sync(strategies.order, request)
        return strategies.start(order, (visitor or _new_visitor(response)) if site.shared else "")

    @router.get("/solves/{id}")
    async def watch_solve(id: str, visitor: Visitor = "") -> SolveState:
        """How far a solve has come, or how it ended."""
        return strategies.solves.get(id).as_seen_by(visitor)

    @router.delete("/solves/{id}")
    async def cancel_solve(id: str, visitor: Visitor = "") -> SolveState:
        """Ask a solve to stop. It soon ends as `cancelled`, with the best strategy so far."""
        solve = strategies.solves.get(id)
        if not solve.belongs_to(visitor):
            how = f"send the cookie {VISITOR_COOKIE} that came with it"
            raise Refusal(403, f"only the visitor who started a solve can cancel it; {how}")
        return solve.cancel()

    @router.post("/strategies", status_code=201, openapi_extra=ANY_FILE)
    async def open_strategy(
        request: Request, name: Annotated[str, Query(max_length=255)], mode: Mode = "normal"
    ) -> StrategyId:
        """Read the body as a strategy file. Its `name` gives the format, and is never opened.

        `mode` is for `.csv` and `.tree` files, which do not hold their game.
        """
        return await files.run(strategies.open, await request.body(), name, mode)

    @router.get("/strategies/{id}", response_model=StrategyFacts)
    async def describe_strategy(id: str) -> Response:
        """A strategy's figures, faults and tree."""
        return Response(strategies.facts(id), media_type="application/json")

    @router.get("/strategies/{id}/file", response_class=Response)
    async def download_strategy(id: str, format: str = "json") -> Response:
        """A strategy as a file."""
        return Response(
            await files.run(strategies.file, id, format),
            headers={"Content-Disposition": f'attachment; filename="strategy.{format}"'},
            media_type="application/octet-stream",
        )

    return router


def _new_visitor(response: Response) -> str:
    """With no path, the cookie is for this API alone, wherever a proxy has put it."""
    visitor = new_id()
    response.set_cookie(VISITOR_COOKIE, visitor, path=None, httponly=True, samesite="strict")
    return visitor
