"""The review of one game: its graded turns, the best play, notes and a grid to share."""

from collections.abc import Iterable, Iterator, Sequence

from guesstree.games.game import Game
from guesstree.games.priors import Past, Prior
from guesstree.play.assistant import unlisted
from guesstree.play.grading.reviewer import Reviewer
from guesstree.play.grading.transcript import transcribe, typed
from guesstree.play.memory import for_searches
from guesstree.play.results import Grade, Outcome, Review, Turn
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike
from guesstree.runtime.limits import Limits

SEARCHES = 5  # that share a time limit, for each turn and for the best play


def review(
    game: Game,
    moves: str | Iterable[RowLike],
    *,
    secret: str | None = None,
    prior: Prior | None = None,
    past: Past | None = None,
    common: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Review:
    """Grade a game given as rows, or as bare words of which the last is the answer.

    `secret` names the answer of a game that was not solved. With `common`, the guesses are
    compared with the best familiar ones. A `time_limit` is for the whole review.
    """
    for_searches(game, Limits(time_limit, threads, memory))  # refuse before the words are indexed
    turns = typed(game, [moves] if isinstance(moves, str) else list(moves))
    played = transcribe(game, turns, secret)
    seconds = time_limit and time_limit / (SEARCHES * (len(turns) + 1))
    reviewer = Reviewer(game, prior, past, common, Limits(seconds, threads, memory))
    outcome, graded, grades, positions = reviewer.grade(played)
    answer, notes = played.answer, list(played.notes)
    if answer is None and len(positions[-1]) == 1:
        [answer] = positions[-1].words
        notes.append(f"assuming that the answer is {answer}, the only candidate left")
    notes += _notes(game, played.rows, answer, grades)
    notes += ["graded against the best play with familiar words"] * reviewer.valuer.common
    ruled = {position.rows: grade.best for position, grade in zip(positions, grades, strict=False)}
    best_play = reviewer.referee.best_play(answer, ruled) if answer else ()
    grid, start = _share(game, outcome, graded), grades[0]
    sampled = reviewer.valuer.grade((), start.best).sampled
    return Review(outcome, start.expected, answer, graded, grid, tuple(notes), best_play, sampled)


def _notes(
    game: Game, rows: Sequence[Row], answer: str | None, grades: Sequence[Grade]
) -> Iterator[str]:
    if answer and not game.is_answer(answer):
        yield f"{answer} is not on this game's answer list"
    yield from (unlisted(game, row.guess) for row in rows if not game.is_guess(row.guess))
    if sampled := [str(turn) for turn, grade in enumerate(grades, 1) if grade.sampled]:
        yield f"too large to search in full, so graded on a sample: turn {', '.join(sampled)}"


def _share(game: Game, outcome: Outcome, turns: Sequence[Turn]) -> str:
    squares = str.maketrans("GYB", "🟩🟪⬛" if game.is_equations else "🟩🟨⬛")
    score = {"won": len(turns), "lost": "X", "unfinished": "?"}[outcome]
    star = "" if game.mode == "normal" else "*"
    lines = [f"{game.name or 'guesstree'} {score}/{game.max_guesses}{star}"]
    for turn in turns:
        row = turn.colours.translate(squares) or "(no word)"
        lines.append(f"{row} loss {turn.loss:.2f} luck {turn.luck:+.2f}")
    return "\n".join(lines)
