"""Grading a played game for skill and luck."""

import re
from collections.abc import Iterable, Iterator, Sequence

from guesstree.games.familiar import familiar_guesses
from guesstree.games.game import Game
from guesstree.games.index import Mask
from guesstree.games.position import Position
from guesstree.games.priors import Past, Prior, weights
from guesstree.play.assistant import check_unfinished, unlisted
from guesstree.play.evaluator import TIED, Evaluator
from guesstree.play.grading.comments import comment
from guesstree.play.grading.faults import faults
from guesstree.play.grading.referee import Referee, Ruling
from guesstree.play.likely import likely_words
from guesstree.play.memory import for_searches
from guesstree.play.results import Grade, Outcome, Review, Turn
from guesstree.play.slips import find_slips, no_fit
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike, is_colours
from guesstree.runtime.errors import ColoursError, NoCandidatesError, OptionError
from guesstree.runtime.limits import Limits

SEARCHES = 5  # that share a time limit, for each turn and for the best play
WORDS_NAMED = 10  # at most, as left after a turn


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
    room = for_searches(game, Limits(time_limit, threads, memory)).bytes
    rows, answer, notes = _read(game, [moves] if isinstance(moves, str) else list(moves), secret)
    seconds = time_limit and time_limit / (SEARCHES * (len(rows) + 1))
    limits = Limits(seconds, threads, room // 3)  # the evaluator may take the rest
    chances = weights(game, prior, past)
    common = common and not familiar_guesses(game).all()
    evaluator = Evaluator(
        game,
        prior="uniform" if chances is None else chances,
        common=common,
        time_limit=seconds,
        threads=threads,
        memory=memory,
    )
    positions = [Position.of(game, rows[:turn], chances).widen() for turn in range(len(rows) + 1)]
    last = positions[-1]
    if answer is None and not len(last):
        raise NoCandidatesError(no_fit(last, find_slips(last)))
    if answer is None and len(last) == 1:
        [answer] = last.words
        notes.append(f"assuming that the answer is {answer}, the only candidate left")
    referee = Referee(evaluator, limits, common)
    rulings = [_ruling(referee, *move, answer) for move in zip(positions, rows, strict=False)]
    values = [ruling.grade.expected for ruling in rulings]
    values.append(0.0 if rows[-1].won else evaluator.value(rows) if len(last) else 1.0)
    likely = likely_words(game, chances, prior, past)
    turns = tuple(
        _turn(positions[turn : turn + 2], rulings[turn], values[turn + 1], likely, common)
        for turn in range(len(rows))
    )
    outcome = _outcome(game, rows)
    notes += _notes(game, rows, answer, [ruling.grade for ruling in rulings])
    notes += ["graded against the best play with familiar words"] * common
    best_play = referee.best_play(positions[0], answer) if answer else ()
    grid = _share(game, outcome, turns)
    sampled = evaluator.grade((), rulings[0].grade.best).sampled
    return Review(outcome, values[0], answer, turns, grid, tuple(notes), best_play, sampled)


def _read(
    game: Game, moves: Sequence[RowLike], secret: str | None
) -> tuple[tuple[Row, ...], str | None, list[str]]:
    """The rows that were played, the answer if it is known, and notes on what was assumed.

    The answer is `secret` if that is given, or else the last bare word, or else what the last row
    won. Raises NoCandidatesError if that answer does not fit every row.
    """
    answer, notes = None if secret is None else game.word(secret, listed=False), []
    if (words := _bare_words(game, moves)) is None:
        rows = game.rows(moves, listed=False)
    else:
        if answer is None and words:
            answer = words[-1]
            notes.append(f"assuming that the answer is {answer}, the last word")
        rows = tuple(game.row(word, answer or word) for word in words)
    if not rows:
        raise OptionError("there is nothing to review; give the words or rows that were played")
    for turn, row in enumerate(rows):
        check_unfinished(rows[:turn], row.guess)
    if answer is None and rows[-1].won:
        answer, *others = _answers_won(game, rows)
        if others:
            notes.append(f"assuming that the answer is {answer}, not a reordering like {others[0]}")
    for turn, row in enumerate(rows, 1):
        if answer and not game.fits(answer, row):
            shown = game.row(row.guess, answer)
            raise NoCandidatesError(f"row {turn} is {row}, but the answer {answer} gives {shown}")
    return rows, answer, notes


def _answers_won(game: Game, rows: Sequence[Row]) -> list[str]:
    """The words that the last row may have won: its own guess first, then any reorderings."""
    guess = rows[-1].guess
    fitting = Position.of(game, rows).widen().words
    return sorted(fitting, key=lambda word: word != guess) or [guess]


def _bare_words(game: Game, moves: Sequence[RowLike]) -> list[str] | None:
    """The words, if the moves have no colours; None if they are rows.

    Text such as bbybb is refused as stray colours, unless the game has it as a word.
    """
    texts = [move for move in moves if isinstance(move, str) and ":" not in move]
    if len(texts) < len(moves):
        return None
    words = re.findall(r"[^\s,]+", " ".join(texts))
    for word in words:
        if is_colours(word, game.tiles) and not game.is_guess(game.spell(word)):
            raise ColoursError(
                f"{word!r} reads as colours; in a review, type a row as WORD:COLOURS"
            )
    return [game.word(word, listed=False) for word in words]


def _ruling(referee: Referee, position: Position, row: Row, answer: str | None) -> Ruling:
    if len(position) or answer is None:
        return referee.rule(position, row.guess)
    # No word of the game fits, so the answer is on no list. Playing it is the best guess.
    return Ruling(Grade(answer, 1.0, float(not row.won), exact=False, sampled=False))


def _turn(
    positions: Sequence[Position], ruling: Ruling, value_after: float, likely: Mask, common: bool
) -> Turn:
    before, after = positions
    row, grade = after.rows[-1], ruling.grade
    luck = grade.expected + grade.loss - 1 - value_after
    likelier = after.subset(after.candidates[likely[after.candidates]])
    few = next((each.words for each in (after, likelier) if len(each) <= WORDS_NAMED), [])
    return Turn(
        guess=row.guess,
        colours=row.colours,
        before=max(len(before), 1),
        after=max(len(after), 1),
        best=grade.best,
        loss=grade.loss,
        luck=luck if abs(luck) > TIED else 0.0,
        fault="; ".join(faults(before, row.guess, ruling)) or None,
        exact=grade.exact,
        safe=ruling.safe,
        skill=ruling.skill,
        words_left=() if row.won else tuple(few),
        comment=comment(before, after, ruling, luck, common),
        likely=len(likelier),
    )


def _outcome(game: Game, rows: Sequence[Row]) -> Outcome:
    if rows[-1].won and len(rows) <= game.max_guesses:
        return "won"
    return "lost" if len(rows) >= game.max_guesses else "unfinished"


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
        lines.append(
            f"{turn.colours.translate(squares)} loss {turn.loss:.2f} luck {turn.luck:+.2f}"
        )
    return "\n".join(lines)
