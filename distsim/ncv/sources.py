"""The sources of counts (text, xlsx and Parquet files, and tables in memory), and opening each of them."""

import io
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import batched, chain, islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pyarrow as pa

from distsim.core.errors import DistsimError
from distsim.core.relations import RELATIONS
from distsim.core.words import PADDING, normalize_word
from distsim.io.delimited import SAMPLE_LINE_COUNT
from distsim.io.encodings import get_codec
from distsim.io.paths import expand_paths
from distsim.io.probe import is_parquet, is_zip
from distsim.io.streams import (
    SIGNATURE_SIZE,
    STDIN,
    UTF8,
    BinaryStream,
    decode,
    get_display_name,
    open_binary,
)
from distsim.io.xlsx import iter_workbook_rows
from distsim.ncv.chunks import TableChunk, TextChunk, iter_text_chunks
from distsim.ncv.layout import Layout, detect_layout
lazy from distsim.ncv import columnar

BLOCK_SIZE = 1 << 20


@dataclass(frozen=True)
class CountSource:
    """`data` is a path or an Arrow table. The first `skip_lines` lines only determine the layout."""

    data: str | pa.Table
    name: str
    encoding: str = UTF8
    skip_lines: int = 0


class SourceFormat(NamedTuple):
    unit: Literal["line", "row"]  # What a message calls a record.
    layout: Layout | None = None  # Parquet and Arrow tables have none.
    prefix: bytes = b""  # The first bytes, which identify a binary format.


def resolve_sources(inputs: Iterable[Any], encoding: str = UTF8) -> list[CountSource]:
    """Return the files that the paths in `inputs` stand for, and then its tables, each once."""
    get_codec(encoding)
    paths, tables = [], {}
    for data in inputs:
        if isinstance(data, str | os.PathLike):
            paths.append(data)
        elif hasattr(data, "__arrow_c_stream__"):
            tables[id(data)] = data
        else:
            raise DistsimError(
                f"A source must be a path or a pandas, Polars or Arrow table, not {type(data).__name__}."
            )
    sources = [CountSource(file, get_display_name(file), encoding) for file in expand_paths(paths)]
    for number, table in enumerate(tables.values(), 1):
        with columnar.convert_arrow_errors(name := f"table {number}", "a table of counts"):
            sources.append(CountSource(pa.table(table), name))
    return sources


def spool_source(source: CountSource, temporary_path: Path) -> CountSource:
    """Return a source that can be read repeatedly: `source`, or for a pipe, its copy in `temporary_path`."""
    if not isinstance(source.data, str) or (source.data != STDIN and os.path.isfile(source.data)):
        return source
    with open_binary(source.data) as stream, temporary_path.open("wb") as file:
        if is_parquet(stream.peek()) or is_zip(stream.peek()):
            shutil.copyfileobj(stream, file)
        else:
            file.writelines(
                chunk.text for chunk in iter_text_chunks(_iter_blocks(source, stream), source.name)
            )
    return replace(source, data=str(temporary_path), encoding=UTF8)


def iter_content(source: CountSource) -> Iterator[bytes]:
    """Yield whole lines of UTF-8, one per line or row, whatever the compression, encoding and line ends."""
    with _open_chunks(source) as (_, chunks):
        for chunk in chunks:
            yield from [chunk.text] if isinstance(chunk, TextChunk) else columnar.format_rows(chunk)


@contextmanager
def open_source(source: CountSource) -> Iterator[tuple[SourceFormat, Iterator[TextChunk | TableChunk]]]:
    """Yield the format of `source`, and its non-empty chunks after the preamble and `skip_lines`."""
    with _open_chunks(source) as (prefix, chunks):
        first_chunk = next(chunks, TextChunk(1, 0, b""))
        source_format, first_line = SourceFormat("row"), source.skip_lines + 1
        if isinstance(first_chunk, TextChunk):
            sample = b"".join(islice(io.BytesIO(first_chunk.text), SAMPLE_LINE_COUNT)).decode(
                errors="replace"
            )
            layout = detect_layout(sample.split("\n")[:-1], source.name)
            source_format = SourceFormat("row" if is_zip(prefix) else "line", layout, prefix)
            first_line = max(first_line, layout.preamble_line_count + 1)
        remaining_chunks = (chunk.skip_to_line(first_line) for chunk in chain([first_chunk], chunks))
        yield source_format, (chunk for chunk in remaining_chunks if chunk.line_count)


@contextmanager
def _open_chunks(source: CountSource) -> Iterator[tuple[bytes, Iterator[TextChunk | TableChunk]]]:
    """Yield the first bytes of `source`, and all its chunks."""
    if not isinstance(source.data, str):
        yield b"", columnar.iter_table_chunks(source.data, source.name)
        return
    with open_binary(source.data) as stream:
        if is_parquet(prefix := stream.peek()[:SIGNATURE_SIZE]):
            yield prefix, columnar.iter_parquet_chunks(stream, source.name)
        else:
            yield prefix, iter_text_chunks(_iter_blocks(source, stream), source.name)


def _iter_blocks(source: CountSource, stream: BinaryStream) -> Iterator[bytes]:
    """Yield the text of a file or a workbook as UTF-8."""
    if is_zip(stream.peek()):
        for lines in batched(_iter_workbook_lines(stream, source.name), SAMPLE_LINE_COUNT, strict=False):
            yield "".join(lines).encode()
    elif get_codec(source.encoding) == get_codec(UTF8):
        # Decoding is left to the validator, which sees each distinct field once.
        yield from iter(partial(stream.read, BLOCK_SIZE), b"")
    else:
        with decode(stream, source.name, source.encoding) as text:
            yield from map(str.encode, iter(partial(text.read, BLOCK_SIZE // 3), ""))


def _iter_workbook_lines(stream: BinaryStream, name: str) -> Iterator[str]:
    """Yield each row as a tab-separated line, after an empty line for each row that the sheet omits."""
    # A tab or line break inside a cell becomes another control character, which makes a word invalid.
    replacements = str.maketrans(dict.fromkeys("\t\n\r", "\x1f"))
    previous_row = 0
    rows = iter_workbook_rows(
        stream, name, lambda cells: any(normalize_word(cell) in RELATIONS for cell in cells)
    )
    for row_number, cells in rows:
        line = "\t".join(cell.strip(PADDING).translate(replacements) for cell in cells)
        yield "\n" * (row_number - previous_row - 1) + line + "\n"
        previous_row = row_number
