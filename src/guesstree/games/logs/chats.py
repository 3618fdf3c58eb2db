"""The turns of a game that an agent played in a chat, as TextArena and verifiers hold it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from guesstree.rules.colours import GREEN
from guesstree.rules.spelling import narrowed

REFUSED = "refused"  # in place of the colours of a move that the game did not take

_AGENT = re.compile(r"(?i)\s*(assistant|model|gpt|ai|agent|player)\b")
_THOUGHT = re.compile(r"(?is)^.*</think(ing)?>|<think(ing)?>.*")
_TAGGED = re.compile(r"(?is)<guess>((?:(?!</?guess>).)*+)</guess>")
_MARKED = re.compile(r"""\[\s*([^\s\[\]]+)\s*\]|\b(?:guess|word)\\*["']: *\\*["'](\w+)""")
_REPLY = re.compile(r"(?im)^(\w(?: \w)+) *\n([GYX](?: [GYX])+)\b|invalid move|congratulations!")


def final_guess(text: str) -> str:
    """What is in the last guess tags, or else the last brackets, outside any reasoning."""
    text = _THOUGHT.sub("", narrowed(text))
    text = [text, *_TAGGED.findall(text)][-1]
    return [text, *map("".join, _MARKED.findall(text))][-1].strip()


def chat_turns(chat: Any, tiles: int) -> list[tuple[str, str | None]]:
    """Each message of the agent is a guess. The reply may give its colours, or refuse it."""
    turns, said = list[tuple[str, str | None]](), ""
    for by_agent, text in _messages(chat):
        if by_agent:
            turns.append((final_guess(said := text), None))
        # A reply from before the move is repeated, above "[GAME] [word]", when a game ends.
        elif turns and (replies := list(_REPLY.finditer(re.split(r"\[GAME] \[", text)[-1]))):
            guess, reply = turns[-1][0], replies[-1]
            if not reply[1]:
                turns[-1] = guess, REFUSED if "move" in reply[0].lower() else GREEN * tiles
            elif f"[{(word := reply[1].replace(' ', '').lower())}]" in f"{said}[{guess}]".lower():
                turns[-1] = word, reply[2]  # TextArena plays the first word in brackets
    return turns


def _messages(value: Any) -> Iterator[tuple[bool, str]]:
    """Whether the agent wrote each text, however deep it lies. Those of a prompt are examples."""
    if isinstance(value, str):
        yield False, value
    elif isinstance(value, Mapping) and (role := value.get("role", value.get("from"))):
        parts = next(filter(None, map(value.get, ("content", "value", "parts", "tool_calls"))), "")
        shown = map(_shown, parts if isinstance(parts, list) else [parts])
        yield bool(_AGENT.match(narrowed(str(role)))), narrowed("\n".join(shown))
    elif isinstance(value, Iterable):
        items = (value[x] for x in value if x != "prompt") if isinstance(value, Mapping) else value
        yield from (message for item in items for message in _messages(item))


def _shown(part: Any) -> str:
    """The text or the call in a part of a message, unless it is reasoning."""
    if isinstance(part, dict) and (part.get("thought") or "reasoning" in str(part.get("type"))):
        return ""
    return str(part.get("text", part.get("function", "")) if isinstance(part, dict) else part)
