import gzip
import os
import random
from types import SimpleNamespace

import pytest

from guesstree.runtime.errors import FileError, OptionError, TooLargeError
from guesstree.runtime.files import (
    cache_folder,
    check_writable,
    decode,
    keep_in_cache,
    read_text,
    write_whole,
)

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and pipes")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding, end):
    assert decode(f"größe{end}cœurs{end}".encode(encoding), "f") == "größe\ncœurs\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text", ["2²+1=5\n2³+1=9", "2×3=6", "crane\ncafé", "ROSÀ", "jäääär\n", "åååå\nhuset", "£5;1"]
)
def test_short_texts_are_not_taken_for_others(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-8", "utf-16"])
def test_a_named_encoding_leaves_unicode_alone(encoding, caplog):
    assert decode("żółty\n".encode(encoding), "f", "iso-8859-2") == "żółty\n"
    assert not caplog.text


@pytest.mark.parametrize("encoding", ["rot13", "punycode", "klingon", "", 5])
def test_what_is_no_encoding(encoding):
    with pytest.raises(OptionError, match="unknown encoding"):
        decode(b"crane", "f", encoding)


def test_the_end_mark_of_dos_is_dropped():
    assert decode(b"crane\r\n\x1a", "f") == "crane\n"
    assert decode("\ufeffУРОК".encode("utf-16-be"), "f") == "УРОК"  # whose last byte is the same


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "f is empty"),
        (b"\xef\xbb\xbf \r\n", "f is empty"),
        (bytes(100), "not a text file"),
        (gzip.compress(b"crane", mtime=0), "not a text file"),
        (random.Random(1).randbytes(5000), "not a text file"),
        ("größe\n".encode() + "señor".encode("cp1252"), "line 1: .* partly in another encoding"),
        ("crane".encode("utf-16")[:-1], "line 1: a character is damaged"),
        ("слово\nкнига".encode("cp1251"), "save it as UTF-8"),
        ("word\nλόγος\nψάρια".encode("cp1253"), "cannot be told; .*give encoding"),
        ("дом\nкот".encode("cp1251"), "cannot be told"),
        ("가을\n나무".encode("euc-kr"), "cannot be told"),
    ],
    ids=range(11),
)
def test_what_is_not_text(data, message):
    with pytest.raises(FileError, match=message):
        decode(data, "f")


def test_what_cannot_be_read(tmp_path):
    for path in (tmp_path, tmp_path / "missing", "", "a\0b"):
        with pytest.raises(FileError, match="cannot read"):
            read_text(path)
    (tmp_path / "big").write_text("x" * 11)
    assert read_text(tmp_path / "big", 11) == "x" * 11
    with pytest.raises(TooLargeError, match="limit"):
        read_text(tmp_path / "big", 10)


@pytest.mark.parametrize("name", ["", "nowhere/out", "file/out", "new/", "x" * 300], ids=range(5))
def test_what_cannot_be_written(tmp_path, name):
    (tmp_path / "file").touch()
    for attempt in (check_writable, lambda path: write_whole(path, "text")):
        with pytest.raises(FileError, match="cannot write"):
            attempt(f"{tmp_path}/{name}")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_failed_write_leaves_what_was_there(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "out", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        write_whole(tmp_path / "out", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_a_read_only_file_is_kept(tmp_path):
    write_whole(tmp_path / "out", "old")
    (tmp_path / "out").chmod(0o444)
    if os.access(tmp_path / "out", os.W_OK):
        pytest.skip("this user may write any file")
    with pytest.raises(FileError, match="read-only"):
        write_whole(tmp_path / "out", "new")


@posix
def test_links_and_permissions_are_kept(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    write_whole(link, "größe\n")
    assert link.is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == ("größe\n".encode(), 0o600)


@posix
def test_a_pipe_is_written_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_whole(tmp_path / "pipe", "text")
        assert reader.read() == "text"


def test_a_cache_that_cannot_be_written_says_so_once(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("GUESSTREE_CACHE", str(tmp_path / "new" / "cache"))
    keep_in_cache(cache_folder() / "kept", b"data")
    assert (tmp_path / "new" / "cache" / "kept").read_bytes() == b"data" and not caplog.text
    monkeypatch.setenv("GUESSTREE_CACHE", str(cache_folder() / "kept"))  # a file, not a folder
    for name in "ab":
        keep_in_cache(cache_folder() / name, b"data")
    assert caplog.text.count("cannot write to the cache") == 1


def test_a_folder_that_denies_writing_is_tried_once(tmp_path, monkeypatch):
    """Windows denies it though `os.access` allows it, which makes `tempfile` try other names."""
    tried = []

    def denied(path, *_):
        tried.append(path)
        assert len(tried) == 1
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as patch, pytest.raises(FileError, match="Access is denied"):
        patch.setattr("tempfile._os", SimpleNamespace(**vars(os) | {"name": "nt", "open": denied}))
        patch.setattr(os, "open", denied)
        check_writable(tmp_path / "out")


@pytest.fixture
def open_elsewhere(monkeypatch):
    """Windows will not replace a file that another program has open."""

    def denied(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "replace", denied)


def test_a_strategy_that_cannot_replace_its_file_is_kept(cli, tmp_path, open_elsewhere):
    (tmp_path / "s.csv").write_text("old")
    run = cli("solve", "--game", "nerdle-micro", "--method", "greedy", "-o", tmp_path / "s.csv")
    [draft] = tmp_path.glob("s-draft-*.csv")
    assert run.status == 2 and f"saved as {draft}" in run.err
    assert (tmp_path / "s.csv").read_text() == "old"
    assert cli("verify", draft).status == 0


def test_the_cache_keeps_no_draft(tmp_path, open_elsewhere):
    keep_in_cache(tmp_path / "kept", b"data")
    assert not list(tmp_path.iterdir())
