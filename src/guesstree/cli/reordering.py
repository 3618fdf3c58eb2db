"""The note that tells a Nerdle player of --commutative, when it would have changed something."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from guesstree.play.notes import Note, note

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.play.results import Hint, Review


def hint_notes(game: "Game", hint: "Hint") -> tuple[Note, ...]:
    alone = len(hint.boards) == 1
    if game.commutative and hint.status == "no-fit" and alone:  # the real game has a switch for it
        fitting = game.replace(commutative=False).candidates(map(str, hint.rows))
        return (note("fits-literally", answer=fitting[0]),) if fitting else ()
    if not _could_apply(game):
        return ()
    notes = win_notes(game, hint.rows) if hint.status == "solved" and alone else ()
    played = [row.guess for row in hint.rows]
    for left in ([each.word for each in board.candidates] for board in hint.boards):
        notes = notes or _first_reordering(played, left)
        notes = notes or _first_reordering(_one_with_mates(game, left), left)
    return notes


def review_notes(game: "Game", review: "Review") -> tuple[Note, ...]:
    played = [turn.guess for turn in review.turns if any(turn.colours)]
    answers = review.answer if isinstance(review.answer, tuple) else [review.answer]
    return _first_reordering(played, list(filter(None, answers))) if _could_apply(game) else ()


def win_notes(game: "Game", rows: Sequence[Any], secret: str | None = None) -> tuple[Note, ...]:
    """For a winning guess that cannot be the answer, though a reordering of it can."""
    if not (_could_apply(game) and rows[-1].won):
        return ()
    winner = rows[-1].guess
    if secret is not None:
        return _first_reordering([winner], [game.spell(secret)])
    if all(game.fits(winner, row) for row in rows):
        return ()
    return _first_reordering([winner], game.candidates(rows[:-1]))


def _could_apply(game: "Game") -> bool:
    return game.is_equations and not game.commutative


def _first_reordering(guesses: Sequence[str], answers: Sequence[str]) -> tuple[Note, ...]:
    from guesstree.games.equations.reordering import same_class

    for guess in guesses:
        for answer in answers:
            if guess != answer and same_class(guess, answer):
                return (note("reordering", guess=guess, answer=answer),)
    return ()


def _one_with_mates(game: "Game", words: Sequence[str]) -> list[str]:
    """The first of the words that is another of them reordered, if any is."""
    import numpy as np

    from guesstree.games.equations.reordering import number_classes

    if not words:
        return []
    classes = number_classes(game.encode(words), game.alphabet)
    return [words[place] for place in np.flatnonzero(np.bincount(classes)[classes] > 1)[:1]]
