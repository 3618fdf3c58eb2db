"""The lines of a certificate, packed as they come and kept within the checker's limits."""

import gzip
import io
import json
import threading
from typing import Any

from guesstree.check.certificate import LIMITS, MAX_BYTES, MAX_LINES, is_too_long
from guesstree.runtime.errors import TooLargeError

ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


class Lines:
    def __init__(self) -> None:
        self._packed, self._lock = io.BytesIO(), threading.Lock()
        packer = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6, mtime=0)
        self._file = io.BufferedWriter(packer, 1 << 20)
        self._count = self._bytes = 0

    def add(self, content: dict[str, Any]) -> int:
        """Returns the line's number."""
        line = ENCODER.encode(content).encode() + b"\n"
        with self._lock:
            self._count, self._bytes = self._count + 1, self._bytes + len(line)
            if self._count > MAX_LINES or self._bytes > MAX_BYTES or is_too_long(line):
                raise TooLargeError(f"the certificate would pass the checker's limits: {LIMITS}")
            self._file.write(line)
            return self._count

    def packed(self) -> bytes:
        self._file.close()
        return self._packed.getvalue()
