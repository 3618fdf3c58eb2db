"""The routes for players, and the queue in which each request waits."""

from fastapi import APIRouter, Request

from guesstree.games.presets import boards_of
from guesstree.runtime.limits import Limits
from guesstree.web.answers import play
from guesstree.web.games import HUGE
from guesstree.web.routes.queues import Queue
from guesstree.web.schema import (
    Advice,
    Catalogue,
    DatedReview,
    GameFacts,
    HintRequest,
    ReviewRequest,
    Rules,
    Split,
    SplitRequest,
    Word,
    WordRequest,
)
from guesstree.web.site import Site

HINTS_AT_ONCE = 4


def play_routes(site: Site) -> APIRouter:
    router = APIRouter(tags=["play"])
    quick = Queue(min(HINTS_AT_ONCE, Limits().cores + 1))
    reviews, huge, words, several = Queue(1), Queue(1), Queue(1), Queue(2)

    def queue(rules: Rules, usual: Queue = quick) -> Queue:
        return huge if site.games.filled(rules).game == HUGE else usual

    @router.get("/games")
    async def list_games() -> Catalogue:
        """List the games, formats and limits."""
        return play.catalogue(site)

    @router.get("/games/{name}")
    async def describe_game(name: str) -> GameFacts:
        """Describe a game."""
        return await queue(Rules.model_construct(game=name)).run(play.facts, site, name)

    @router.post("/word")
    async def check_word(request: WordRequest) -> Word:
        """Spell a word as the game does, or refuse it with the reason."""
        return await words.run(play.word, site, request)

    @router.post("/hint")
    @router.post("/boards/hint", include_in_schema=False)
    async def give_hint(request: HintRequest, client: Request) -> Advice:
        """Suggest the best next guesses."""
        usual = quick if (request.boards or boards_of(request.game)) == 1 else several
        return await queue(request, usual).run(play.hint, site, request, client=client)

    @router.post("/split")
    async def split_candidates(request: SplitRequest) -> Split:
        """Group the candidates by a guess."""
        return await queue(request).run(play.split, site, request)

    @router.post("/review")
    async def review_game(request: ReviewRequest, client: Request) -> DatedReview:
        """Grade a played game."""
        return await queue(request, reviews).run(play.review, site, request, client=client)

    return router
