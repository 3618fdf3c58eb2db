"""What the commands that read or write a strategy share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Group, Parameter

from guesstree.cli import output
from guesstree.cli.options import GameOptions
from guesstree.runtime.errors import OptionError

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.strategy.tree import Strategy

After = Annotated[tuple[str, ...], Parameter(metavar="ROW", show_default=False)]
Start = Annotated[tuple[str, ...], Parameter(metavar="WORD", show_default=False)]
Plot = Annotated[str | None, Parameter(metavar="FILE")]
Flag = Annotated[bool, Parameter(show_default=False)]


@Parameter(name="*", group=Group("Game", sort_key=1), negative=())
@dataclass(frozen=True, kw_only=True)
class SavedGameOptions(GameOptions):
    """Game options that override a saved strategy's own game only where they are given."""

    @property
    def names_lists(self) -> bool:
        return (self.game, self.answers, self.guesses) != (None, None, None)

    def load_strategy(
        self, path: str, after: Sequence[str], *, own_words: bool = True
    ) -> "Strategy":
        """With `own_words`, a file whose game is not known is taken for a game of its own words."""
        from guesstree.runtime.files import read_text
        from guesstree.strategy.formats.files import holds_its_game, strategy_from_text

        text = read_text(path, encoding=self.encoding)
        if not holds_its_game(text, path):
            return self._read_lines(text, path, after, own_words)
        strategy = strategy_from_text(text, path, after=after)
        game = self._applied_to(strategy.game)
        if game.tiles != strategy.game.tiles:
            tiles = f"{strategy.game.tiles} tiles, but this game's have {game.tiles}"
            raise OptionError(f"the words of {path} have {tiles}")
        return replace(strategy, game=game)

    def _read_lines(
        self, text: str, path: str, after: Sequence[str], own_words: bool
    ) -> "Strategy":
        """The game is settled first, as the tree that the lines make depends on what wins."""
        from guesstree.rules.spelling import Spelling
        from guesstree.strategy.formats.files import read_lines
        from guesstree.strategy.formats.lines import build_strategy, recognise_game

        lines = read_lines(text, path)
        spelling = Spelling.of(self.language, self.fold_accents, self.digraphs)
        own = None if self.names_lists else recognise_game(lines, path, spelling)
        game = self._applied_to(own) if own else self.load()
        if not (own_words or self.names_lists or _has_named_guesses(game)):
            raise OptionError(f"{path} does not say which game it is for; give --game or --answers")
        return build_strategy(lines, game, game.rows(after, listed=False), path)

    def _applied_to(self, saved: "Game") -> "Game":
        from guesstree.games.presets import load

        kept: dict[str, Any] = {
            key: getattr(saved, key) for key in ("mode", "max_guesses", "commutative", "encoding")
        }
        if not self.names_lists and self.commonest is None:
            return saved.replace(**{key: self.given().get(key) for key in kept})
        kept |= saved._spelling._asdict()
        if self.game is None:
            kept |= {"answers": saved.answers, "guesses": saved.guesses}
        return load(**kept | self.given())


def _has_named_guesses(game: "Game") -> bool:
    from guesstree.games.presets import named_games

    return any(named.guesses == game.guesses for named in named_games(game.guesses[0]))


def refuse_to_overwrite(path: str, others: Mapping[str, str | None]) -> None:
    """Refuse an output that is also one of `others`, which maps their roles to their paths."""
    for role, other in others.items():
        if other is not None and _same_file(Path(path), Path(other)):
            raise OptionError(f"cannot write {path}: it is also {role}")


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return one.absolute() == other.absolute()


def show_game(game: "Game", after: Sequence[tuple[str, str]]) -> None:
    from guesstree.games.game import rules_text

    answers = output.counted(len(game.answers), "answer")
    guesses = output.counted(len(game.guesses), "guess")
    name = f"{game.name}: " if game.name else ""
    output.say(f"{name}{answers}, {guesses}, {rules_text(game)}")
    for guess, colours in after:
        output.say("After", output.tiles(guess, colours, purple=game.is_equations))


def show_figures(total: int, distribution: Mapping[int, int]) -> None:
    """The total, mean and depth, and a bar for each number of guesses."""
    answers, depth = sum(distribution.values()), max(distribution)
    counts = f"{output.counted(total, 'guess')} for {output.counted(answers, 'answer')}"
    output.say(f"Total {counts}: mean {total / answers:.4f}, depth {depth}.")
    output.say()
    output.bar_chart((str(used), distribution.get(used, 0)) for used in range(1, depth + 1))
    output.say()
