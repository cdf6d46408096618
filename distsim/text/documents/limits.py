"""The size and depth limits of documents."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from distsim.core.errors import DistsimError
from distsim.io.streams import BinaryStream

MAX_RECORD_LENGTH = 4_000_000  # characters of a table row, a JSON Lines record or an Aozora line
MAX_RECORD_DEPTH = 100
MAX_PARSED_BYTES = 128 * 2**20  # an HTML, Markdown or JSON document, which is parsed in memory
MAX_ARCHIVE_DEPTH = 3
MAX_PDF_PAGES = 20_000
MAX_EXPANSION_RATIO = 200
MIN_EXPANSION_LIMIT = 256 * 2**20

_SPOOL_MEMORY_BYTES = 16 * 2**20


def read_bounded(stream: IO[bytes], source: str) -> bytes:
    """Return the content of a document that is parsed in memory."""
    data = stream.read(MAX_PARSED_BYTES + 1)
    if len(data) > MAX_PARSED_BYTES:
        raise DistsimError(
            f"{source} exceeds the limit of {MAX_PARSED_BYTES // 2**20} MiB for an HTML, Markdown or JSON "
            "document. Split it or, if it has one JSON record per line, pass --input-format jsonl."
        )
    return data


class ExpansionBudget:
    """Bounds the total size of the data that is unpacked from the input file `source`, at any depth."""

    def __init__(self, source: str, file_size: int) -> None:
        self._source = source
        self._limit = self._remaining = max(MIN_EXPANSION_LIMIT, MAX_EXPANSION_RATIO * file_size)

    def check_size(self, size: int) -> None:
        """Raise DistsimError if `size` more bytes would exceed the limit."""
        if size > self._remaining:
            raise DistsimError(
                f"{self._source} expands to more than {self._limit // 2**20:,} MiB. The limit is "
                f"{MIN_EXPANSION_LIMIT // 2**20} MiB or {MAX_EXPANSION_RATIO} times the size of the file on "
                "disk, whichever is greater. Unpack it to files, and pass those."
            )

    def consume_bytes(self, size: int) -> None:
        self.check_size(size)
        self._remaining -= size

    @contextmanager
    def make_seekable(self, stream: BinaryStream) -> Iterator[BinaryStream]:
        """Yield `stream` if it is seekable, or else a temporary copy of it."""
        if stream.seekable():
            yield stream
        else:
            with self.spool_stream(stream) as copy:
                yield copy

    @contextmanager
    def spool_stream(self, stream: IO[bytes]) -> Iterator[BinaryStream]:
        """Yield a temporary copy of `stream`, whose size is charged to the budget."""
        with SpooledTemporaryFile(_SPOOL_MEMORY_BYTES) as spool:
            while chunk := stream.read(2**20):
                self.consume_bytes(len(chunk))
                spool.write(chunk)
            spool.seek(0)
            yield io.BufferedReader(cast(Any, spool))
