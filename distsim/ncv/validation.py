"""Validating parsed rows, and encoding their words as ids. The local loader and Spark both use it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
lazy import pyarrow.compute as pc

from distsim.ncv.arrays import Vector, to_arrow, to_numpy
from distsim.ncv.chunks import ParsedChunk
from distsim.ncv.fields import COLUMNS, MAX_TOTAL, WORD_COLUMNS, explain_invalid_fields, is_repeated_header
from distsim.ncv.layout import STANDARD_LAYOUT
from distsim.ncv.parser import parse_text
from distsim.ncv.vocabulary import BLANK, Vocabulary


class BadRowError(Exception):
    """The row at `index` of its chunk, which reads `line`, cannot be counted."""

    def __init__(self, index: int, line: bytes, reason: str, is_decode_error: bool = False) -> None:
        super().__init__(reason)
        self.index, self.line, self.reason, self.is_decode_error = index, line, reason, is_decode_error


class Rows(NamedTuple):
    """Valid rows, with each word as an id in its `Vocabulary`."""

    noun_ids: Vector
    particle_ids: Vector
    verb_ids: Vector
    counts: Vector


class ValidatedChunk(NamedTuple):
    """`is_valid` and `particle_codes` cover all rows. An empty line or a repeated header is no error."""

    rows: Rows
    errors: Iterator[BadRowError]
    is_valid: Vector
    particle_codes: Vector


class Validator:
    def __init__(self) -> None:
        self.vocabularies = {column: Vocabulary(column) for column in COLUMNS}

    def validate_chunks(
        self, chunks: Sequence[ParsedChunk], map_columns: Callable[..., Iterable[Any]] = map
    ) -> Iterator[ValidatedChunk]:
        """Encode `chunks` together, one column per task. `Executor.map` runs them in the background.

        Consume the result before the next call.
        """
        codes: list[dict[str, Vector]] = [{} for _ in chunks]

        def encode_column(column: str) -> None:
            names = ("count", "repeat") if column == "count" else (column,)
            keys = [
                (index, name) for index, chunk in enumerate(chunks) for name in names if name in chunk.columns
            ]
            vectors = self.vocabularies[column].encode_columns([chunks[i].columns[name] for i, name in keys])
            for (index, name), vector in zip(keys, vectors, strict=True):
                codes[index][name] = vector

        # The slowest columns start first.
        tasks = map_columns(encode_column, ("noun", "verb", "count", "particle"))

        def iter_validated_chunks() -> Iterator[ValidatedChunk]:
            list(tasks)
            yield from map(_select_valid_rows, chunks, codes, strict=True)

        return iter_validated_chunks()


def _select_valid_rows(chunk: ParsedChunk, codes: dict[str, Vector]) -> ValidatedChunk:
    errors = dict(chunk.errors)
    if "count" not in codes:
        values, indices = chunk.columns["verb"]
        is_number = to_numpy(pc.match_substring_regex(values, r"^\s*[0-9]+\s*$"))
        for index in np.flatnonzero(is_number if indices is None else is_number[indices]).tolist():
            errors.setdefault(index, "the verb is a number, so a column is missing")
    particle_codes = codes["particle"]
    is_valid = np.logical_and.reduce([vector >= 0 for vector in codes.values()])
    bad_indexes = []
    if errors or not is_valid.all():
        is_blank = np.logical_and.reduce([codes[column] == BLANK for column in codes if column != "repeat"])
        is_valid[list(errors)] = is_blank[list(errors)] = False
        bad_indexes = np.flatnonzero(~is_valid & ~is_blank).tolist()
        codes = {column: vector[is_valid] for column, vector in codes.items()}
    counts = codes["count"] if "count" in codes else np.ones(len(codes["noun"]), np.int64)
    if "repeat" in codes:
        # The loader refuses a total above MAX_TOTAL, so a larger product only must not overflow.
        counts = np.minimum(counts * codes["repeat"].astype(float), MAX_TOTAL + 1).astype(np.int64)
    rows = Rows(codes["noun"], codes["particle"], codes["verb"], counts)
    return ValidatedChunk(rows, _explain_bad_rows(chunk, bad_indexes, errors), is_valid, particle_codes)


def _explain_bad_rows(
    chunk: ParsedChunk, indexes: Iterable[int], errors: Mapping[int, str]
) -> Iterator[BadRowError]:
    for index in indexes:
        line = chunk.get_line(index)
        try:
            line.decode()
        except UnicodeDecodeError:
            yield BadRowError(index, line, "the line is not UTF-8 text", is_decode_error=True)
            continue
        fields = {name: column.get_field(index).decode() for name, column in chunk.columns.items()}
        if not is_repeated_header(fields):
            yield BadRowError(index, line, explain_invalid_fields(fields) or errors[index])


def parse_lines(lines: pa.Array) -> pa.RecordBatch:
    """Return the noun, particle, verb and count of binary, tab-separated `lines`, or raise BadRowError."""
    # A line made from a table's row can hold a line break. Another control character keeps it invalid.
    text = b"\n".join(line.replace(b"\n", b"\x1f").replace(b"\r", b"\x1f") for line in lines.to_pylist())
    validator = Validator()
    ((rows, errors, *_),) = validator.validate_chunks([parse_text(text + b"\n", STANDARD_LAYOUT)])
    if error := next(errors, None):
        raise error
    words = [
        validator.vocabularies[column].spellings.take(to_arrow(ids)).view(pa.string())
        for column, ids in zip(WORD_COLUMNS, rows, strict=False)
    ]
    return pa.RecordBatch.from_arrays([*words, to_arrow(rows.counts)], list(COLUMNS))
