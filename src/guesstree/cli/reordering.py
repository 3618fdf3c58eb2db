"""The note that tells a Nerdle player of --commutative, when it would have changed something."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.play.results import Candidate, Hint, Review
    from guesstree.rules.colours import Row

RULE = "which wins in the real Nerdle; --commutative plays by that rule"


def hint_notes(game: "Game", hint: "Hint") -> tuple[str, ...]:
    if game.commutative and hint.status == "no-fit":  # the real game has a switch for the rule
        fitting = game.replace(commutative=False).candidates(hint.rows)
        return (f"without --commutative, these colours fit {fitting[0]}",) if fitting else ()
    won = win_notes(game, hint.rows) if hint.status == "solved" else ()
    return won or candidate_notes(game, [row.guess for row in hint.rows], hint.candidates)


def candidate_notes(
    game: "Game", played: Sequence[str], candidates: Sequence["Candidate"]
) -> tuple[str, ...]:
    """For a candidate that is a played guess reordered, or else another candidate."""
    if not _could_apply(game):
        return ()
    left = [each.word for each in candidates]
    return _first_reordering(played, left) or _first_reordering(_one_with_mates(game, left), left)


def review_notes(game: "Game", review: "Review") -> tuple[str, ...]:
    played = [turn.guess for turn in review.turns if turn.colours]
    return answer_notes(game, played, [review.answer]) if review.answer else ()


def answer_notes(game: "Game", played: Sequence[str], answers: Sequence[str]) -> tuple[str, ...]:
    return _first_reordering(played, answers) if _could_apply(game) else ()


def win_notes(game: "Game", rows: Sequence["Row"], secret: str | None = None) -> tuple[str, ...]:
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


def _first_reordering(guesses: Sequence[str], answers: Sequence[str]) -> tuple[str, ...]:
    from guesstree.games.equations.reordering import same_class

    for guess in guesses:
        for answer in answers:
            if guess != answer and same_class(guess, answer):
                return (f"{guess} is {answer} reordered, {RULE}",)
    return ()


def _one_with_mates(game: "Game", words: Sequence[str]) -> list[str]:
    """The first of the words that is another of them reordered, if any is."""
    import numpy as np

    from guesstree.games.equations.reordering import number_classes

    if not words:
        return []
    classes = number_classes(game.encode(words), game.alphabet)
    return [words[place] for place in np.flatnonzero(np.bincount(classes)[classes] > 1)[:1]]
