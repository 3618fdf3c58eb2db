"""From a file of one line for each answer to a tree, noting where the lines contradict it."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from guesstree.games.game import Game, with_stored_rule
from guesstree.games.presets import named_games
from guesstree.rules.colours import Row
from guesstree.rules.spelling import PLAIN, Spelling
from guesstree.runtime.errors import FileError, GuesstreeError, OptionError, option
from guesstree.runtime.notes import Note
from guesstree.strategy.tree import MAX_TURNS, Fault, FaultKind, Node, Strategy

logger = logging.getLogger(__name__)


class FileLine(NamedTuple):
    """The guesses against one answer, which is the last, and their colours if the file has any."""

    place: str  # such as "line 3"
    guesses: tuple[str, ...]
    colours: tuple[str, ...] = ()


def recognise_game(lines: Sequence[FileLine], name: str, spelling: Spelling = PLAIN) -> Game:
    """The named game nearest to the lines' answers; failing that, a game of their own words."""
    answers = {spelling(line.guesses[-1]) for line in lines}
    games = {}
    for game in named_games(min(answers)):
        named = option("game", game.name)
        games[named] = game
        games[f"{named} {option('answers', 'all')}"] = game.replace(answers=game.guesses)
    apart = {options: len(answers ^ set(game.answers)) for options, game in games.items()}
    if apart and min(apart.values()) < len(answers) / 2:
        options = min(apart, key=apart.__getitem__)
        text = f"{name} does not name its game; taking it for {options}"
        logger.warning(Note("game-recognised", {}, text))
        return games[options]
    try:
        guesses = {guess for line in lines for guess in line.guesses}
        return Game(answers, guesses, **spelling._asdict())
    except GuesstreeError as error:
        raise FileError(f"{name}: {error}") from error


def build_strategy(
    lines: Sequence[FileLine], game: Game, after: tuple[Row, ...], name: str
) -> Strategy:
    lines = _spelled(lines, game, name)
    if strangers := [line for line in lines if not game.is_answer(line.guesses[-1])]:
        place, word = strangers[0].place, strangers[0].guesses[-1]
        message = "%s: lines that end in no answer of this game: %d, such as %s (%s)"
        logger.warning(message, name, len(strangers), place, word)
    if game.is_equations:
        game = _with_rule_of(lines, game, name)
    if after:
        lines = _following(lines, game, after, name)
    builder = _Builder(game)
    root = builder.node(lines, len(after))
    strategy = Strategy(game, root, after, tuple(builder.faults))
    return replace(strategy, faults=strategy.faults + _without_lines(strategy, lines))


def _with_rule_of(lines: Sequence[FileLine], game: Game, name: str) -> Game:
    """Lines do not say how equations win, but they contradict each other under the wrong rule."""
    other = game.replace(commutative=not game.commutative)
    if (faults := _count_faults(lines, game)) and _count_faults(lines, other) < faults:
        rule = option("commutative", other.commutative)
        text = f"{name}: its lines show that it was made with {rule}"
        logger.warning(Note("wins-recognised", {"commutative": other.commutative}, text))
        return with_stored_rule(game, other.commutative)
    return game


def _count_faults(lines: Sequence[FileLine], game: Game) -> int:
    builder = _Builder(game)
    builder.node(lines, 0)
    return len(builder.faults)


def _spelled(lines: Sequence[FileLine], game: Game, name: str) -> list[FileLine]:
    spelling = cache(game.spell)
    spelled = [line._replace(guesses=tuple(map(spelling, line.guesses))) for line in lines]
    for line in spelled:
        if len(line.guesses) > MAX_TURNS:
            raise FileError(f"{name}, {line.place}: more than {MAX_TURNS} guesses")
        for guess in line.guesses:
            if len(guess) != game.tiles or not guess.isprintable():
                problem = f"{guess[:40]!r} is not a word of {game.tiles} tiles, as this game's are"
                raise FileError(f"{name}, {line.place}: {problem}")
    return spelled


def _following(
    lines: Sequence[FileLine], game: Game, after: tuple[Row, ...], name: str
) -> list[FileLine]:
    """The lines that go through the rows `after`, which a file may also leave out."""
    guesses, replies = zip(*after, strict=True)
    fitting = [line for line in lines if all(game.fits(line.guesses[-1], row) for row in after)]
    if through := [line for line in fitting if line.guesses[:-1][: len(after)] == guesses]:
        return through
    if len(fitting) < len(lines) or any(row.won for row in after):
        raise OptionError(f"{name} never reaches {' '.join(map(str, after))}")
    return [
        FileLine(line.place, guesses + line.guesses, line.colours and replies + line.colours)
        for line in lines
    ]


class _Builder:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.faults: list[Fault] = []

    def node(self, lines: Sequence[FileLine], played: int) -> Node:
        """The subtree of lines that agree on their first `played` rows."""
        # Where lines disagree, believe the most, so that a single slip gives a single fault.
        guess = self.commonest(lines, played)
        first = next(line for line in lines if line.guesses[played] == guess)
        groups = defaultdict(list)
        for line in lines:
            own, answer = line.guesses[played], line.guesses[-1]
            row = self.game.row(own, answer)
            if line.colours and line.colours[played] != row.colours:
                given = line.colours[played]
                self.blame(line, played, "wrong colours", f"has {given} for {row}")
            if own != guess and not (row.won and self.game.row(guess, answer).won):
                rival = f"{first.place} plays {guess}"
                self.blame(line, played, "two moves", f"plays {own} where {rival}")
            elif not row.won:
                groups[row.colours].append(line)
            elif len(line.guesses) > played + 1:
                self.blame(line, played + 1, "two moves", "plays on after the win")
        return Node(guess, {reply: self.node(group, played + 1) for reply, group in groups.items()})

    def commonest(self, lines: Sequence[FileLine], played: int) -> str:
        """A line that ends here shows its answer, which may be the guess reordered."""
        going_on = [line for line in lines if len(line.guesses) > played + 1]
        voters = going_on if self.game.commutative and going_on else lines
        return Counter(line.guesses[played] for line in voters).most_common(1)[0][0]

    def blame(self, line: FileLine, played: int, kind: FaultKind, message: str) -> None:
        fault = Fault(line.guesses[-1], played + 1, kind, f"{line.place} {message}")
        self.faults.append(fault)


def _without_lines(strategy: Strategy, lines: Sequence[FileLine]) -> tuple[Fault, ...]:
    """Answers that the tree wins on its way to others, though the file has no line for them."""
    won = (strategy.game.index.answers_won_by(node.guess) for node in strategy.root)
    unlisted = set().union(*won) - {line.guesses[-1] for line in lines}
    faults = []
    for answer in sorted(unlisted.intersection(strategy.game.candidates(strategy.after))):
        rows = (*strategy.after, *strategy.play(answer))
        if rows[-1].won:
            faults.append(Fault(answer, len(rows), "missing answer", "no line ends in it"))
    return tuple(faults)
