"""`guesstree from-graph`."""

import shlex
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from guesstree.cli import output
from guesstree.runtime.errors import OptionError
from guesstree.runtime.files import check_writable, write_whole


def from_graph(
    edges: str,
    /,
    *,
    answers_out: Annotated[str, Parameter(metavar="FILE")],
    guesses_out: Annotated[str, Parameter(metavar="FILE")],
    encoding: Annotated[str | None, Parameter(metavar="NAME")] = None,
    json: Annotated[bool, Parameter(show_default=False)] = False,
) -> None:
    """Write the game whose least depth is a graph's domination number plus one.

    This is the reduction that shows the game is NP-hard, and a source of hard games with known
    results. It holds in normal and hard mode. No vertex may have a degree above 9.

    Parameters
    ----------
    edges
        The graph: a file with one edge a line, or in DIMACS format.
    answers_out
        Where to write the answers.
    guesses_out
        Where to write the guesses.
    encoding
        The encoding of the graph's file, if it is not Unicode.
    json
        Print one JSON object.
    """
    from guesstree.games import graphs

    check_writable(answers_out)
    check_writable(guesses_out)
    if len({Path(path).resolve() for path in (edges, answers_out, guesses_out)}) < 3:
        raise OptionError(
            "the graph, --answers-out and --guesses-out must be three different files"
        )
    graph = graphs.graph_of(*graphs.read_graph(edges, encoding))
    game = graphs.encode_graph(graph)
    write_whole(answers_out, "\n".join(game.answers) + "\n")
    write_whole(guesses_out, "\n".join(game.guesses) + "\n")

    sizes = {"tiles": game.tiles, "answers": len(game.answers), "guesses": len(game.guesses)}
    if json:
        output.print_json({"vertices": len(graph), **sizes, "letters": graphs.letters(graph)})
        return
    output.say(f"Wrote {output.counted(len(game.answers), 'answer')} to {answers_out}")
    output.say(f"Wrote {output.counted(len(game.guesses), 'guess')} to {guesses_out}")
    legend = [f"{vertex} is {letter}" for vertex, letter in graphs.letters(graph).items()]
    output.say("Vertex", output.listed(legend, 24))
    output.say("The least depth is the graph's domination number plus one:")
    lists = shlex.join(["--answers", answers_out, "--guesses", guesses_out])
    output.say(f"  guesstree solve {lists} --objective depth")
