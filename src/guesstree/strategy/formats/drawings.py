"""Strategies to look at: a graph for Graphviz, and a cheat sheet in Markdown."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from guesstree.games.game import rules_text
from guesstree.strategy.tree import Node, Strategy

DOT_STYLE = """\
  rankdir=LR;
  node [shape=box, style="rounded,filled", fillcolor=white, fontname=monospace];
  edge [fontname=monospace, fontsize=10];"""


def write_dot(strategy: Strategy) -> str:
    """A box for each guess, green where it can win, and an arrow for each colours."""
    wins = {line[:-1] for line in strategy.lines()}
    numbers = count()

    def draw(node: Node, number: int, rows: tuple[tuple[str, str], ...]) -> Iterator[str]:
        fill = ", fillcolor=palegreen" if rows in wins else ""
        yield f"  {number} [label={_dot_text(node.guess)}{fill}];"
        for reply, branch in sorted(node.branches.items()):
            below = next(numbers)
            yield f"  {number} -> {below} [label={_dot_text(reply)}];"
            yield from draw(branch, below, (*rows, (node.guess, reply)))

    title = f"  label={_dot_text(_rules(strategy))};"
    body = draw(strategy.root, next(numbers), strategy.after)
    return "\n".join(["digraph strategy {", title, DOT_STYLE, *body, "}", ""])


def cheat_sheet(strategy: Strategy) -> str:
    """The second guess for each reply to the first."""
    played, root = len(strategy.after), strategy.root
    lengths = defaultdict(list)
    for line in strategy.lines():
        lengths[line[played].colours].append(len(line) - played)
    squares = str.maketrans("BYG", "⬛🟪🟩" if strategy.game.is_equations else "⬛🟨🟩")
    opener = _markdown_text(root.guess)
    sheet = [
        f"# {'Play' if played else 'Open with'} {opener}",
        "",
        f"{_markdown_text(_rules(strategy))}. Find the colours that {opener} gets, "
        "and play the guess beside them. The last column counts that guess too.",
        "",
        "| tiles | colours | then play | candidates | guesses to go, at most |",
        "| --- | --- | --- | ---: | ---: |",
    ]
    for reply in sorted(root.branches.keys() & lengths.keys()):
        guess, group = _markdown_text(root.branches[reply].guess), lengths[reply]
        cells = (reply.translate(squares), reply, f"**{guess}**", f"{len(group):,}", max(group) - 1)
        sheet.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join([*sheet, ""])


def _rules(strategy: Strategy) -> str:
    game = strategy.game
    after = f", after {' '.join(map(str, strategy.after))}" if strategy.after else ""
    lists = game.name or f"{len(game.answers):,} answers"
    return f"A strategy for {lists} in {rules_text(game)}{after}"


def _dot_text(text: str) -> str:
    """Graphviz reads escapes and HTML entities in a quoted label."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'


def _markdown_text(text: str) -> str:
    return html.escape(re.sub(r"([\\`*_\[\]|~$#!])", r"\\\1", text), quote=False)
