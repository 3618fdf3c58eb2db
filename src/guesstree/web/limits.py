"""What a request may ask for, and how much a reply holds."""

from dataclasses import dataclass

from guesstree.games.game import MAX_BOARDS


@dataclass(frozen=True)
class RequestLimits:
    request_bytes: int = 16 * 2**10
    upload_bytes: int = 8 * 2**20
    upload_answers: int = 50_000
    rows: int = 12
    seconds: int = 600  # of a solve; hints and reviews have a fixed budget of work
    waiting: int = 64  # requests in one queue
    kept: int = 8  # strategies, and finished solves
    boards: int = MAX_BOARDS
    board_rows: int = 32  # rows of a game on several boards


LIMITS = RequestLimits()
SHARED_SECONDS = 10  # of a solve on a shared server, unless its owner allows long ones
CANDIDATES_SENT, EXAMPLES_SENT, SUGGESTIONS_SENT = 200, 4, 6
