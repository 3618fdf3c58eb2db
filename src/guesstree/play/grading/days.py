"""Which day a played game was on, and so which answers were past ones."""

from collections.abc import Sequence
from functools import lru_cache

from guesstree.games.game import Game
from guesstree.games.history.days import ONE_DAY, Day, History, cutoff, today
from guesstree.games.priors import Past, Prior, dated_if_possible
from guesstree.play.analyst import Analyst
from guesstree.play.grading.judge import Judge
from guesstree.play.grading.transcript import Secrets, Transcript, Typed, transcribe
from guesstree.play.notes import history_note, note
from guesstree.runtime.limits import Limits

RECENT = 365 * ONE_DAY  # no answer has come back so soon, so a game with it was that day's
DAYS_KEPT = 64


class Judges:
    """One judge for each day of a history. With any other `past`, all games have the same."""

    def __init__(
        self, game: Game, prior: Prior | None, past: Past | None, common: bool, limits: Limits
    ) -> None:
        past = dated_if_possible(game, past)
        self.history = past if isinstance(past, History) else None
        self._game, self._prior, self._common, self._limits = game, prior, common, limits
        self.usual = self._judge(past)
        self._of_day = lru_cache(DAYS_KEPT)(self._judge)

    def assign(
        self,
        turns: Sequence[Typed],
        secret: Secrets | None,
        date: Day | str | None,
        retry: bool = False,
    ) -> tuple[Judge, Transcript]:
        """A `date` in the history gives the answer. With no date, a recent answer gives one."""
        history, alone = self.history, self._game.boards == 1
        if history is None:
            return self.usual, transcribe(self._game, turns, secret, retry)
        day, notes = None if date is None else cutoff(date), []
        if alone and day and secret is None and (secret := history.answers.get(day)):
            notes.append(note("answer-of-day", day=day, answer=secret))
        played = transcribe(self._game, turns, secret, retry)
        answer = played.answers[0] if alone else None
        used = history.last_day_of(answer) if day is None and history.date == today() else None
        if used and today() - used <= RECENT:
            day = used
            notes.append(note("day-of-answer", day=day))
        elif used:
            notes.append(note("repeat", day=used))
        known = history.before(day) if day else history
        notes += [history_note(known)] if known else []
        judge = self.usual if len(known) == len(history) else self._of_day(known)
        return judge, played._replace(notes=(*notes, *played.notes))

    def _judge(self, past: Past | None) -> Judge:
        analyst = Analyst(self._game, self._prior, past, self._common, self._limits, grading=True)
        return Judge(analyst, past if isinstance(past, History) else None)
