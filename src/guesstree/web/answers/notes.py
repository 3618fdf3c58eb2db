"""Catching the library's notes, so that the page can show them."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from guesstree.runtime.notes import Note


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.notes: list[Note] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:  # other threads serve other clients
            plain = Note("plain", {}, record.getMessage())  # its text suits any reader
            self.notes.append(record.msg if isinstance(record.msg, Note) else plain)


@contextmanager
def collected_notes() -> Iterator[list[Note]]:
    """The notes that this thread logs inside the block."""
    logger, collector = logging.getLogger("guesstree"), _Collector()
    logger.addHandler(collector)
    try:
        yield collector.notes
    finally:
        logger.removeHandler(collector)
