"""`guesstree play`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.text import Text

from guesstree.cli import output, playing, reordering
from guesstree.cli.hints import show_hint
from guesstree.cli.options import GameOptions, PriorOptions, SearchOptions
from guesstree.cli.reviews import show_review
from guesstree.cli.saved import Flag
from guesstree.runtime.errors import GuesstreeError

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.play.assistant import Assistant
    from guesstree.play.host import Host

LETTERS_SHOWN = 60


def play(
    *,
    seed: Annotated[int | None, Parameter(metavar="N")] = None,
    adversary: Flag = False,
    common: playing.Common = False,
    game: GameOptions = GameOptions(),
    prior: PriorOptions = PriorOptions(),
    search: SearchOptions = SearchOptions(),
) -> None:
    """Play a game against the program, with hints on request and a review at the end.

    Parameters
    ----------
    seed
        The same number gives the same answer.
    adversary
        Fix no answer: each reply keeps the largest group of candidates alive.
    common
        Give hints, and grade the game, with familiar words only.
    """
    from guesstree.play.assistant import Assistant
    from guesstree.play.host import Host
    from guesstree.play.review import review

    loaded, options = game.load(), asdict(prior) | asdict(search)
    assistant = Assistant(loaded, common=common, **options)
    host = Host(loaded, seed=seed, adversary=adversary, **asdict(prior))
    limit = output.counted(loaded.max_guesses, "guess")
    what = "equation" if loaded.is_equations else "word"
    output.say(
        f"Find the {what} of {loaded.tiles} tiles in {limit}. Type hint or quit at any time."
    )
    _take_turns(host, assistant)
    if host.over:
        output.say()
        graded = review(loaded, host.rows, secret=host.secret, common=common, **options)
        playing.show_notes(reordering.review_notes(loaded, graded))
        show_review(loaded, graded)
    else:
        output.say(f"The answer {'could have been' if adversary else 'was'} {host.secret}.")


def _take_turns(host: "Host", assistant: "Assistant") -> None:
    game = assistant.game
    for line in playing.lines("> "):
        # In a game of four letters, hint and quit may be guesses: /hint and /quit always work.
        command = "" if game.is_guess(game.spell(line)) else line.lower().removeprefix("/")
        if command in ("quit", "exit", "q"):
            return
        try:
            if command in ("hint", "?"):
                show_hint(assistant.hint())
            elif command == "help":
                output.say("Type a guess; hint or ? for advice; quit or Ctrl-D to leave.")
            else:
                assistant.record(*host.reply(line))
                _show_board(game, host)
        except GuesstreeError as error:
            output.note(f"error: {error}")
        if host.over:
            return


def _show_board(game: "Game", host: "Host") -> None:
    playing.show_rows(game, host.rows)
    if not host.over:
        played = "".join(row.guess for row in host.rows)
        untried = " ".join(letter for letter in game.alphabet if letter not in played)
        left = output.counted(game.max_guesses - len(host.rows), "guess")
        letters = f" Not tried: {untried}" if 0 < len(game.alphabet) <= LETTERS_SHOWN else ""
        output.say(Text(f"{left} left.{letters}", "dim"))
