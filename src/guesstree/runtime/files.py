"""Reading text as people save it, writing files whole or not at all, and the user's folders."""

import codecs
import errno
import hashlib
import logging
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

from guesstree.runtime.errors import FileError, TooLargeError

log = logging.getLogger(__name__)

PathLike = str | os.PathLike[str]

MAX_BYTES = 256 * 2**20
LOCK_SECONDS = 30

_BYTE_ORDER_MARKS = {  # UTF-32's first: one of them begins with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


def read_text(path: PathLike, max_bytes: int = MAX_BYTES) -> str:
    """A file's text, as `decode` gives it."""
    with _explained("read", path), Path(path).open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        data = b"" if size > max_bytes else file.read(max_bytes + 1)  # a pipe has no size
    if max(size, len(data)) > max_bytes:
        raise TooLargeError(f"{path} is larger than the limit of {max_bytes / 2**20:g} MB")
    return decode(data, str(path))


def decode(data: bytes, source: str) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends; never empty."""
    encoding = _encoding(data)
    text = data.decode(encoding, "replace").rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    if _CONTROL.search(text):
        raise FileError(f"{source} is not a text file; save it as plain text or CSV")
    text = text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\r\n", "\n")
    text = text.replace("\r", "\n")
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise FileError(f"{source}, line {line}: a character is damaged; save the file as UTF-8")
    if encoding == "cp1252":
        # Western words are mostly plain letters; Greek or Cyrillic read this way have none.
        if len(re.findall("[À-ÿ]", text)) > 2 * len(re.findall("[A-Za-z]", text)):
            raise FileError(f"{source} is in an encoding that cannot be told; save it as UTF-8")
        log.warning("%s is not UTF-8: read as Windows-1252", source)
    if not text.strip():
        raise FileError(f"{source} is empty")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 without its mark shows by the zero bytes, which fall on one side of each pair.
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(data[:4096]) // 32):
        return "utf-16-be" if even > odd else "utf-16-le"
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return "cp1252" if damaged > sound and "\ufffd".encode() not in data else "utf-8"


def check_writable(path: PathLike) -> None:
    """Fail now, before any long work, if `write_whole` could not write there."""
    with _explained("write", path):
        if target := _replaceable(path):
            probe = _draft_of(target)  # where Windows denies writing, tempfile retries for hours
            probe.touch(exist_ok=False)
            probe.unlink()


def write_whole(path: PathLike, content: str | bytes, *, keep_draft: bool = True) -> None:
    """Replace the file in one step, so that a failure leaves what was there.

    A link keeps pointing at the file, and the file keeps its permissions. If it cannot be replaced,
    as when a spreadsheet has it open on Windows, the error names the finished draft.
    """
    with _explained("write", path):
        data = content.encode() if isinstance(content, str) else content
        if target := _replaceable(path):
            _replace(target, _written_draft(target, data), keep_draft)
        else:
            Path(path).write_bytes(data)


def _replaceable(path: PathLike) -> Path | None:
    """The file that `path` leads to; None for a pipe or device, which must be written in place."""
    given = Path(path)
    if given.is_dir() or str(path).endswith(("/", os.sep)):
        raise OSError(errno.EISDIR, "it is a folder")
    with suppress(FileNotFoundError):
        given.stat()
        if not os.access(given, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
        if not given.is_file():
            return None
    target = given.resolve()
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, f"there is no folder {target.parent}")
    return target


def _draft_of(target: Path) -> Path:
    """A new name beside it, with the same extension."""
    return target.with_name(f"{target.stem[:40]}-draft-{uuid.uuid4().hex[:8]}{target.suffix[:10]}")


def _written_draft(target: Path, data: bytes) -> Path:
    draft = _draft_of(target)
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # a new file has no mode to keep, and some disks keep none
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return draft


def _replace(target: Path, draft: Path, keep_draft: bool) -> None:
    try:
        draft.replace(target)
    except OSError as error:
        if not keep_draft:
            draft.unlink()
            raise
        reason = f"{error.strerror} (is it open in another program?); saved as {draft} instead"
        raise OSError(error.errno, reason) from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from changing the file meanwhile. Its folder is made if need be."""
    from filelock import FileLock

    with _explained("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        held = FileLock(f"{path}.lock", timeout=LOCK_SECONDS).acquire()
    with held:
        yield


@contextmanager
def _explained(verb: str, path: PathLike) -> Iterator[None]:
    if not str(path):
        raise FileError(f"cannot {verb} a file with an empty name")
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(f"cannot {verb} {path}: {reason}") from error


def data_folder() -> Path:
    return Path(os.environ.get("GUESSTREE_DATA") or user_data_path("guesstree")).expanduser()


def cache_folder() -> Path:
    return Path(os.environ.get("GUESSTREE_CACHE") or user_cache_path("guesstree")).expanduser()


def keep_in_cache(path: Path, data: bytes) -> None:
    """A cache that is full or read-only only costs making the data again."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data, keep_draft=False)
    except (OSError, FileError):
        _report_unwritable(cache_folder())


@cache
def _report_unwritable(folder: Path) -> None:
    log.warning(
        f"note: cannot write to the cache {folder}, so the next run must do this work again; "
        "GUESSTREE_CACHE names another folder"
    )


@cache
def source_digest(package: Path) -> str:
    """A hash of all the Python files in a folder, however deep."""
    paths = sorted(package.rglob("*.py"), key=Path.as_posix)
    return hashlib.sha256("\0".join(path.read_text("utf-8") for path in paths).encode()).hexdigest()
