"""A journal's SQLite file: one process at a time, and whole transactions or none."""

import json
import logging
import sqlite3
import time
import zlib
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from guesstree.runtime.errors import FileError
from guesstree.runtime.files import PathLike, check_writable

log = logging.getLogger(__name__)

APPLICATION_ID, VERSION = int.from_bytes(b"gtrj"), 1
LOCK_SECONDS = 0.5  # of two processes that start together, one must get through
RETRY_SECONDS = 10.0  # after a failed write

NEW_FILE = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
    "CREATE TABLE search (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE parts (
        id INTEGER PRIMARY KEY, run INTEGER NOT NULL, place INTEGER NOT NULL, stage TEXT NOT NULL,
        part TEXT NOT NULL, below INTEGER, outcome TEXT NOT NULL, seconds REAL NOT NULL,
        checksum INTEGER NOT NULL)""",
)


class Entry(NamedTuple):
    """A finished part. It had this `place` in a `run` of parts that may be searched together."""

    id: int
    run: int
    place: int
    stage: str
    part: str
    below: int | None
    outcome: str
    seconds: float

    @property
    def checksum(self) -> int:
        """SQLite would not notice a changed digit, and a proof would rest on it."""
        return zlib.crc32(f"{self.part}\n{json.dumps(self.below)}\n{self.outcome}".encode())


def recorded_search(path: PathLike) -> dict[str, str]:
    """How a journal describes its search. Empty if it cannot be read: `JournalFile` says why."""
    try:
        if not Path(path).is_file():
            return {}
        with closing(sqlite3.connect(Path(path).resolve(), timeout=LOCK_SECONDS)) as database:
            return dict(database.execute("SELECT name, value FROM search"))
    except (sqlite3.Error, OSError):
        return {}


class JournalFile:
    """Opens or creates the journal of the `search` so described, and locks it until closed."""

    def __init__(self, path: PathLike, search: Mapping[str, str]) -> None:
        check_writable(path)
        if Path(path).exists() and not Path(path).is_file():
            raise FileError(f"{path} cannot hold a journal: it is a device or a pipe")
        self.path = path
        self._unwritten: list[Entry] = []
        self._retry_at: float | None = None
        try:
            self._database = sqlite3.connect(Path(path).resolve(), timeout=LOCK_SECONDS)
        except sqlite3.Error as error:
            raise self._refusal(error) from error
        try:
            self._lock_and_check(search)
            self.entries = self._read()
        except (sqlite3.Error, FileError) as error:
            self._database.close()
            raise self._refusal(error) from error

    def add(self, entry: Entry) -> None:
        self._unwritten.append(entry)

    def write(self) -> None:
        """Commit what was added. On a full disk, keep it for later and let the search go on."""
        if self._unwritten and time.monotonic() >= (self._retry_at or 0):
            if (error := self._commit()) and self._retry_at is None:
                log.warning("cannot write %s: %s; searching on, and will retry", self.path, error)
            self._retry_at = time.monotonic() + RETRY_SECONDS if error else None

    def close(self) -> None:
        if self._unwritten and (error := self._commit()):
            log.warning("cannot write %s: %s; it lacks the latest parts", self.path, error)
        self._database.close()

    def _commit(self) -> sqlite3.Error | None:
        rows = ((*entry, entry.checksum) for entry in self._unwritten)
        try:
            with self._database as database:  # OR IGNORE: Ctrl-C may come just after a commit
                database.executemany("INSERT OR IGNORE INTO parts VALUES (?,?,?,?,?,?,?,?,?)", rows)
        except sqlite3.Error as error:
            return error
        self._unwritten.clear()
        return None

    def _lock_and_check(self, search: Mapping[str, str]) -> None:
        with self._database as database:
            database.execute("PRAGMA fullfsync = ON")  # macOS's fsync stops at the disk's cache
            database.execute("BEGIN EXCLUSIVE")
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            if Path(self.path).stat().st_size:
                self._check(search)
            else:
                for statement in NEW_FILE:
                    database.execute(statement)
                database.executemany("INSERT INTO search VALUES (?, ?)", search.items())

    def _check(self, search: Mapping[str, str]) -> None:
        [(application,)] = self._database.execute("PRAGMA application_id")
        [(version,)] = self._database.execute("PRAGMA user_version")
        if application != APPLICATION_ID:
            raise FileError("it is not a journal")
        if version > VERSION:
            newer = f"version {version} of the format, and this guesstree reads up to {VERSION}"
            raise FileError(f"it is in {newer}; install a newer guesstree")
        recorded = dict(self._database.execute("SELECT name, value FROM search"))
        for name in {**search, **recorded}:
            then, now = recorded.get(name, "(none)"), search.get(name, "(none)")
            if then != now:
                raise FileError(f"it records a search with {name} {then}, not {now}")

    def _read(self) -> list[Entry]:
        entries = []
        for *fields, checksum in self._database.execute("SELECT * FROM parts ORDER BY id"):
            entries.append(entry := Entry(*fields))
            if entry.checksum != checksum:
                raise FileError(f"it is damaged at part {entry.id}")
        return entries

    def _refusal(self, error: Exception) -> FileError:
        reasons: dict[object, str] = {
            sqlite3.SQLITE_BUSY: "it is in use by another search",
            sqlite3.SQLITE_NOTADB: "it is not a journal",
            sqlite3.SQLITE_CORRUPT: "it is damaged",
        }
        reason = reasons.get(getattr(error, "sqlite_errorcode", None), error)
        return FileError(f"cannot use {self.path} as the journal: {reason}")
