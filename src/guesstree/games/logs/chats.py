"""The turns of a game that an agent played in a chat, as TextArena and verifiers hold it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from guesstree.rules.colours import GREEN

AGENT = ("assistant", "gpt", "model")
REFUSED = "refused"  # in place of the colours of a move that the game did not take

_THOUGHT = re.compile(r"(?s)^.*</think(ing)?>|<think(ing)?>.*")
_TAGGED = re.compile(r"<guess>((?:(?!</?guess>).)*+)</guess>", re.DOTALL)
_MARKED = re.compile(r"""\[\s*([^\s\[\]]+)\s*\]|\b(?:guess|word)\\*["']: *\\*["'](\w+)""")
_REPLY = re.compile(r"(?m)^(\w(?: \w)+) *\n([GYX](?: [GYX])+)\b|(?i:invalid move|congratulations)")


def final_guess(text: str) -> str:
    """What is in the last guess tags, or else the last brackets, outside any reasoning."""
    if "</" in text or "<think" in text:
        text = _THOUGHT.sub("", text)
        text = [text, *_TAGGED.findall(text)][-1]
    return [text, *map("".join, _MARKED.findall(text))][-1].strip()


def chat_turns(chat: Any, tiles: int) -> list[tuple[str, str | None]]:
    """Each message of the agent is a guess. The reply may give its colours, or refuse it."""
    turns: list[tuple[str, str | None]] = []
    said = ""
    for by_agent, text in _messages(chat):
        if by_agent:
            turns.append((final_guess(said := text), None))
        elif turns and (replies := list(_REPLY.finditer(text))):
            guess, reply = turns[-1][0], replies[-1]
            if not reply[1]:
                turns[-1] = guess, REFUSED if "invalid" in reply[0].lower() else GREEN * tiles
            elif (scored := reply[1].replace(" ", "").lower()) in said.lower():
                turns[-1] = scored, reply[2]  # of several words in brackets, it takes the first
    return turns


def _messages(value: Any) -> Iterator[tuple[bool, str]]:
    """Whether the agent wrote each text, however deep it lies. Those of a prompt are examples."""
    if isinstance(value, str):
        yield False, value
    elif isinstance(value, Mapping) and (role := value.get("role", value.get("from"))):
        parts = value.get("content", value.get("value")) or value.get("tool_calls") or ""
        parts = [parts] if isinstance(parts, str) else parts
        shown = (x.get("text", x.get("function", "")) if isinstance(x, dict) else x for x in parts)
        yield role in AGENT, "\n".join(map(str, shown))
    elif isinstance(value, Mapping):
        yield from _messages([item for key, item in value.items() if key != "prompt"])
    elif hasattr(value, "__iter__"):
        yield from (message for item in value for message in _messages(item))
