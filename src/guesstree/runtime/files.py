"""Reading text as people save it, writing files whole or not at all, and the user's folders."""

import errno
import logging
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path, user_data_path

from guesstree.runtime.errors import FileError, OptionError, TooLargeError, option
from guesstree.runtime.notes import Note

log = logging.getLogger(__name__)

PathLike = str | os.PathLike[str]

MAX_BYTES = 256 * 2**20
LOCK_SECONDS = 30

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = "cp1252"
CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_PLAIN = re.compile(rb"[\t\n\r -~]*")


def read_bytes(path: PathLike, max_bytes: int = MAX_BYTES) -> bytes:
    with _explained("read", path), Path(path).open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        data = b"" if size > max_bytes else file.read(max_bytes + 1)  # a pipe has no size
    if max(size, len(data)) > max_bytes:
        raise TooLargeError(f"{path} is larger than the limit of {max_bytes / 2**20:g} MB")
    return data


def read_text(path: PathLike, max_bytes: int = MAX_BYTES, encoding: str | None = None) -> str:
    return decode(read_bytes(path, max_bytes), str(path), encoding)


def encoding_of(data: bytes, legacy: str | None = None) -> str:
    """Unicode's, or else `legacy` or Windows-1252."""
    if _PLAIN.fullmatch(data):  # as the settings are, so that a hint does not load chardet
        return "ascii"
    import chardet  # charset-normalizer takes some UTF-8 lists for Windows-1252

    among = [*UNICODE, legacy := legacy or WESTERN]
    options: dict[str, Any] = {"include_encodings": among, "no_match_encoding": legacy}
    found = chardet.detect(data.rstrip(b"\x1a"), max_bytes=MAX_BYTES, compat_names=False, **options)
    return found["encoding"] or legacy


def as_text(data: bytes, encoding: str | None = None, errors: str = "replace") -> str:
    """With plain line ends, and without byte order marks or the Ctrl-Z that ends a file of DOS."""
    text = data.decode(encoding or encoding_of(data), errors)
    return re.sub("\r\r?\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a")


def decode(data: bytes, source: str, encoding: str | None = None) -> str:
    """A user's text, unless it is empty or garbled. `encoding` is for what is not Unicode."""
    check_encoding(encoding)
    text = as_text(data, found := encoding_of(data, encoding))
    if CONTROL.search(text):
        raise FileError(f"{source} is not a text file; save it as plain text or CSV")
    if not text.strip():
        raise FileError(f"{source} is empty")
    assumed = found == WESTERN and not encoding  # Greek or Cyrillic then has hardly a plain letter
    if assumed and len(re.findall("[À-ÖØ-öø-ÿ]", text)) > 2 * len(re.findall("[A-Za-z]", text)):
        raise FileError(_not_utf8(f"{source} is in an encoding that cannot be told;"))
    if damage := re.search("\ufffd|Ã[¡-¿]" if assumed else "\ufffd", text):  # as in "seÃ±or"
        line = text.count("\n", 0, damage.start()) + 1
        cause = "a character is damaged, or the file is wholly or partly in another encoding"
        raise FileError(_not_utf8(f"{source}, line {line}: {cause};"))
    if assumed:
        log.warning(_not_utf8(f"{source} is not UTF-8: read as Windows-1252; if that is wrong,"))
    return text


def _not_utf8(cause: str) -> Note:
    text = f"{cause} save it as UTF-8, or give {option('encoding')}"
    return Note("not-utf-8", {"cause": cause}, text)


def stream_lines(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """Of a file of any size, or of standard input for `-`. A damaged line spoils no other."""
    source = sys.stdin.fileno() if path == "-" else path
    with _explained("read", path), open(source, "rb", closefd=path != "-") as file:
        wide = encoding_of(file.peek()).startswith(("utf-16", "utf-32"))  # no byte ends its lines
        while data := (file.read if wide else file.readline)(MAX_BYTES):
            if len(data) == MAX_BYTES:
                raise TooLargeError(f"{path} must be UTF-8, in lines of under {MAX_BYTES >> 20} MB")
            yield from as_text(data, encoding_of(data, encoding)).removesuffix("\n").split("\n")


def check_encoding(name: str | None) -> None:
    if name is not None:
        import chardet

        try:
            chardet.detect(b"", include_encodings=[name], empty_input_encoding=name)
        except (ValueError, TypeError) as error:
            raise OptionError(f"unknown encoding {name!r}; give one such as cp1251") from error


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
            _replace(target, data, keep_draft)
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
    return target.with_name(f"{target.stem[:40]}-draft-{os.urandom(4).hex()}{target.suffix[:10]}")


def _replace(target: Path, data: bytes, keep_draft: bool) -> None:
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
