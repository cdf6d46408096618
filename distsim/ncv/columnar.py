"""Reading Parquet files and Arrow tables as columns of unvalidated fields."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
lazy import pyarrow.parquet as pq

from distsim.core.errors import DistsimError
from distsim.core.words import normalize_word
from distsim.io.delimited import SAMPLE_LINE_COUNT, Row
from distsim.ncv.arrays import concatenate_values, create_binary_array, to_arrow, to_numpy
from distsim.ncv.chunks import Column, TableChunk
from distsim.ncv.columns import locate_columns, locate_unnamed_columns
from distsim.ncv.fields import COLUMNS, MAX_WORD_SIZE

BATCH_ROW_COUNT = 1 << 20
_MAX_BATCH_SIZE = 64 << 20  # Bytes per column.
_MIN_PARALLEL_ROW_COUNT = 50_000
_MAX_LITERAL_SIZE = 128


@contextmanager
def convert_arrow_errors(name: str, format: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, ValueError, TypeError) as error:
        raise DistsimError(f"Cannot read {name} as {format}: {error}") from error


def iter_table_chunks(table: pa.Table, name: str) -> Iterator[TableChunk]:
    with convert_arrow_errors(name, "a table of counts"):
        positions = _locate_columns(table.column_names, table.to_reader(SAMPLE_LINE_COUNT), name)
        batches = table.select(list(positions.values())).to_reader(BATCH_ROW_COUNT)
        yield from _convert_batches(batches, list(positions))


def iter_parquet_chunks(stream: IO[bytes], name: str) -> Iterator[TableChunk]:
    """Read only the columns of a count file, and keep them dictionary-encoded so that no word is repeated."""
    with convert_arrow_errors(name, "Parquet"):
        source = stream if stream.seekable() else pa.BufferReader(stream.read())
        metadata = pq.read_metadata(source)
        names = metadata.schema.to_arrow_schema().names
        row_groups = map(metadata.row_group, range(metadata.num_row_groups))
        parts = [group.column(index) for group in row_groups for index in range(group.num_columns)]
        # Arrow cannot decode the delta encodings into a dictionary.
        delta_names = {part.path_in_schema for part in parts if "_BYTE_ARRAY" in " ".join(part.encodings)}
        dictionary_names = set(metadata.schema.names) & set(names) - delta_names
        file = pq.ParquetFile(source, metadata=metadata, read_dictionary=dictionary_names, pre_buffer=False)
        positions = _locate_columns(names, file.iter_batches(SAMPLE_LINE_COUNT), name)
        selected_names = [names[index] for index in positions.values()]
        value_sizes = [
            _estimate_value_size(part, name) for part in parts if part.path_in_schema in selected_names
        ]
        batch_row_count = min(BATCH_ROW_COUNT, _MAX_BATCH_SIZE // max(value_sizes, default=1))
        # Arrow reserves buffers for a whole batch, and its threads cost more than they save on a small file.
        batches = file.iter_batches(
            min(batch_row_count, metadata.num_rows + 1),
            columns=selected_names,
            use_threads=metadata.num_rows > _MIN_PARALLEL_ROW_COUNT,
        )
        yield from _convert_batches((batch.select(selected_names) for batch in batches), list(positions))


def _estimate_value_size(column_chunk: pq.ColumnChunkMetaData, name: str) -> int:
    """Return the bytes that a row of `column_chunk` can take once it is read, or refuse it unread."""
    mean_size: int = column_chunk.total_uncompressed_size // max(column_chunk.num_values, 1) + 1
    # A page also holds a header and statistics.
    if mean_size > 2 * MAX_WORD_SIZE:
        raise DistsimError(
            f"{name}: the column {column_chunk.path_in_schema} has values longer than the limit of "
            f"{MAX_WORD_SIZE:,} bytes. Check that it is a table of counts."
        )
    # A prefix-compressed value can be much larger than its encoding.
    return MAX_WORD_SIZE if "DELTA_BYTE_ARRAY" in column_chunk.encodings else mean_size


def _locate_columns(names: Sequence[str], batches: Iterable[pa.RecordBatch], name: str) -> dict[str, int]:
    if positions := locate_columns(names, name):
        return positions
    # A table with more than an index and the four columns is refused without reading it.
    first_batch = next(iter(batches), None) if len(names) <= len(COLUMNS) + 1 else None
    columns = [column.to_pylist() for column in first_batch.columns] if first_batch else []
    rows = [[normalize_word(str(value)) for value in values] for values in zip(*columns, strict=True)]
    return locate_unnamed_columns(names, [Row(*row) for row in enumerate(rows, 1)], name)


def _convert_batches(batches: Iterable[pa.RecordBatch], names: Sequence[str]) -> Iterator[TableChunk]:
    first_row = 1
    for batch in batches:
        if batch.num_rows:
            columns = dict(zip(names, map(_convert_column, batch.columns), strict=True))
            yield TableChunk(first_row, batch.num_rows, columns)
        first_row += batch.num_rows


def _convert_column(array: pa.Array) -> Column:
    """Dictionary-encode `array` as text, with null as an empty field."""
    encoded = array if pa.types.is_dictionary(array.type) else array.dictionary_encode()
    values, indices = encoded.dictionary, encoded.indices.cast(pa.int32())
    if pa.types.is_floating(values.type) or pa.types.is_decimal(values.type):
        # Arrow would write a large value with an exponent, which reads as rounded.
        values = create_binary_array([b"" if x is None else b"%r" % float(x) for x in values.to_pylist()])
    elif values.type not in (pa.binary(), pa.large_binary(), pa.binary_view()):
        values = values.cast(pa.string())
    values = values.cast(pa.binary())
    if values.null_count or indices.null_count:
        empty_field = create_binary_array([b""])
        indices = pc.coalesce(indices, to_arrow(np.array([len(values)], np.int32))[0])
        values = pa.concat_arrays([pc.coalesce(values, empty_field[0]), empty_field])
    return Column(values, to_numpy(indices))


def format_rows(chunk: TableChunk) -> Iterator[bytes]:
    """Yield a tab-separated line per row. A long field or one with a line break is replaced by its digest."""
    tab, line_feed, empty = create_binary_array([b"\t", b"\n", b""])
    columns = []
    for values, indices in chunk.columns.values():
        assert indices is not None
        if to_numpy(pc.binary_length(values)).max() > _MAX_LITERAL_SIZE or b"\n" in concatenate_values(
            values
        ):
            values = create_binary_array(list(map(_abbreviate_field, values.to_pylist())))
        columns.append((values, indices))
    slice_length = _MAX_BATCH_SIZE // (_MAX_LITERAL_SIZE * len(columns))
    for start in range(0, chunk.line_count, slice_length):
        fields = [values.take(to_arrow(indices[start : start + slice_length])) for values, indices in columns]
        lines = pc.binary_join_element_wise(*fields, tab)
        yield concatenate_values(pc.binary_join_element_wise(lines, empty, line_feed))


def _abbreviate_field(field: bytes) -> bytes:
    is_literal = len(field) <= _MAX_LITERAL_SIZE and b"\n" not in field
    return field if is_literal else hashlib.sha256(field).hexdigest().encode()
