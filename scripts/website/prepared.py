"""The replies that a page needs first, worked out now so that it need not wait for its solver."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

from guesstree.web.answers.past import stored_history
from guesstree.web.answers.solves import InThread
from guesstree.web.browser.worker import Worker
from guesstree.web.site import Site

Json = dict[str, Any]


def prepared_replies(site: Site) -> dict[str, list[Json]]:
    """By path. Each has its `request`, and holds for the days `after` the last past answer."""
    worker, prepared = Worker(site, InThread), defaultdict(list)
    last_day = site.history and stored_history().last

    def ask(path: str, request: Json | None = None) -> Json:
        status, _, body = worker.answer(
            "POST" if request else "GET", path, json.dumps(request).encode()
        )
        after = str(last_day) if last_day and request and request.get("history") else ""
        prepared[path].append(
            {"request": request or {}, "after": after, "status": status, "reply": json.loads(body)}
        )
        return prepared[path][-1]["reply"]

    catalogue = ask("games")
    for name in catalogue["games"]:
        if "detail" not in (facts := ask(f"games/{name}")):
            for request in _openings(name, facts, catalogue):
                ask("hint", request)
    return prepared


def _openings(name: str, facts: Json, catalogue: Json) -> Iterator[Json]:
    """As the page asks for them: by default, and for the usual game with its usual options."""
    defaults, equations = catalogue["defaults"], facts["equations"]
    usual = {
        "game": name,
        "mode": defaults["mode"],
        "commutative": equations and defaults["commutative"] is not False,
        "boards": facts["boards"],
        "max_guesses": None,
        "rows": [],
        "common": facts["obscure"],
        "start": None,
    } | ({"history": True} if facts["history"] and facts["boards"] == 1 else {})
    if name != defaults["game"] or facts["boards"] > 1:
        yield usual
        return
    for mode, common in product(catalogue["modes"], sorted({facts["obscure"], False})):
        yield usual | {"mode": mode, "common": common}
