from itertools import combinations, permutations

import pytest

from guesstree.games.graphs import from_graph, read_graph
from guesstree.games.presets import load
from guesstree.runtime.errors import FileError, OptionError, TooLargeError
from guesstree.search.solve import solve

PATH = [(1, 2), (2, 3), (3, 4)]


def every_graph(order):
    """One of each, whatever the names of its vertices."""
    pairs, seen = list(combinations(range(order), 2)), set()
    for size in range(len(pairs) + 1):
        for edges in combinations(pairs, size):
            if renamed(edges, range(order)) not in seen:
                seen |= {renamed(edges, names) for names in permutations(range(order))}
                yield edges


def renamed(edges, names):
    return frozenset(frozenset((names[u], names[v])) for u, v in edges)


def domination_number(order, edges):
    for size in range(1, order + 1):
        for chosen in combinations(range(order), size):
            covered = {end for edge in edges if set(edge) & set(chosen) for end in edge}
            if len(covered | set(chosen)) == order:
                return size


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("order", range(1, 6))
def test_depth_is_the_domination_number_plus_one(order, mode):
    graphs = list(every_graph(order))
    assert len(graphs) == [1, 2, 4, 11, 34][order - 1]
    for edges in graphs:
        game = from_graph(edges, range(order)).replace(mode=mode)
        result = solve(game, objective="depth", threads=1)
        assert (result.status, result.depth) == ("optimal", domination_number(order, edges) + 1)


def test_the_construction():
    game = from_graph(PATH)
    assert game.answers == ("aaa", "bbb", "ccc", "ddd", "yyy")
    assert set(game.guesses) - set(game.answers) == {"abz", "bac", "cbd", "dcz"}


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3\n3 4\n",
        "\ufeff# a path\r\n1\t2\r\n\r\n2\t3 # middle\r\n3\t4\r\n2\t1\r\n4\t4",
        "source,target\np,c\nc,e\ne,x\n",
        "My graph\nid,source,target,colour\n7,1,2,red\n8,2,3,red\n9,3,4,blue\n",
        "c p\np e\ne x\n",
        'source,target\nNew York,San José\nSan Jose\u0301, "Paris, TX"\n"Paris, TX",New Delhi',
        '"New York" Rome\nRome "New Delhi"\n"New Delhi" Oslo\n',
        "label;source;target\n;1;2\nx y;2;3\n;3;4\nnone;;\n",
        "1;2;0.5\n2;3;1\n3;4;2\n",
        "1 2 {}\n2 3 {'weight': 3}\n3 4 {}\n",
        "c a path\np edge 4 3\ne 1 2\nc more\ne 2 3\ne 3 4\n",
        "p edge 4 6\ne 1 2\ne 2 1\ne 2 3\ne 3 2\ne 3 4\ne 4 3\n",
        "p ds 4 3\n1 2\n2 3\n3 4\n",
    ],
)
def test_files_give_the_same_game(tmp_path, text):
    (tmp_path / "g").write_bytes(text.encode())
    assert from_graph(tmp_path / "g") == from_graph(PATH)


def test_names_that_look_alike_are_noted(tmp_path, caplog):
    (tmp_path / "g").write_text("ann bob\nBob cy\n")
    assert from_graph(tmp_path / "g") == from_graph([(1, 2), (3, 4)])
    assert "took bob and Bob for two vertices" in caplog.text


@pytest.mark.parametrize("text", ["1 2\n3\n", "p edge 3 1\ne 1 2\n"])
def test_a_vertex_needs_no_edge(tmp_path, text):
    (tmp_path / "g").write_text(text)
    assert from_graph(tmp_path / "g") == from_graph([(1, 2)], [1, 2, 3])


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("# nothing\n", FileError, "no vertices"),
        ("1 2\n1 2 3 4\n", FileError, "line 2: expected one edge"),
        ("My graph\n1 2\n2 3\n", FileError, "line 1: 'My graph' may be a title"),
        ("e 1 2\n", FileError, "line 1: a DIMACS edge"),
        ("p edge 2\n", FileError, "line 1: expected 'p edge"),
        ("p edge 2 1\ne 1 3\n", FileError, "line 2: .* from 1 to 2"),
        ("p edge 4 3\ne 1 2\n", FileError, "announces 3 edges, but lists 1"),
        ("p edge 999999999999 0\n", TooLargeError, "the limit is 10,000"),
        ("".join(f"hub {n}\n" for n in range(10)), TooLargeError, "hub has degree 10"),
    ],
)
def test_bad_files(tmp_path, text, error, message):
    (tmp_path / "g").write_text(text)
    with pytest.raises(error, match=message):
        from_graph(tmp_path / "g")


@pytest.mark.parametrize("edges", [[], [(1, 2, 3)], [1]])
def test_bad_edges(edges):
    with pytest.raises(OptionError):
        from_graph(edges)


def test_the_command_writes_lists_that_load_as_the_game(cli, tmp_path):
    edges = [(0, n) for n in range(1, 10)] + [(n, n + 1) for n in range(9, 200)]
    graph, answers, guesses = (tmp_path / name for name in "gab")
    graph.write_text("".join(f"{u} {v}\n" for u, v in edges))
    command = "from-graph", graph, "--answers-out", answers, "--guesses-out", guesses
    assert "--objective depth" in cli(*command).out
    result = cli(*command, "--json").json
    assert (result["vertices"], result["tiles"], result["letters"]["1"]) == (201, 10, "b")
    assert load(answers=answers, guesses=guesses, max_guesses=100) == from_graph(edges)


@pytest.mark.parametrize("second", ["g", "a", "nowhere/b"])
def test_the_command_harms_no_file(cli, tmp_path, monkeypatch, second):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "g").write_text("1 2\n")
    (tmp_path / "a").write_text("kept")
    assert cli("from-graph", "g", "--answers-out", "a", "--guesses-out", second).status == 2
    assert [(tmp_path / name).read_text() for name in "ga"] == ["1 2\n", "kept"]


@pytest.mark.parametrize("header", ["source,target,weight\n", ""])
@pytest.mark.parametrize(("end", "vertices", "fate"), [("Total", 3, "a sum"), ("d", 4, "no edge")])
def test_a_row_with_one_end_gets_a_note(tmp_path, caplog, header, end, vertices, fate):
    (tmp_path / "g.csv").write_text(f"{header}a,b,1\nb,c,2\n{end},,3\n")
    assert len(from_graph(tmp_path / "g.csv").answers) == vertices + 1
    assert f"only one end, '{end}'" in caplog.text and fate in caplog.text


def test_a_graph_in_a_named_encoding(tmp_path):
    (tmp_path / "g.txt").write_text("Киев Львов\n", "cp1251")
    assert from_graph(tmp_path / "g.txt", encoding="cp1251") == from_graph([(1, 2)])


def test_a_quoted_name_may_run_over_two_lines(tmp_path):
    (tmp_path / "g.csv").write_text('source,target\n"New\nYork",Boston\nBoston,Salem\n')
    assert from_graph(tmp_path / "g.csv") == from_graph([(1, 2), (2, 3)])


def test_dimacs_may_weigh_its_vertices(tmp_path):
    (tmp_path / "g").write_text("p edge 3 1\nn 1 7\ne 1 2\nn 3 0.5\n")
    assert read_graph(tmp_path / "g") == (["1", "2", "3"], [("1", "2")])
