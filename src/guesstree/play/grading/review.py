"""The review of one game: its graded turns, the best play, notes and a grid to share."""

from collections.abc import Iterator, Sequence

from guesstree.games.game import Game
from guesstree.games.history.days import Day
from guesstree.games.priors import Past, Prior
from guesstree.play.analyst import Analyst
from guesstree.play.grading.days import Judges
from guesstree.play.grading.judge import Judge
from guesstree.play.grading.reviewer import Graded, grade
from guesstree.play.grading.transcript import Secrets, Transcript, typed
from guesstree.play.memory import for_searches
from guesstree.play.notes import note
from guesstree.play.results import Review
from guesstree.play.rows import RowsLike
from guesstree.play.situation import unlisted_guesses
from guesstree.play.state import game_for
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import OptionError, option
from guesstree.runtime.limits import Limits
from guesstree.runtime.notes import Note


def review(
    game: Game,
    moves: RowsLike,
    *,
    boards: int | None = None,
    secret: Secrets | None = None,
    prior: Prior | None = None,
    past: Past | None = None,
    date: Day | str | None = None,
    common: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Review:
    """Grade a game given as rows, or as bare words of which the last is the answer.

    `secret` names the answer, or that of each of the `boards`. If `past` is a history, the game
    is graded on its `date`, or on the recent day that had its answer. With `common`, the guesses
    are compared with the best familiar ones. A `time_limit` is for the whole review.
    """
    game, limits = game_for(game, boards), Limits(time_limit, threads, memory)
    for_searches(game, limits)  # refuse before the words are indexed
    turns, judges = typed(game, moves), Judges(game, prior, past, common, limits)
    if date is not None and judges.history is None:
        raise OptionError(f"{option('date')} needs a history as {option('past')}")
    judge, played = judges.assign(turns, secret, date)
    return limits.spend(lambda budget: _review(judge, played, budget))


def _review(judge: Judge, played: Transcript, budget: Budget) -> Review:
    analyst, graded = judge.analyst, grade(judge, played, budget.part(share=0.8))
    last, answers, notes = played.states[-1], list(played.answers), list(played.notes)
    for board, position in zip(last.open, analyst.positions(last), strict=True):
        if answers[board] is None and len(position) == 1:
            answers[board] = position.words[0]
            notes.append(note("only-candidate", last.label(board), answer=answers[board]))
    secrets = list(filter(None, answers))
    notes += _notes(analyst, played, secrets)
    return Review(
        graded.outcome,
        graded.start.cost,
        answers[0] if len(answers) == 1 else tuple(answers),
        graded.turns,
        _share(judge.game, graded),
        tuple(notes),
        _best_play(analyst, played, graded, secrets, budget) if secrets == answers else (),
        certainty=analyst.analyse(played.states[0], budget).certainty,
    )


def _notes(analyst: Analyst, played: Transcript, answers: Sequence[str]) -> Iterator[Note]:
    game = analyst.game
    yield from (note("unlisted-answer", answer=x) for x in answers if not game.is_answer(x))
    yield from unlisted_guesses(game, played.states[-1].clues)
    yield from [note("familiar-only")] * analyst.common


def _best_play(
    analyst: Analyst, played: Transcript, graded: Graded, secrets: Sequence[str], budget: Budget
) -> tuple[str, ...]:
    """The hints' guesses, or the player's where they were as good. Empty if no word fits."""
    ruled = {state: turn.best for state, turn in zip(played.states, graded.turns, strict=False)}
    state = played.states[0]
    while state.open:
        if not all(map(len, analyst.positions(state))):
            return ()
        guess = ruled.get(state) or analyst.analyse(state, budget.part(share=0.5)).best
        state = state.against(analyst.game, guess, secrets)
    return tuple(row.guess for row in state.clues)


def _share(game: Game, graded: Graded) -> str:
    squares = str.maketrans("GYB-", "🟩🟪⬛⬜" if game.is_equations else "🟩🟨⬛⬜")
    score = {"won": len(graded.turns), "lost": "X", "unfinished": "?"}[graded.outcome]
    star = "" if game.mode == "normal" else "*"
    lines = [f"{game.name or 'guesstree'} {score}/{game.max_guesses}{star}"]
    for turn in graded.turns:
        boards = [turn.colours] if isinstance(turn.colours, str) else turn.colours
        row = " ".join(x or "-" * game.tiles for x in boards) if any(boards) else "(no word)"
        lines.append(f"{row.translate(squares)} loss {turn.loss:.2f} luck {turn.luck:+z.2f}")
    return "\n".join(lines)
