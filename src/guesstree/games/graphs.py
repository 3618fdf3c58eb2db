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
from os import PathLike as FsPath
from string import ascii_lowercase

from guesstree.games.game import MAX_GUESSES, MAX_TILES, MIN_TILES, Game
from guesstree.rules.spelling import spell
from guesstree.runtime.errors import FileError, OptionError, TooLargeError
from guesstree.runtime.files import PathLike, read_text
from guesstree.runtime.tables import SUM, Line, header_among, read_table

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
_COMMENT = re.compile(r"(^|\s)(#(?![,;\t])|%|//).*|\{.*\}")  # in braces, NetworkX's data of an edge
_WEIGHT = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?")


def from_graph(
    edges: PathLike | Iterable[Edge],
    vertices: Iterable[Hashable] = (),
    *,
    encoding: str | None = None,
) -> Game:
    """The game whose least depth is the graph's domination number plus one.

    `edges` is a file (an edge list or DIMACS) or pairs of vertices. `vertices` adds any that have
    no edge. The game's limit is one more than the number of vertices, up to the greatest allowed.
    """
    if isinstance(edges, str | FsPath):
        listed, edges = read_graph(edges, encoding)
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


def read_graph(path: PathLike, encoding: str | None = None) -> tuple[list[str], list[Edge]]:
    """The vertices and edges of an edge list, or of a DIMACS or PACE file."""
    text = unicodedata.normalize("NFC", read_text(path, MAX_BYTES, encoding))
    lines = read_table(text, str(path), "\t;,", _COMMENT)
    uncommented = [line for line in lines if line.text.split()[0].rstrip(",;") != "c"]
    first = _filled(uncommented[0]) if uncommented else [""]
    if first[0] == "p" and len(first) > 2 and not first[1].isdecimal():
        vertices, edges = _dimacs(uncommented, path)
    else:
        vertices, edges = _edge_list(lines, path)
    if not vertices:
        raise FileError(f"{path} holds no vertices")
    return vertices, edges


def _filled(line: Line) -> list[str]:
    return [cell for cell in line.cells if cell]


def _dimacs(lines: list[Line], path: PathLike) -> tuple[list[str], list[Edge]]:
    (number, problem), *rest = ((line.number, " ".join(line.cells).split()) for line in lines)
    if len(problem) != 4 or not all(re.fullmatch(r"\d{1,18}", part) for part in problem[2:]):
        raise FileError(f"{path}, line {number}: expected 'p edge VERTICES EDGES'")
    order, size = map(int, problem[2:])
    _check_size(order)
    vertices = dict.fromkeys(str(vertex) for vertex in range(1, order + 1))
    edges: list[Edge] = []
    for number, parts in rest:
        if parts[0] == "n" and len(parts) == 3 and parts[1] in vertices:  # a vertex's weight
            continue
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


def _edge_list(lines: list[Line], path: PathLike) -> tuple[list[str], list[Edge]]:
    header = header_among(lines, lambda line: len(_end_columns(line)) == 2)
    rows = _bare_rows(lines, path) if header is None else _rows_under(lines[header:], path)
    rows = [[" ".join(end.split()) for end in ends] for ends in rows]
    vertices = [end for ends in rows for end in ends]
    _note_lookalikes(vertices, path)
    return vertices, [(ends[0], ends[1]) for ends in rows if len(ends) == 2]


def _end_columns(header: Line) -> list[int]:
    return [column for column, name in enumerate(header.cells) if _ENDS.fullmatch(name)]


def _rows_under(lines: list[Line], path: PathLike) -> list[list[str]]:
    """If a line such as `source,target,colour` names the columns, the ends on each below it."""
    header, *body = lines
    columns = _end_columns(header)
    log.warning("%s, %s: skipped the header, and what is above it", path, header.place)
    for line in body:
        if len(header.cells) > 2 and len(line.cells) <= columns[1]:
            raise FileError(f"{path}, {line.place}: a vertex is missing")
    return [_ends(line, columns, path) for line in body]


def _bare_rows(lines: list[Line], path: PathLike) -> list[list[str]]:
    _refuse_title(lines, path)
    for line in lines:
        parts = _filled(line)
        if len(parts) == 3 and parts[0] == "e" and all(map(str.isdecimal, parts[1:])):
            raise FileError(f"{path}, {line.place}: a DIMACS edge, with no 'p edge' line above")
        if len(parts) > 3 or not all(map(_WEIGHT.fullmatch, parts[2:])):
            raise FileError(
                f"{path}, {line.place}: expected one edge, as two vertices; put # before a title"
            )
    if not any(len(_filled(line)) == 3 for line in lines):
        return list(map(_filled, lines))
    log.warning("%s: skipped the third column, as the edges' weights", path)
    first = min(line.cells.index(_filled(line)[0]) for line in lines)
    return [_ends(line, [first, first + 1], path) for line in lines]


def _ends(line: Line, columns: list[int], path: PathLike) -> list[str]:
    """In a table, a row with one end may be a slip, or a spreadsheet's sum."""
    ends = [end for end in map(line.cell, columns) if end]
    if len(ends) == 1:
        summed = SUM.fullmatch(ends[0])
        fate = "skipped it as a sum" if summed else "took it for a vertex with no edge"
        log.warning("%s, %s has only one end, %r; %s", path, line.place, ends[0], fate)
        return [] if summed else ends
    return ends


def _note_lookalikes(vertices: list[str], path: PathLike) -> None:
    """`Bob` and `bob` are two vertices, which may be a slip."""
    first: dict[str, str] = {}
    for vertex in vertices:
        if (other := first.setdefault(spell(vertex).rstrip("."), vertex)) != vertex:
            log.warning("%s: took %s and %s for two vertices", path, other, vertex)
            return


def _refuse_title(lines: list[Line], path: PathLike) -> None:
    """Words above numbered vertices may be a title, which as an edge would add to the depth."""
    rows = list(map(_filled, lines))
    numbered = [any(map(str.isdecimal, parts[:2])) for parts in rows]
    if 2 * sum(numbered) > len(rows) and not (
        numbered[0] or any(rows[0][0] in x for x in rows[1:])
    ):
        raise FileError(
            f"{path}, {lines[0].place}: {lines[0].text[:40]!r} may be a title or an edge; "
            "put # before a title, or move an edge further down"
        )


def _check_size(vertices: int) -> None:
    if vertices > MAX_VERTICES:
        raise TooLargeError(f"the graph has {vertices:,} vertices; the limit is {MAX_VERTICES:,}")
