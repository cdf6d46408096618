"""Chunks of a source: whole lines of text, and columns of unvalidated fields."""

import codecs
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from distsim.core.errors import DistsimError
from distsim.io.streams import MAX_LINE_LENGTH
from distsim.ncv.arrays import Vector
from distsim.ncv.fields import TEXT_ADVICE


class TextChunk(NamedTuple):
    """Whole lines of UTF-8, each with a line feed at its end."""

    first_line: int
    line_count: int
    text: bytes

    def skip_to_line(self, line_number: int) -> Self:
        if (skipped_count := min(line_number - self.first_line, self.line_count)) <= 0:
            return self
        text = self.text.split(b"\n", skipped_count)[-1]
        return type(self)(self.first_line + skipped_count, self.line_count - skipped_count, text)


class Column(NamedTuple):
    """The binary fields of each row: `values`, or with dictionary encoding, `values[indices]`."""

    values: pa.Array
    indices: Vector | None = None

    @property
    def size(self) -> int:
        return int(self.values.get_total_buffer_size()) + (0 if self.indices is None else self.indices.nbytes)

    def get_field(self, row_index: int) -> bytes:
        return bytes(self.values[row_index if self.indices is None else int(self.indices[row_index])].as_py())


class TableChunk(NamedTuple):
    """Rows of a Parquet file or an Arrow table. Each column is dictionary-encoded."""

    first_line: int
    line_count: int
    columns: Mapping[str, Column]

    def skip_to_line(self, line_number: int) -> Self:
        skipped_count = min(max(line_number - self.first_line, 0), self.line_count)
        columns = {
            name: Column(values, indices if indices is None else indices[skipped_count:])
            for name, (values, indices) in self.columns.items()
        }
        return type(self)(self.first_line + skipped_count, self.line_count - skipped_count, columns)

    def get_line(self, row_index: int) -> bytes:
        return b"\t".join(column.get_field(row_index) for column in self.columns.values())


@dataclass(frozen=True)
class ParsedChunk:
    """One row per line. The column "repeat", if there is one, multiplies the count."""

    columns: Mapping[str, Column]
    get_line: Callable[[int], bytes]
    errors: Mapping[int, str] = frozendict()  # The reason why a row is malformed, by its index.
    text_size: int = 0  # The bytes that `get_line` retains.

    @property
    def size(self) -> int:
        return self.text_size + sum(column.size for column in self.columns.values())


def iter_text_chunks(blocks: Iterable[bytes], name: str) -> Iterator[TextChunk]:
    """Regroup UTF-8 `blocks` into whole lines, without a BOM and with LF line ends. Refuse a long line."""
    line_number, remainder = 1, b""
    for index, block in enumerate(blocks):
        block = block if index else block.removeprefix(codecs.BOM_UTF8)
        # A carriage return at the very end may be the first half of a CRLF.
        end = block.rfind(b"\n") + 1
        end = block.rfind(b"\r", end, -1) + 1 or end
        if end:
            yield (
                chunk := _create_text_chunk(line_number, b"".join((remainder, memoryview(block)[:end])), name)
            )
            line_number, remainder = line_number + chunk.line_count, b""
        remainder += block[end:]
        if len(remainder) > MAX_LINE_LENGTH + len("\r"):
            break
    if remainder:
        yield _create_text_chunk(line_number, remainder + b"\n", name)


def _create_text_chunk(first_line: int, text: bytes, name: str) -> TextChunk:
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    start = 0
    while start + MAX_LINE_LENGTH < len(text):
        if not (next_start := text.rfind(b"\n", start, start + MAX_LINE_LENGTH + 1) + 1):
            raise DistsimError(
                f"{name}, line {first_line + text.count(b'\n', 0, start)}: longer than the limit of "
                f"{MAX_LINE_LENGTH:,} bytes.\n  {text[start : start + 60].decode(errors='replace')}…\n"
                f"Check that it is a count file. {TEXT_ADVICE}"
            )
        start = next_start
    # NumPy counts several times faster than bytes.count.
    return TextChunk(first_line, int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n"))), text)
