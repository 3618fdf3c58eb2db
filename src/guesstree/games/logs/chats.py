"""The turns of a game that an agent played in a chat, as TextArena and verifiers hold it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from guesstree.rules.colours import GREEN

REFUSED = "refused"  # in place of the colours of a move that the game did not take

_AGENT = re.compile(r"(?i)\s*(assistant|model|gpt|ai|agent|player)\b")
_THOUGHT = re.compile(r"(?s)^.*</think(ing)?>|<think(ing)?>.*")
_TAGGED = re.compile(r"<guess>((?:(?!</?guess>).)*+)</guess>", re.DOTALL)
_MARKED = re.compile(r"""\[\s*([^\s\[\]]+)\s*\]|\b(?:guess|word)\\*["']: *\\*["'](\w+)""")
_REPLY = re.compile(r"(?im)^(\w(?: \w)+) *\n([GYX](?: [GYX])+)\b|invalid move|congratulations!")


def final_guess(text: str) -> str:
    """What is in the last guess tags, or else the last brackets, outside any reasoning."""
    text = _THOUGHT.sub("", text)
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
        parts = value.get("content", value.get("value")) or value.get("tool_calls") or ""
        parts = parts if isinstance(parts, list) else [parts]
        shown = (x.get("text", x.get("function", "")) if isinstance(x, dict) else x for x in parts)
        yield bool(_AGENT.match(str(role))), "\n".join(map(str, shown))
    elif isinstance(value, Iterable):
        items = (value[x] for x in value if x != "prompt") if isinstance(value, Mapping) else value
        yield from (message for item in items for message in _messages(item))
