"""Reading input files as documents: unpacking containers, and calling the reader of each format."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain

from distsim.core.errors import DistsimError, format_count, format_sample, log_notice, require_extra
from distsim.core.progress import Advance
from distsim.io.delimited import CSV_DIALECTS, Row, iter_delimited_rows
from distsim.io.streams import SIGNATURE_SIZE, STDIN, BinaryStream, decode, get_display_name, open_binary
from distsim.text.documents import aozora, formats, records
from distsim.text.documents.blocks import (
    BLOCK_SIZE,
    CONLLU_BOUNDARIES,
    TEXT_BOUNDARIES,
    group_segments,
    split_text,
)
from distsim.text.documents.limits import MAX_ARCHIVE_DEPTH, MAX_RECORD_LENGTH, ExpansionBudget, read_bounded
from distsim.text.documents.model import Block, Document, InputFormat, ReaderOptions, Segment
lazy from distsim.io.xlsx import iter_sheets
lazy from distsim.text.documents.archive import iter_members, open_archive
lazy from distsim.text.documents.html import read_html, select_html_encoding
lazy from distsim.text.documents.markdown import read_markdown
lazy from distsim.text.documents.pdf import read_pdf

type _NamedSegments = tuple[str, Iterable[Segment]]

_FORMATS_WITHOUT_COLUMNS = (InputFormat.TEXT, InputFormat.HTML, InputFormat.MARKDOWN, InputFormat.PDF)


def get_total_size(files: Sequence[str]) -> int | None:
    """Return the size of `files` on disk in bytes, or None if one is not a regular file."""
    is_regular = STDIN not in files and all(map(os.path.isfile, files))
    return sum(map(os.path.getsize, files)) if is_regular else None


def read_documents(
    files: Sequence[str], options: ReaderOptions, advance: Advance | None = None
) -> Iterator[Document]:
    """Yield the documents in `files`, and report the bytes read from disk to `advance`.

    The blocks of a document can be read only until the next document is requested.
    """
    if options.conllu and options.input_format not in (None, InputFormat.TEXT, InputFormat.ZIP):
        raise DistsimError(f"--conllu cannot be combined with --input-format {options.input_format}.")
    reader = _Reader(options)
    for path in files:
        name, size = get_display_name(path), get_total_size([path]) or 0
        with open_binary(path) as stream:
            progress = _FileProgress(stream, advance if size else None)
            for source, segments in reader.read_file(stream, name, options, ExpansionBudget(name, size)):
                yield Document(source, progress.track_blocks(group_segments(source, segments)), path)
            progress.report_position(size)
    reader.report_unused_input()


class _FileProgress:
    def __init__(self, stream: BinaryStream, advance: Advance | None) -> None:
        self._stream, self._advance, self._position = stream, advance, 0

    def track_blocks(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in blocks:
            yield block
            with suppress(OSError):  # The descriptor has the position in the compressed file.
                self.report_position(os.lseek(self._stream.fileno(), 0, os.SEEK_CUR))

    def report_position(self, position: int) -> None:
        if self._advance and position > self._position:
            self._advance(position - self._position)
            self._position = position


class _Reader:
    """Dispatches on the format of each file, and records what was read and what was skipped."""

    def __init__(self, options: ReaderOptions) -> None:
        self._column = options.column
        self._formats_read: set[InputFormat] = set()
        self._skipped_assets: dict[str, str] = {}

    def read_file(
        self,
        stream: BinaryStream,
        source: str,
        options: ReaderOptions,
        budget: ExpansionBudget,
        depth: int = 0,
    ) -> Iterator[_NamedSegments]:
        prefix = stream.peek(SIGNATURE_SIZE)[:SIGNATURE_SIZE]
        if description := formats.describe_asset(source, prefix, options):
            self._skipped_assets[source] = description
            return
        input_format = formats.select_format(source, prefix, options)
        if input_format not in (InputFormat.ZIP, InputFormat.XLSX):
            self._formats_read.add(input_format)
            segments = _read_segments(stream, source, input_format, options, budget)
            yield source, _strip_markup(segments, options)
            return
        with budget.make_seekable(stream) as file:
            archive = open_archive(file, source) if input_format == InputFormat.ZIP else None
            if archive is None or formats.is_workbook(source, archive.namelist()):
                self._formats_read.add(InputFormat.XLSX)
                yield from _read_workbook(file, source, options, budget)
                return
            if depth == MAX_ARCHIVE_DEPTH:
                raise DistsimError(
                    f"{source}: archives are nested more than {MAX_ARCHIVE_DEPTH} levels deep."
                )
            if options.input_format == InputFormat.ZIP:  # Any other format applies to the members.
                options = replace(options, input_format=None)
            for member_source, member in iter_members(archive, source, budget):
                yield from self.read_file(member, member_source, options, budget, depth + 1)

    def report_unused_input(self) -> None:
        if self._skipped_assets and not self._formats_read:
            raise formats.create_format_error(*next(iter(self._skipped_assets.items())))
        if self._skipped_assets:
            file_count = format_count(len(self._skipped_assets), "file")
            log_notice(
                f"Skipped {file_count} without prose, such as images: {format_sample(self._skipped_assets)}"
            )
        if self._column is not None and self._formats_read.issubset(_FORMATS_WITHOUT_COLUMNS):
            raise DistsimError(
                f"--column {self._column} requires CSV, TSV, xlsx, JSON, JSON Lines or Parquet, and no input "
                "was read as one. Remove --column, or pass --input-format."
            )


def _read_segments(
    stream: BinaryStream,
    source: str,
    input_format: InputFormat,
    options: ReaderOptions,
    budget: ExpansionBudget,
) -> Iterator[Segment]:
    match input_format:
        case InputFormat.HTML:
            data = read_bounded(stream, source)
            markup = _decode_bytes(data, source, select_html_encoding(data, options.encoding))
            yield from read_html(
                markup, hidden_classes=aozora.HTML_METADATA_CLASSES if options.aozora else frozenset()
            )
        case InputFormat.MARKDOWN:
            with require_extra("text"):
                segments = read_markdown(
                    _decode_bytes(read_bounded(stream, source), source, options.encoding)
                )
            yield from segments
        case InputFormat.JSON:
            text = _decode_bytes(read_bounded(stream, source), source, options.encoding)
            yield from records.select_fields(records.parse_json(text, source), source, options.column)
        case InputFormat.PARQUET:
            with budget.make_seekable(stream) as file:
                fields = records.parse_parquet(file, source, options.column, budget)
                yield from records.select_fields(fields, source, options.column)
        case InputFormat.PDF:
            with budget.make_seekable(stream) as file, require_extra("text"):
                segments = read_pdf(file, source)
            yield from segments
        case _:
            yield from _read_lines(stream, source, input_format, options)


def _read_lines(
    stream: BinaryStream, source: str, input_format: InputFormat, options: ReaderOptions
) -> Iterator[Segment]:
    """Stream a line-based format: plain text, CSV, TSV or JSON Lines."""
    with decode(stream, source, options.encoding, MAX_RECORD_LENGTH) as text:
        if input_format == InputFormat.TEXT:
            if options.aozora:
                chunks: Iterable[str] = aozora.blank_metadata_lines(text)
            else:
                chunks = iter(partial(text.read, BLOCK_SIZE), "")
            for segment in split_text(
                chunks, Segment(1, ""), CONLLU_BOUNDARIES if options.conllu else TEXT_BOUNDARIES
            ):
                if "\0" in segment.text:
                    raise formats.create_nul_error(source)
                yield segment
        elif input_format == InputFormat.JSONL:
            fields = (
                records.parse_json(line, source, line_number) for line_number, line in enumerate(text, 1)
            )
            yield from records.select_fields(chain.from_iterable(fields), source, options.column)
        else:
            dialects = [d for d in CSV_DIALECTS if input_format == InputFormat.CSV or d.separator == "\t"]
            yield from records.select_cells(
                iter_delimited_rows(text, source, dialects), source, options.column
            )


def _read_workbook(
    file: BinaryStream, source: str, options: ReaderOptions, budget: ExpansionBudget
) -> Iterator[_NamedSegments]:
    """Yield each worksheet that has `options.column`. The first one has the name of the workbook."""

    def charge_row(row: Row) -> Row:
        budget.consume_bytes(sum(map(len, row.cells)))  # The file stores a repeated string only once.
        return row

    errors = []
    sheet_count = 0
    for sheet_count, (title, rows) in enumerate(iter_sheets(file, source), 1):
        sheet_source = source if sheet_count == 1 else f"{source}/{title}"
        try:
            segments = records.select_cells(map(charge_row, rows), sheet_source, options.column)
        except records.MissingColumnError as error:
            errors.append(error)
        else:
            yield sheet_source, _strip_markup(segments, options)
    if errors and len(errors) == sheet_count:
        raise errors[0]


def _decode_bytes(data: bytes, source: str, encoding: str) -> str:
    with decode(io.BytesIO(data), source, encoding) as text:
        return text.read()


def _strip_markup(segments: Iterable[Segment], options: ReaderOptions) -> Iterable[Segment]:
    if not options.aozora:
        return segments
    return (segment._replace(text=aozora.strip_markup(segment.text)) for segment in segments)
