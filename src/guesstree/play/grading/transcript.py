"""A played game, from the words or rows that were typed or logged."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from guesstree.games.game import MOST_ROWS, Game
from guesstree.games.logs.chats import REFUSED
from guesstree.games.position import Position
from guesstree.play.grading.judge import Void, refusals, word_or_void
from guesstree.play.notes import note
from guesstree.play.rows import Replies, RowsLike, recorded, typed_rows
from guesstree.play.state import Rows, State
from guesstree.rules.reading import is_colours
from guesstree.runtime.errors import ColoursError, NoCandidatesError, OptionError, option
from guesstree.runtime.notes import Note

Typed = tuple[str, Replies | None]  # a guess, and its colours if they are given
Secrets = str | Iterable[str]

TURNED_DOWN = "the game refused it"


class UnknownOutcomeError(OptionError):
    """Bare words that use up the limit: a lost game ends just as a won one does."""


class Transcript(NamedTuple):
    """`states` has the one before each move, and the last. Each board's answer may be unknown."""

    moves: tuple[str | Void, ...]
    states: tuple[State, ...]
    answers: tuple[str | None, ...]
    notes: tuple[Note, ...]  # on what was assumed


def typed(game: Game, moves: RowsLike) -> list[Typed]:
    """Bare words, or else rows. Text such as bbybb is refused, unless the game has it as a word."""
    given: list[Any] = [moves] if isinstance(moves, str) else list(moves)
    if not all(isinstance(move, str) and ":" not in move for move in given):
        return list(typed_rows(game, given))
    for word in (words := _words(given)):
        if is_colours(word, game.tiles) and not game.is_guess(game.spell(word)):
            text = f"{word!r} reads as colours; in a review, type a row as WORD:COLOURS"
            raise ColoursError(Note("reads-as-colours", {"guess": word}, text))
    return [(word, None) for word in words]


def transcribe(
    game: Game, turns: Sequence[Typed], secret: Secrets | None, retry: bool = False
) -> Transcript:
    """The answers are the `secret`, or else the last word if there are no colours, or what won.

    With `retry`, a guess that got no colours spends no turn. Raises NoCandidatesError if an answer
    does not fit every row.
    """
    if not turns:
        raise OptionError("there is nothing to review; give the words or rows that were played")
    if len(turns) > MOST_ROWS:
        raise OptionError(f"a game has at most {MOST_ROWS} rows")
    secrets, notes = None if secret is None else _secrets(game, secret), []
    coloured = any(colours for _, colours in turns)
    if assumed := secrets is None and not coloured and game.boards == 1:
        secrets = [game.word(next((x for x, _ in reversed(turns) if x), ""), listed=False)]
        notes.append(note("last-word", answer=secrets[0]))
    moves, states = [], [State.start(game)]
    for text, colours in turns:
        if text or states[-1].open:  # anything else is padding
            moves.append(_move(game, states[-1], text, colours, refuses=coloured or retry))
            states.append(_after(game, states[-1], moves[-1], colours, secrets, retry))
    if assumed and states[-1].left == 0:
        advice = f"give the answer with {option('secret')}"
        text = f"{moves[-1]} was the last guess, and may have lost; {advice}"
        raise UnknownOutcomeError(Note("may-have-lost", {"guess": str(moves[-1])}, text))
    if secrets is None and not states[-1].clues and turns[0][1] != REFUSED:
        game.word(turns[0][0])  # raises, with the cause
    answers = []
    for board, rows in enumerate(states[-1].boards):
        answer, *others = [secrets[board]] if secrets else _answers_won(game, rows)
        answers.append(_checked(game, states, board, answer))
        label = states[-1].label(board)
        notes += [note("not-reordered", label, answer=answer, other=x) for x in others[:1]]
    return Transcript(tuple(moves), tuple(states), tuple(answers), tuple(notes))


def _words(texts: Iterable[str]) -> list[str]:
    return re.findall(r"[^\s,]+", " ".join(texts))


def _secrets(game: Game, secret: Secrets) -> list[str]:
    boards, texts = game.boards, [secret] if isinstance(secret, str) else list(secret)
    if len(words := texts if boards == 1 else _words(texts)) != boards:
        wanted = f"the answers of all {boards} boards, with commas between them"
        raise OptionError(f"{option('secret')} must be {wanted if boards > 1 else 'one word'}")
    secrets = [game.word(word, listed=False) for word in words]
    if game.distinct and len(set(secrets)) < boards:
        text = f"{option('secret')} names a word twice, but this game's secrets differ"
        raise OptionError(Note("same-answers", {}, text))
    return secrets


def _move(
    game: Game, state: State, text: str, colours: Replies | None, refuses: bool
) -> str | Void:
    """If the game `refuses` words, one that breaks a rule has colours only where they are given."""
    state.check_open(text)
    word = word_or_void(game, text)
    if isinstance(word, str) and colours == REFUSED:  # by a game whose list may not be ours
        return Void(
            word, refusals(game, state.clues, word) or (note("no-word", cause=TURNED_DOWN),)
        )
    shown = colours and (not isinstance(colours, str) or is_colours(colours, game.tiles))
    if isinstance(word, str) and refuses and not shown:
        return Void(word, faults) if (faults := refusals(game, state.clues, word)) else word
    return word


def _after(
    game: Game,
    state: State,
    move: str | Void,
    colours: Replies | None,
    secrets: Sequence[str] | None,
    retry: bool,
) -> State:
    if isinstance(move, Void):
        return state if retry else state.passed()
    if colours:
        return recorded(game, state, move, colours)
    if secrets is None:
        raise ColoursError(f"{move!r} has no colours; give them, or {option('secret')}")
    return state.against(game, move, secrets)


def _answers_won(game: Game, rows: Rows) -> Sequence[str | None]:
    """The words that the last row may have won: its own guess first, then any reorderings."""
    if not (rows and rows[-1].won):
        return [None]
    guess = rows[-1].guess
    fitting = Position.of(game, rows).widen().words if game.commutative else []
    return sorted(fitting, key=lambda word: word != guess) or [guess]


def _checked(game: Game, states: Sequence[State], board: int, answer: str | None) -> str | None:
    for count, row in enumerate(states[-1].boards[board], 1):
        if answer and (shown := game.row(row.guess, answer)) != row:
            turn = [len(state.boards[board]) for state in states].index(count)
            where = f"board {board + 1}, " * (len(states[0].boards) > 1) + f"row {turn}"
            text = f"{where} is {row}, but the answer {answer} gives {shown}"
            fields = {"board": states[0].label(board), "row": turn, "answer": answer}
            raise NoCandidatesError(Note("answer-does-not-fit", fields, text))
    return answer
