"""Reading sources as validated rows: chunks are parsed concurrently, and validated in batches."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from distsim.core.errors import DistsimError, format_count, log_notice
from distsim.core.relations import RELATIONS
from distsim.io.streams import UTF8, create_decode_error, refuse_binary_format
from distsim.ncv.arrays import Vector
from distsim.ncv.chunks import ParsedChunk, TableChunk, TextChunk
from distsim.ncv.fields import EXAMPLE_LINE, TEXT_ADVICE, describe_non_ncv
from distsim.ncv.layout import Layout
from distsim.ncv.parser import parse_text
from distsim.ncv.sources import CountSource, SourceFormat, open_source
from distsim.ncv.validation import BadRowError, Rows, ValidatedChunk, Validator

# The bytes of parsed chunks that are validated together.
BATCH_SIZE = 48 << 20
# Chunks of text with the same layout are parsed together up to this size.
MIN_TASK_SIZE = 1 << 19
_BATCH_SIZE_PER_SPELLING = 256
_READ_AHEAD_TASK_COUNT = 8
_MAX_EXCERPT_LENGTH = 300


@dataclass
class SourceStatus:
    """What has been read from one source."""

    source: CountSource
    format: SourceFormat
    row_count: int = 0
    skipped_count: int = 0
    first_error: str = ""
    has_known_particle: bool = False

    def record_error(self, error: BadRowError, line_number: int, skip_bad_lines: bool) -> None:
        name, unit = self.source.name, self.format.unit
        if unit == "line" and not (self.has_known_particle or self.first_error):
            refuse_binary_format(name, self.format.prefix)
        if unit == "line" and error.is_decode_error:
            raise create_decode_error(name, line_number, UTF8)
        self.skipped_count += 1
        if self.first_error:
            return
        excerpt = error.line.decode(errors="replace")[:_MAX_EXCERPT_LENGTH]
        self.first_error = f"{unit} {line_number}: {error.reason}.\n  {excerpt}"
        if not skip_bad_lines:
            is_ncv = self.has_known_particle or self.source.skip_lines
            advice = (
                f"Fix {unit} {line_number}, or pass --skip-bad-lines." if is_ncv else describe_non_ncv(name)
            )
            may_be_text = unit == "line" and (not is_ncv or not self.row_count or "。" in excerpt)
            raise DistsimError(f"{name}, {self.first_error}\n{advice}" + f"\n{TEXT_ADVICE}" * may_be_text)

    def report_outcome(self) -> None:
        """Refuse a source that holds no counts, and give notice of what was skipped."""
        name, layout = self.source.name, self.format.layout
        if not self.source.skip_lines:
            if not self.row_count and not self.skipped_count:
                raise DistsimError(
                    f"{name} has no counts: it is empty. Expected lines such as: {EXAMPLE_LINE}"
                )
            if not self.has_known_particle:
                raise DistsimError(f"{describe_non_ncv(name)}\n{TEXT_ADVICE}")
            if not self.row_count:
                raise DistsimError(
                    f"{name} has no counts: every line is bad, as is {self.first_error}\n{TEXT_ADVICE}"
                )
            if layout and (line := layout.header or layout.title):
                kind = "unrecognized header" if layout.header else "title"
                log_notice(f"Skipped the {kind} of {name}: {line[:_MAX_EXCERPT_LENGTH]}")
        if self.skipped_count:
            skipped = format_count(self.skipped_count, f"bad {self.format.unit}")
            log_notice(f"Skipped {skipped} in {name}; the first is {self.first_error}")


class _Span(NamedTuple):
    """Consecutive lines of one source."""

    status: SourceStatus
    first_line: int
    line_count: int


type _Task = tuple[list[_Span], Callable[[], ParsedChunk]]
type _TaskResult = tuple[list[_Span], ParsedChunk]


class CountReader:
    """Reads sources under one set of vocabularies. A task or a batch can span many small sources."""

    def __init__(self, executor: Executor, skip_bad_lines: bool) -> None:
        self.validator = Validator()
        self.statuses: list[SourceStatus] = []
        self._executor, self._skip_bad_lines = executor, skip_bad_lines

    def iter_rows(self, sources: Iterable[CountSource]) -> Iterator[Rows]:
        groups = groupby(self._iter_chunks(sources), key=itemgetter(0))
        tasks = (task for layout, group in groups for task in _create_tasks(layout, group))
        results = self._executor.map(
            lambda task: (task[0], task[1]()), tasks, buffersize=_READ_AHEAD_TASK_COUNT
        )
        # Each batch is encoded while the next one is parsed.
        previous_rows: Iterable[Rows] = ()
        for batch in self._iter_batches(results):
            yield from previous_rows
            validated = self.validator.validate_chunks([chunk for _, chunk in batch], self._executor.map)
            previous_rows = self._collect_rows([spans for spans, _ in batch], validated)
        yield from previous_rows
        for status in self.statuses:
            status.report_outcome()

    def _iter_chunks(
        self, sources: Iterable[CountSource]
    ) -> Iterator[tuple[Layout | None, _Span, TextChunk | TableChunk]]:
        for source in sources:
            with open_source(source) as (source_format, chunks):
                self.statuses.append(status := SourceStatus(source, source_format))
                for chunk in chunks:
                    yield source_format.layout, _Span(status, chunk.first_line, chunk.line_count), chunk

    def _iter_batches(self, results: Iterable[_TaskResult]) -> Iterator[list[_TaskResult]]:
        """Encoding a batch rehashes the vocabularies, so a batch is several times as large as they are."""
        batch, batch_size = [], 0
        for spans, chunk in results:
            batch.append((spans, chunk))
            batch_size += chunk.size
            vocabulary_size = sum(map(len, self.validator.vocabularies.values()))
            # A malformed row probably ends the run, so it is not kept waiting.
            has_error = chunk.errors and not self._skip_bad_lines
            if has_error or batch_size >= max(BATCH_SIZE, _BATCH_SIZE_PER_SPELLING * vocabulary_size):
                yield batch
                batch, batch_size = [], 0
        if batch:
            yield batch

    def _collect_rows(self, batch: Iterable[list[_Span]], chunks: Iterable[ValidatedChunk]) -> Iterator[Rows]:
        """Attribute the rows and the errors of each chunk to the sources that its spans belong to."""
        for spans, validated in zip(batch, chunks, strict=True):
            offsets = list(accumulate((span.line_count for span in spans), initial=0))
            for (status, _, line_count), offset in zip(spans, offsets, strict=False):
                indexes = slice(offset, offset + line_count)
                status.row_count += int(np.count_nonzero(validated.is_valid[indexes]))
                if not status.has_known_particle:
                    status.has_known_particle = self._has_known_particle(validated.particle_codes[indexes])
            for error in validated.errors:
                span_index = bisect_right(offsets, error.index) - 1
                status, first_line, _ = spans[span_index]
                status.record_error(
                    error, first_line + error.index - offsets[span_index], self._skip_bad_lines
                )
            yield validated.rows

    def _has_known_particle(self, codes: Vector) -> bool:
        spellings = self.validator.vocabularies["particle"].spellings
        ids = np.bincount(codes[codes >= 0]).nonzero()[0].tolist()
        return any(spellings[particle_id].as_py().decode() in RELATIONS for particle_id in ids)


def _create_tasks(
    layout: Layout | None, chunks: Iterable[tuple[object, _Span, TextChunk | TableChunk]]
) -> Iterator[_Task]:
    spans, texts, size = [], [], 0
    for _, span, chunk in chunks:
        if isinstance(chunk, TableChunk):
            yield [span], partial(ParsedChunk, chunk.columns, chunk.get_line)
            continue
        spans.append(span)
        texts.append(chunk.text)
        if layout and (size := size + len(chunk.text)) >= MIN_TASK_SIZE:
            yield spans, partial(parse_text, b"".join(texts), layout)
            spans, texts, size = [], [], 0
    if layout and spans:
        yield spans, partial(parse_text, b"".join(texts), layout)
