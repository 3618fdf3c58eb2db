"""Every refusal as one clear line, with its status."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from guesstree.runtime.notes import Note

BAD_INPUT = 422


@dataclass(eq=False)
class Refusal(Exception):
    """`about` has the other keys of a `Problem`."""

    status: int
    detail: str
    headers: dict[str, str] = field(default_factory=dict)
    about: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def of(error: Exception) -> "Refusal":
        note = error.args[0] if error.args else None
        about = {"code": note.code, "fields": note.fields} if isinstance(note, Note) else {}
        return Refusal(BAD_INPUT, str(error), about=about)

    @staticmethod
    def malformed(fault: Mapping[str, Any], place: tuple[str | int, ...]) -> "Refusal":
        """For one of pydantic's faults, at this place in the request."""
        about = {"field": place[0]} if place and isinstance(place[0], str) else {}
        return Refusal(BAD_INPUT, _explained(fault, ".".join(map(str, place))), about=about)

    @property
    def body(self) -> bytes:
        """json.dumps escapes what UTF-8 cannot carry, such as half a surrogate pair."""
        return json.dumps({"detail": self.detail, **self.about}).encode()


def _explained(fault: Mapping[str, Any], place: str) -> str:
    match fault["type"]:
        case "json_invalid":
            return f"the body is not JSON: see character {place}"
        case "too_long":
            return f"{place}: the limit is {fault['ctx']['max_length']} rows"
        case "string_pattern_mismatch":
            return f"{place}: give one word or one WORD:COLOURS, without spaces"
        case _ if not place:
            return "the body must be a JSON object, sent as application/json"
    return f"{place}: {fault['msg']}"
