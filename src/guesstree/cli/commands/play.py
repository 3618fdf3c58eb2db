"""`guesstree play`."""

import textwrap
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.text import Text

from guesstree.cli import output, playing
from guesstree.cli.hints import show_hint
from guesstree.cli.options import GameOptions, PriorOptions, SearchOptions
from guesstree.cli.reviews import show_review
from guesstree.cli.rows import show_rows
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
    boards: playing.Boards = None,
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
    boards
        Play on up to 16 boards at once, each with its own answer, in N + 5 guesses.
    """
    from guesstree.games.priors import weights
    from guesstree.play.assistant import Assistant
    from guesstree.play.grading.review import review
    from guesstree.play.host import Host
    from guesstree.play.state import game_for

    loaded, options = game_for(game.load(boards), boards), asdict(prior) | asdict(search)
    options["prior"] = prior.prior or "uniform"  # as the secrets are drawn
    assistant = Assistant(loaded, common=common, **options)
    host = Host(loaded, seed=seed, adversary=adversary, **asdict(prior))
    _invite(host.game, assistant.boards)
    _take_turns(host, assistant)
    if host.over:
        output.say()
        if prior.past:  # this game was on none of its days
            options |= {"prior": weights(loaded, options["prior"], prior.past), "past": None}
        graded = review(loaded, host.state.rows, secret=host.secrets, common=common, **options)
        show_review(loaded, graded)
    else:
        was = "s were" if assistant.boards > 1 else " could have been" if adversary else " was"
        ending = f"The answer{was} {', '.join(host.secrets)}."
        output.say(textwrap.fill(ending, output.console().width))


def _invite(game: "Game", boards: int) -> None:
    noun = "equation" if game.is_equations else "word"
    what = f"the {noun}" if boards == 1 else f"{boards} {noun}s"
    limit = output.counted(game.max_guesses, "guess")
    output.say(f"Find {what} of {game.tiles} tiles in {limit}. Type hint or quit at any time.")


def _take_turns(host: "Host", assistant: "Assistant") -> None:
    game = host.game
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
                host.reply(line)
                assistant.record(*host.state.rows[-1])
                _show_game(host)
        except GuesstreeError as error:
            output.note(f"error: {error}")
        if host.over:
            return


def _show_game(host: "Host") -> None:
    game, state, boards = host.game, host.state, len(host.secrets)
    show_rows(game, state.rows, open_only=True)
    if boards > 1:
        output.say(f"{boards - len(state.open)} of {boards} boards solved.")
    if not host.over:
        played = {letter for row in state.clues for letter in row.guess}
        untried = " ".join(letter for letter in game.alphabet if letter not in played)
        letters = f" Not tried: {untried}" if 0 < len(game.alphabet) <= LETTERS_SHOWN else ""
        output.say(Text(f"{output.counted(state.left, 'guess')} left.{letters}", "dim"))
