"""`guesstree play`."""

import textwrap
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.text import Text

from guesstree.cli import boards as several
from guesstree.cli import output, playing, reordering
from guesstree.cli.hints import show_hint
from guesstree.cli.options import GameOptions, PriorOptions, SearchOptions
from guesstree.cli.reviews import show_review
from guesstree.cli.saved import Flag
from guesstree.runtime.errors import GuesstreeError

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.play.boards.assistant import BoardsAssistant
    from guesstree.play.boards.host import BoardsHost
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
        Play on 2 to 16 boards at once, each with its own answer, in N + 5 guesses.
    """
    from guesstree.play.assistant import Assistant
    from guesstree.play.boards.assistant import BoardsAssistant
    from guesstree.play.boards.host import BoardsHost
    from guesstree.play.boards.rules import refuse_for_boards
    from guesstree.play.host import Host
    from guesstree.play.review import review

    loaded, options = game.load(), asdict(prior) | asdict(search)
    if boards is not None:
        refuse_for_boards(adversary=adversary)
        helper = BoardsAssistant(loaded, boards=boards, common=common, **options)
        _play_boards(BoardsHost(loaded, boards=boards, seed=seed, **asdict(prior)), helper)
        return
    assistant = Assistant(loaded, common=common, **options)
    host = Host(loaded, seed=seed, adversary=adversary, **asdict(prior))
    limit = output.counted(loaded.max_guesses, "guess")
    what = "equation" if loaded.is_equations else "word"
    output.say(
        f"Find the {what} of {loaded.tiles} tiles in {limit}. Type hint or quit at any time."
    )

    def take(guess: str) -> None:
        assistant.record(*host.reply(guess))
        playing.show_rows(loaded, host.rows)

    _take_turns(loaded, host, take, lambda: show_hint(assistant.hint()))
    if host.over:
        output.say()
        graded = review(loaded, host.rows, secret=host.secret, common=common, **options)
        playing.show_notes(reordering.review_notes(loaded, graded))
        show_review(loaded, graded)
    else:
        output.say(f"The answer {'could have been' if adversary else 'was'} {host.secret}.")


def _play_boards(host: "BoardsHost", assistant: "BoardsAssistant") -> None:
    game, count = host.game, len(host.secrets)
    what = f"{count} {'equations' if game.is_equations else 'words'} of {game.tiles} tiles"
    limit = output.counted(game.max_guesses, "guess")
    output.say(f"Find {what} in {limit}. Type hint or quit at any time.")

    def take(guess: str) -> None:
        assistant.record(*host.reply(guess))
        several.show_rows(game, host.rows, open_only=True)
        output.say(f"{host.solved} of {count} boards solved.")

    _take_turns(game, host, take, lambda: several.show_hint(assistant.hint()))
    if host.won:
        output.say(Text("You won", "bold green"), f"in {output.counted(len(host.rows), 'guess')}.")
    elif host.over:
        output.say("No guess is left.")
    played = [row.guess for row in host.rows]
    playing.show_notes(reordering.answer_notes(game, played, host.secrets))
    answers = ", ".join(host.secrets)
    output.say(textwrap.fill(f"The answers were {answers}.", output.console().width))


def _take_turns(
    game: "Game", host: "Host | BoardsHost", take: Callable[[str], None], advise: Callable[[], None]
) -> None:
    for line in playing.lines("> "):
        # In a game of four letters, hint and quit may be guesses: /hint and /quit always work.
        command = "" if game.is_guess(game.spell(line)) else line.lower().removeprefix("/")
        if command in ("quit", "exit", "q"):
            return
        try:
            if command in ("hint", "?"):
                advise()
            elif command == "help":
                output.say("Type a guess; hint or ? for advice; quit or Ctrl-D to leave.")
            else:
                take(line)
                _show_what_is_left(game, host)
        except GuesstreeError as error:
            output.note(f"error: {error}")
        if host.over:
            return


def _show_what_is_left(game: "Game", host: "Host | BoardsHost") -> None:
    if not host.over:
        played = "".join(row.guess for row in host.rows)
        untried = " ".join(letter for letter in game.alphabet if letter not in played)
        left = output.counted(game.max_guesses - len(host.rows), "guess")
        letters = f" Not tried: {untried}" if 0 < len(game.alphabet) <= LETTERS_SHOWN else ""
        output.say(Text(f"{left} left.{letters}", "dim"))
