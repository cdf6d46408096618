"""The strings of structured data: table rows, JSON values and Parquet rows. Each is a segment of its own.

ASCII strings, such as identifiers and dates, cannot contain Japanese and are dropped.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import IO, NamedTuple

lazy import pyarrow as pa
lazy from pyarrow.parquet import ParquetFile

from distsim.core.errors import DistsimError
from distsim.text.documents.limits import MAX_RECORD_DEPTH, ExpansionBudget
from distsim.text.documents.model import Segment

_MAX_HEADER_ROW = 20  # title rows may precede the header
_MAX_LISTED_NAMES = 20
_MAX_KEY_LENGTH = 200  # in a path, which is copied for each value below the key
_PARQUET_BATCH_ROWS = 256

_JSON_DECODER = json.JSONDecoder(object_pairs_hook=list, parse_int=float, strict=False)
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"', re.DOTALL)
_JSON_VALUE_START = re.compile(r"[^\s\x1e\ufeff]")
_UNPAIRED_SURROGATE = re.compile("[\ud800-\udfff]")  # an escaped emoji that its producer truncated


class MissingColumnError(DistsimError):
    """`--column` matches none of the `names` in `source`."""

    def __init__(self, source: str, column: str, names: Iterable[str]) -> None:
        listed = ", ".join(name[:40] for name in islice(filter(None, names), _MAX_LISTED_NAMES))
        super().__init__(
            f"{source} has no column {column}. Pass --column one of: {listed or '(none found)'}."
        )


class Field(NamedTuple):
    """A scalar of a record. `path` is the dotted sequence of keys that leads to it."""

    line: int
    path: str
    text: str


def select_cells(
    rows: Iterable[tuple[int, Sequence[str]]], source: str, column: str | None
) -> Iterator[Segment]:
    """Return the cells of numbered `rows`: all of them, or those of `column`, a header name or a position."""
    remaining = iter(rows)
    selection = slice(None)
    if column is not None and (opening := list(islice(remaining, _MAX_HEADER_ROW))):
        header_end, index = _locate_column([cells for _, cells in opening], source, column)
        remaining, selection = chain(opening[header_end:], remaining), slice(index, index + 1)
    return (
        Segment(line, cell, "cell")
        for line, cells in remaining
        for cell in cells[selection]
        if not cell.isascii()
    )


def _locate_column(rows: list[Sequence[str]], source: str, column: str) -> tuple[int, int]:
    """Return the number of rows before the data, and the index of `column`."""
    width = max(map(len, rows))
    if column.isdecimal() and 1 <= int(column) <= width and column not in rows[0]:
        return 0, int(column) - 1
    for row_count, cells in enumerate(rows, 1):
        names = list(map(_normalize_name, cells))
        if _normalize_name(column) in names:
            return row_count, names.index(_normalize_name(column))
    raise MissingColumnError(source, column, max(rows, key=lambda cells: sum(map(bool, cells))))


def select_fields(fields: Iterable[Field], source: str, column: str | None) -> Iterator[Segment]:
    """Yield the text of all `fields`, or of those below `column`: a key or a dotted path, at any depth."""
    is_found = column is None
    names: dict[str, None] = {}
    for line, path, text in fields:
        if column is None or _is_below_column(path, column):
            is_found = True
            if not text.isascii():
                yield Segment(line, _UNPAIRED_SURROGATE.sub("\ufffd", text), "cell")
        elif len(names) < _MAX_LISTED_NAMES:
            names[path] = None
    if column is not None and names and not is_found:
        raise MissingColumnError(source, column, names)


@lru_cache(maxsize=1024)
def _is_below_column(path: str, column: str) -> bool:
    return f".{_normalize_name(column)}." in f".{_normalize_name(path)}."


def _normalize_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def parse_json(text: str, source: str, first_line: int = 1) -> Iterator[Field]:
    """Yield the fields of the JSON values in `text`. There may be several, as in JSON Lines."""
    # The decoder reports no positions, but it returns keys and strings in the order of their literals.
    literals = _JSON_STRING.finditer(text)
    line, counted_end, value_end = first_line, 0, 0
    while start := _JSON_VALUE_START.search(text, value_end):
        try:
            value, value_end = _JSON_DECODER.raw_decode(text, start.start())
            for path, scalar in _iter_scalars(value):
                if isinstance(scalar, str):
                    position = next(literals).start()
                    line += text.count("\n", counted_end, position)
                    counted_end = position
                if path is not None:
                    yield Field(line, path, scalar if isinstance(scalar, str) else "")
        except json.JSONDecodeError as error:
            raise DistsimError(
                f"{source}, line {first_line + text.count('\n', 0, min(error.pos, len(text) - 1))}: invalid "
                f"JSON ({error.msg}). Fix the line, or pass --input-format text."
            ) from None
        except RecursionError:
            line += text.count("\n", counted_end, start.start())
            raise DistsimError(
                f"{source}, line {line}: JSON values are nested more than {MAX_RECORD_DEPTH} levels deep."
            ) from None


def parse_parquet(
    file: IO[bytes], source: str, column: str | None, budget: ExpansionBudget
) -> Iterator[Field]:
    """Yield the fields of a Parquet file, numbered by row."""
    try:
        schema = ParquetFile(file).schema
        # Dictionary encoding keeps one copy of a repeated string, so a batch is no larger than its pages.
        strings = [leaf.path for leaf in schema if leaf.logical_type.type in ("STRING", "JSON", "ENUM")]
        parquet = ParquetFile(file, read_dictionary=strings, buffer_size=2**20, pre_buffer=False)
        groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
        budget.check_size(sum(group.total_byte_size for group in groups))
        names = parquet.schema_arrow.names
        selected = [column] if column in names else strings
        row_number = 0
        for batch in parquet.iter_batches(_PARQUET_BATCH_ROWS, columns=selected, use_threads=False):
            for record in batch.to_struct_array():
                row_number += 1
                for path, scalar in _iter_scalars(record.as_py()):
                    if path is not None:
                        text = scalar if isinstance(scalar, str) else ""
                        budget.consume_bytes(len(text) + 1)
                        yield Field(row_number, path, text)
    except (pa.ArrowException, OSError, ValueError, RecursionError) as error:
        raise DistsimError(f"{source} is not a Parquet file, or is damaged: {error}") from None


def _iter_scalars(value: object, path: str = "", depth: int = 0) -> Iterator[tuple[str | None, object]]:
    """Yield each scalar in `value` with its path, and each key with the path None, in document order.

    An object is a dict or, so that repeated keys are kept, a list of (key, value) tuples.
    """
    if depth > MAX_RECORD_DEPTH:
        raise RecursionError
    if isinstance(value, list | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _iter_scalars(item, path, depth + 1)
    elif isinstance(value, tuple):
        key, item = value
        yield None, key
        name = str(key)[:_MAX_KEY_LENGTH]
        yield from _iter_scalars(item, f"{path}.{name}" if path else name, depth)
    else:
        yield path, value
