"""The public `Assistant`: that of one board, unless it is given `boards`."""

from typing import Any

from guesstree.games.game import Game
from guesstree.games.priors import Past, Prior
from guesstree.play import assistant
from guesstree.play.boards.assistant import BoardsAssistant
from guesstree.play.boards.rules import refuse_for_boards
from guesstree.strategy.tree import Strategy


class _ChosenByBoards:
    """Apart from `Assistant`, so that its signature is still read from its `__init__`."""

    def __new__(cls, *arguments: Any, boards: int | None = None, **options: Any) -> Any:
        if boards is None:
            return super().__new__(cls)
        refuse_for_boards(by=options.pop("by", None), strategy=options.pop("strategy", None))
        return BoardsAssistant(*arguments, boards=boards, **options)


class Assistant(_ChosenByBoards, assistant.Assistant):
    __doc__ = f"""{assistant.Assistant.__doc__}
    With `boards`, from 2 to 16, this gives a `BoardsAssistant` instead.
    """

    def __init__(
        self,
        game: Game,
        *,
        boards: int | None = None,
        prior: Prior | None = None,
        past: Past | None = None,
        by: str | None = None,
        strategy: Strategy | None = None,
        common: bool = False,
        start: str | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        super().__init__(
            game,
            prior=prior,
            past=past,
            by=by,
            strategy=strategy,
            common=common,
            start=start,
            time_limit=time_limit,
            threads=threads,
            memory=memory,
        )
