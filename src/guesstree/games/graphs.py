"""The reduction from Dominating Set, which shows that the game is NP-hard.

Each vertex has a letter, and an answer that repeats it. Its guess spells the vertex and its
neighbours, so it tells all their answers apart and is black for every other. One extra answer is
black for every such guess. It can be played for sure only when the guesses so far have covered
each vertex, so the least depth is the domination number plus one, in normal and hard mode.
"""

import logging
import re
import unicodedata
from collections.abc import Hashable, Iterable
from itertools import islice
from os import PathLike as FsPath
from string import ascii_lowercase

from guesstree.games.game import MAX_GUESSES, MAX_TILES, MIN_TILES, Game
from guesstree.games.lists.layouts import MAX_TITLE_LINES
from guesstree.rules.spelling import spell
from guesstree.runtime.errors import FileError, OptionError, TooLargeError
from guesstree.runtime.files import PathLike, read_text

log = logging.getLogger(__name__)

MAX_DEGREE = MAX_TILES - 1
MAX_VERTICES = 10_000
MAX_BYTES = 8 * 2**20
EXTRA, FILLER = "y", "z"

Edge = tuple[Hashable, Hashable]
Graph = dict[Hashable, set[Hashable]]  # each vertex's closed neighbourhood: it holds the vertex

_SCRIPTS = ascii_lowercase[:-2] + "αβγδεζηθικλμνξπρστφχψω"
_CJK = 0x4E00  # then ideographs: they have no case and no accents, and there are enough
_ENDS = re.compile(r"source|target|from|to|src|dst|node_?[12]", re.IGNORECASE)
_COMMENT = re.compile(r"(^|\s)(#|%|//|```).*|^sep=.$")
_PART = re.compile(r'"([^"]*)"|(\{.*\}|[^\s,;"]+)')
_EDGE_DATA = re.compile(r"\{.*\}|[-+]?[\d.]+(e[-+]?\d+)?")


def from_graph(edges: PathLike | Iterable[Edge], vertices: Iterable[Hashable] = ()) -> Game:
    """The game whose least depth is the graph's domination number plus one.

    `edges` is a file (an edge list or DIMACS) or pairs of vertices. `vertices` adds any that have
    no edge. The game's limit is one more than the number of vertices, up to the greatest allowed.
    """
    if isinstance(edges, str | FsPath):
        listed, edges = read_graph(edges)
        vertices = [*listed, *vertices]
    return encode_graph(graph_of(vertices, edges))


def graph_of(vertices: Iterable[Hashable], edges: Iterable[Edge]) -> Graph:
    graph = {vertex: {vertex} for vertex in vertices}
    for edge in edges:
        if not isinstance(edge, Iterable) or len(ends := tuple(edge)) != 2:
            raise OptionError(f"an edge is a pair of vertices, not {edge!r}")
        for end in ends:
            graph.setdefault(end, set()).update(ends)
    if not graph:
        raise OptionError("the graph has no vertices")
    _check_size(len(graph))
    for vertex, near in graph.items():
        if len(near) > MAX_TILES:
            raise TooLargeError(
                f"vertex {vertex} has degree {len(near) - 1}; the limit is {MAX_DEGREE}, "
                f"as a word has at most {MAX_TILES} tiles"
            )
    return graph


def letters(graph: Graph) -> dict[Hashable, str]:
    """Each vertex's letter, in order of first mention."""
    return {
        vertex: _SCRIPTS[place] if place < len(_SCRIPTS) else chr(_CJK + place)
        for place, vertex in enumerate(graph)
    }


def encode_graph(graph: Graph) -> Game:
    letter = letters(graph)
    tiles = max(MIN_TILES, *map(len, graph.values()))
    answers = [repeated * tiles for repeated in (*letter.values(), EXTRA)]
    guesses = [
        (letter[vertex] + "".join(sorted(letter[v] for v in near - {vertex}))).ljust(tiles, FILLER)
        for vertex, near in graph.items()
    ]
    return Game(answers, guesses, max_guesses=min(len(answers), MAX_GUESSES))


def read_graph(path: PathLike) -> tuple[list[str], list[Edge]]:
    """The vertices and edges of an edge list, or of a DIMACS or PACE file."""
    text = unicodedata.normalize("NFC", read_text(path, MAX_BYTES))
    typed = {number: _COMMENT.sub("", line) for number, line in enumerate(text.split("\n"), 1)}
    lines = {number: parts for number, line in typed.items() if (parts := _parts(line))}
    first = next((parts for parts in lines.values() if parts[0] != "c"), [""])
    is_dimacs = first[0] == "p" and len(first) > 2 and not first[1].isdecimal()
    if is_dimacs:
        vertices, edges = _dimacs(lines, path)
    else:
        ends = _under_header(typed, path)
        vertices, edges = _edge_list(lines if ends is None else ends, path)
    if not vertices:
        raise FileError(f"{path} holds no vertices")
    return vertices, edges


def _parts(line: str) -> list[str]:
    return [quoted or bare for quoted, bare in _PART.findall(line) if quoted or bare]


def _dimacs(lines: dict[int, list[str]], path: PathLike) -> tuple[list[str], list[Edge]]:
    (number, problem), *rest = ((n, parts) for n, parts in lines.items() if parts[0] != "c")
    if len(problem) != 4 or not all(re.fullmatch(r"\d{1,18}", part) for part in problem[2:]):
        raise FileError(f"{path}, line {number}: expected 'p edge VERTICES EDGES'")
    order, size = map(int, problem[2:])
    _check_size(order)
    vertices = dict.fromkeys(str(vertex) for vertex in range(1, order + 1))
    edges: list[Edge] = []
    for number, parts in rest:
        ends = parts[1:3] if parts[0] == "e" else parts
        if len(ends) != 2 or not all(end in vertices for end in ends):
            raise FileError(
                f"{path}, line {number}: expected 'e U V' with vertices from 1 to {order}"
            )
        edges.append((ends[0], ends[1]))
    # Published files count an edge once or twice, and list it once or twice.
    if size not in (len(edges), 2 * len(edges), len(set(map(frozenset, edges)))):
        raise FileError(f"{path} announces {size:,} edges, but lists {len(edges):,}")
    return list(vertices), edges


def _edge_list(lines: dict[int, list[str]], path: PathLike) -> tuple[list[str], list[Edge]]:
    vertices: list[str] = []
    edges: list[Edge] = []
    _refuse_title(lines, path)
    for number, parts in lines.items():
        if len(parts) == 3 and parts[0] == "e" and all(map(str.isdecimal, parts[1:])):
            raise FileError(f"{path}, line {number}: a DIMACS edge, with no 'p edge' line above")
        if len(parts) > 3 or not all(map(_EDGE_DATA.fullmatch, parts[2:])):
            raise FileError(
                f"{path}, line {number}: expected one edge, as two vertices; put # before a title"
            )
        vertices += parts[:2]
        if len(parts) > 1:
            edges.append((parts[0], parts[1]))
    if any(len(parts) == 3 for parts in lines.values()):
        log.warning("%s: skipped the third column, as the edges' weights", path)
    _note_lookalikes(vertices, path)
    return vertices, edges


def _note_lookalikes(vertices: list[str], path: PathLike) -> None:
    """`Bob` and `bob` are two vertices, which may be a slip."""
    first: dict[str, str] = {}
    for vertex in vertices:
        if (other := first.setdefault(spell(vertex).rstrip("."), vertex)) != vertex:
            log.warning("%s: took %s and %s for two vertices", path, other, vertex)
            return


def _under_header(typed: dict[int, str], path: PathLike) -> dict[int, list[str]] | None:
    """If a line such as `source,target,colour` names the columns, the two ends on each below it."""
    filled = {number: line for number, line in typed.items() if _parts(line)}
    for header, titles in islice(filled.items(), MAX_TITLE_LINES):
        delimiter = next((mark for mark in "\t;," if mark in titles), None)
        names = _cells(titles, delimiter)
        if len(columns := [i for i, name in enumerate(names) if _ENDS.fullmatch(name)]) == 2:
            log.warning("%s, line %d: skipped the header, and what is above it", path, header)
            below = {n: _cells(line, delimiter) for n, line in filled.items() if n > header}
            for number, cells in below.items():
                if len(names) > 2 and len(cells) <= columns[1]:
                    raise FileError(f"{path}, line {number}: a vertex is missing")
            ends = {n: [c[i] for i in columns if i < len(c) and c[i]] for n, c in below.items()}
            return {number: parts for number, parts in ends.items() if parts}
    return None


def _cells(line: str, delimiter: str | None) -> list[str]:
    """Between delimiters, a name may hold spaces. A line without any is parted at its spaces."""
    if delimiter is None or delimiter not in line:
        return _parts(line)
    cells = re.findall(rf'{delimiter}(?: *"([^"]*)"|([^{delimiter}]*))', delimiter + line)
    return [" ".join((quoted or bare).split()) for quoted, bare in cells]


def _refuse_title(lines: dict[int, list[str]], path: PathLike) -> None:
    """Words above numbered vertices may be a title, which as an edge would add to the depth."""
    numbered = [any(map(str.isdecimal, parts[:2])) for parts in lines.values()]
    if 2 * sum(numbered) > len(numbered) and not numbered[0]:
        number, parts = next(iter(lines.items()))
        if not any(parts[0] in other for n, other in lines.items() if n != number):
            raise FileError(
                f"{path}, line {number}: {' '.join(parts)[:40]!r} may be a title or an edge; "
                "put # before a title, or move an edge further down"
            )


def _check_size(vertices: int) -> None:
    if vertices > MAX_VERTICES:
        raise TooLargeError(f"the graph has {vertices:,} vertices; the limit is {MAX_VERTICES:,}")
