"""The last few things that were made, each under an id."""

import secrets
import threading
from collections import OrderedDict
from typing import Generic, TypeVar

from guesstree.web.limits import LIMITS
from guesstree.web.refusals import Refusal

Item = TypeVar("Item")


def new_id() -> str:
    return secrets.token_hex(8)


class Shelf(Generic[Item]):
    """When it is full, the item that was used longest ago goes."""

    def __init__(self, noun: str, emptied_by: str) -> None:
        self._noun, self._emptied_by = noun, emptied_by
        self._items: OrderedDict[str, Item] = OrderedDict()
        self._lock = threading.Lock()

    def put(self, id: str, item: Item) -> str:
        with self._lock:
            self._items[id] = item
            if len(self._items) > LIMITS.kept:
                self._items.popitem(last=False)
        return id

    def get(self, id: str) -> Item:
        with self._lock:
            if id not in self._items:
                kept = f"only the last {LIMITS.kept} are kept, until {self._emptied_by}"
                raise Refusal(404, f"there is no such {self._noun}: {kept}")
            self._items.move_to_end(id)
            return self._items[id]
