"""The other side of a game on several boards: it holds the secrets, and gives the colours."""

from guesstree.games.game import Game
from guesstree.games.priors import Past, Prior
from guesstree.play.boards.rules import BoardsRow, game_for
from guesstree.play.host import draw_secrets


class BoardsHost:
    """Draws a listed answer for each board, by any `prior`. Two boards may draw the same one."""

    def __init__(
        self,
        game: Game,
        *,
        boards: int,
        seed: int | None = None,
        prior: Prior | None = None,
        past: Past | None = None,
    ) -> None:
        self.game = game_for(game, boards)
        self.secrets = draw_secrets(game, boards, seed, prior, past)
        self.rows: tuple[BoardsRow, ...] = ()
        self._open = [True] * boards

    @property
    def solved(self) -> int:
        return self._open.count(False)

    @property
    def won(self) -> bool:
        return not any(self._open)

    @property
    def over(self) -> bool:
        return self.won or len(self.rows) >= self.game.max_guesses

    def reply(self, text: str) -> BoardsRow:
        """Play a guess. Like the real games, refuse what is not a word or a true equation."""
        guess = self.game.word(text, listed=not self.game.is_equations)
        rows = [
            self.game.row(guess, secret) if is_open else None
            for secret, is_open in zip(self.secrets, self._open, strict=True)
        ]
        self._open = [row is not None and not row.won for row in rows]
        self.rows += (BoardsRow(guess, tuple(row.colours if row else None for row in rows)),)
        return self.rows[-1]
