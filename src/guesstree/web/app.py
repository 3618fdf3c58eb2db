"""The application: the API under /api, the page at /, and every refusal as one clear line."""

import mimetypes
from dataclasses import replace
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from guesstree.runtime.errors import GuesstreeError
from guesstree.strategy import explorer
from guesstree.web.guard import Guard, is_loopback
from guesstree.web.refusals import Refusal
from guesstree.web.routes.history import Updates
from guesstree.web.routes.play import play_routes
from guesstree.web.routes.strategies import strategy_routes
from guesstree.web.schema import Problem
from guesstree.web.site import Site

API_VERSION = "1"
STATIC = Path(__file__).with_name("static")

# On Windows the registry may give other types, which browsers refuse.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("application/manifest+json", ".webmanifest")


def create_app(host: str = "127.0.0.1", site: Site | None = None) -> FastAPI:
    """`host` is the name or address that the server listens on."""
    site = replace(site or Site(), exposed=not is_loopback(host))
    app = FastAPI(
        title="guesstree",
        version=API_VERSION,
        servers=[{"url": "."}],  # a proxy may put it under any path
        docs_url=None,  # these two pages would load scripts from elsewhere
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        responses={"4XX": {"model": Problem, "description": "Refused, with the reason"}},
    )
    app.add_middleware(Guard, host=host, public_names=site.public_names)
    for kind in (Refusal, GuesstreeError, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    for routes in (play_routes(site), Updates(site).routes(), strategy_routes(site)):
        app.include_router(routes, prefix="/api")
    app.mount("/shared", StaticFiles(directory=explorer.STATIC))
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = Refusal.malformed(fault := error.errors()[0], fault["loc"][1:])
    refusal = error if isinstance(error, Refusal) else Refusal.of(error)
    return Response(refusal.body, refusal.status, refusal.headers, "application/json")
