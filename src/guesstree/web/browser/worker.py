"""The page's requests, answered as the server's routes answer them, but one at a time."""

import json
import pickle
import traceback
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote

from pydantic import ValidationError
from pydantic_core import to_json

from guesstree.games.game import Game
from guesstree.rules.modes import Mode
from guesstree.runtime.errors import GuesstreeError, TooLargeError
from guesstree.runtime.files import data_folder
from guesstree.web import schema
from guesstree.web.answers import past, play
from guesstree.web.answers.solves import Search
from guesstree.web.answers.strategies import Strategies
from guesstree.web.browser.solving import InWorker
from guesstree.web.games import HUGE, Games
from guesstree.web.refusals import Refusal
from guesstree.web.site import Site

MOST_WORDS = 250_000
TOO_LARGE = f"and a browser has room for {MOST_WORDS:,}. It needs guesstree on a computer"


class Choices(NamedTuple):
    """Those of whoever built the site. Only the build writes them, so they may be pickled."""

    own: Game | None
    title: str
    history: bool

    @staticmethod
    def path() -> Path:
        return data_folder() / "site.pickle"

    @staticmethod
    def read() -> "Choices":
        return pickle.loads(Choices.path().read_bytes())

    def site(self) -> Site:
        games = _SmallGames(self.own, self.title)
        return Site(games=games, history=self.history and "wordle" in games.names, built_in=True)


class _SmallGames(Games):
    def _make(self, name: str, mode: Mode, commutative: bool | None) -> Game:
        if name == HUGE:  # even listing its equations would take too much
            raise TooLargeError(f"{self.titles[name]} has millions of equations, {TOO_LARGE}")
        return super()._make(name, mode, commutative)


def check_size(game: Game) -> None:
    if len(game.guesses) > MOST_WORDS:
        raise TooLargeError(f"this game has {len(game.guesses):,} words, {TOO_LARGE}")


class Reply(NamedTuple):
    status: int
    location: str | None
    body: bytes


class Worker:
    def __init__(self, site: Site, search: type[Search]) -> None:
        self._site, self._strategies = site, Strategies(site, search)

    def answer(self, method: str, address: str, body: bytes = b"") -> Reply:
        path, _, query = address.partition("?")
        route = [method, *map(unquote, path.split("/"))]
        try:
            found = self._route(route, dict(parse_qsl(query)), bytes(body))
            return Reply(200, None, found if isinstance(found, bytes) else to_json(found))
        except Refusal as error:
            refusal = error
        except GuesstreeError as error:
            refusal = Refusal.of(error)
        except ValidationError as error:
            refusal = Refusal.malformed(fault := error.errors()[0], fault["loc"])
        except MemoryError:
            refusal = Refusal(503, "this browser has too little memory for that")
        except Exception:
            traceback.print_exc()
            refusal = Refusal(500, "")
        return Reply(refusal.status, refusal.headers.get("Location"), refusal.body)

    def _route(self, route: list[str], query: dict[str, Any], body: bytes) -> object:
        site, strategies = self._site, self._strategies
        match route:
            case "GET", "games":
                return play.catalogue(site)
            case "GET", "games", name:
                return play.facts(site, name)
            case "POST", "word":
                return play.word(site, schema.WordRequest(**json.loads(body)))
            case "POST", "hint":
                return play.hint(site, schema.HintRequest(**json.loads(body)))
            case "POST", "split":
                return play.split(site, schema.SplitRequest(**json.loads(body)))
            case "POST", "review":
                return play.review(site, schema.ReviewRequest(**json.loads(body)))
            case "GET", "history":
                return past.reach(site)
            case "POST", "solves":
                return strategies.start(strategies.order(schema.SolveRequest(**json.loads(body))))
            case "GET", "solves", id:
                return strategies.solves.get(id).as_seen_by()
            case "DELETE", "solves", id:
                return strategies.solves.get(id).cancel()
            case "POST", "strategies":
                return strategies.open(body, query["name"], query["mode"])
            case "GET", "strategies", id:
                return strategies.facts(id)
            case "GET", "strategies", id, "file":
                return strategies.file(id, query["format"]).encode()
        raise Refusal(404, "there is no such route")


def start() -> Worker:
    return Worker(Choices.read().site(), InWorker)
