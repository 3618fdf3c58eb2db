"""The replies that a page needs first, worked out now so that it need not wait for its solver."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from http import HTTPStatus
from itertools import product
from typing import Any

from guesstree.web.answers.past import stored_history
from guesstree.web.answers.solves import InThread
from guesstree.web.browser.worker import Worker
from guesstree.web.site import Site

Json = dict[str, Any]


def prepared_replies(site: Site, as_file: Callable[[bytes], str]) -> dict[str, list[Json]]:
    """By path, as prepared.js reads them. Openings are long, so each is kept `as_file`."""
    worker, prepared = Worker(site, InThread), defaultdict(list)
    last_day = site.history and stored_history().last
    dated = {"lastDay": str(last_day)} if last_day else {}

    def get(path: str, **more: str) -> Json | None:
        status, _, body = worker.answer("GET", path)
        prepared[path].append({"status": status, "reply": json.loads(body), **more})
        return json.loads(body) if status == HTTPStatus.OK else None

    catalogue = get("games")
    get("history", **dated)
    for name in catalogue["games"]:
        facts = get(f"games/{name}")
        for request in _openings(name, facts, catalogue) if facts else ():
            status, _, body = worker.answer("POST", "hint", json.dumps(request).encode())
            entry = {"request": request, "status": status, "file": as_file(body)}
            prepared["hint"].append(entry | dated if "history" in request else entry)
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
