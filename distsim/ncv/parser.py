"""Splitting the text of a count file into columns of unvalidated fields."""

import codecs
import re
from functools import cache

import pyarrow as pa
import pyarrow.csv
lazy import pyarrow.compute as pc

from distsim.core.words import PADDING
from distsim.io.tables import FORMULA_GUARD
from distsim.ncv.arrays import concatenate_values, create_binary_array
from distsim.ncv.chunks import Column, ParsedChunk
from distsim.ncv.layout import REPEAT_PREFIX, Layout

# Arrow allocates buffers for every column, so lines with more trailing separators are split in Python.
_MAX_TRAILING_FIELD_COUNT = 256


def parse_text(text: bytes, layout: Layout) -> ParsedChunk:
    """Return one row for each line of `text`, which is not empty and ends in a line feed."""
    split_lines = cache(lambda: text.split(b"\n"))
    fields: dict[str, pa.Array] = {}
    body = text
    if layout.has_repeat_prefix:
        parts = re.split(REPEAT_PREFIX.encode(), text, flags=re.MULTILINE)
        # The pattern also matches after the last line feed.
        fields["repeat"], body = create_binary_array(parts[1:-2:2]), b"".join(parts[::2])
    if layout.header and (header := layout.header.encode()) in body:  # Concatenated files repeat it.
        body = re.sub(b"(?m)^(?:%b)?%b$" % (codecs.BOM_UTF8, re.escape(header)), b"", body)
    errors: dict[int, str] = {}
    fields |= _split_uniform_lines(body, layout) or _split_ragged_lines(body, layout, errors)
    if layout.dialect.separator in ",;" and b"'" in body:
        for column, values in fields.items():
            fields[column] = pc.replace_substring_regex(values.view(pa.string()), FORMULA_GUARD, r"\1").view(
                pa.binary()
            )
    columns = {column: Column(values) for column, values in fields.items()}
    return ParsedChunk(columns, lambda row_index: split_lines()[row_index], errors, len(text))


def _split_uniform_lines(text: bytes, layout: Layout) -> dict[str, pa.Array] | None:
    """Split with Arrow, provided that all lines have the same number of fields and none is surplus."""
    separator = layout.dialect.separator
    is_quoted = layout.dialect.quoted and b'"' in text
    if is_quoted and not _is_strictly_quoted(text, separator):
        return None
    if separator == " " and not is_quoted:
        text = _collapse_blanks(text)
    first_line = re.search(rb"[^\n]+", text)
    field_count = (
        len(layout.dialect.split(first_line[0].decode(errors="replace")))
        if first_line
        else layout.field_count
    )
    if not max(layout.positions.values()) < field_count <= layout.field_count + _MAX_TRAILING_FIELD_COUNT:
        return None
    names = list(map(str, range(field_count)))
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(text),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 1),
            pyarrow.csv.ParseOptions(
                delimiter=separator, quote_char=is_quoted and '"', ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.binary())),
        )
    except pa.ArrowInvalid:
        return None
    fields = [column.chunk(0) for column in table.combine_chunks().columns]
    surplus = b"".join(
        concatenate_values(fields[index]) for index in _list_surplus_positions(layout, field_count)
    )
    if surplus.decode(errors="replace").strip(PADDING):
        return None
    return {column: fields[index] for column, index in layout.positions.items()}


def _list_surplus_positions(layout: Layout, field_count: int) -> list[int]:
    return sorted(set(range(field_count)) - set(layout.positions.values()) - layout.ignored_positions)


def _is_strictly_quoted(text: bytes, separator: str) -> bool:
    """Return whether Arrow splits `text` as `Dialect.split` does: quotes enclose whole fields on one line."""
    bare_field = '[^"\n\t \u3000]+' if separator == " " else f'[^"\n{separator}]*'
    pattern = f'^(("([^"\n]|"")*"|{bare_field})[\n{separator}])*$'
    return bool(pc.match_substring_regex(create_binary_array([text]).view(pa.string()), pattern)[0].as_py())


def _collapse_blanks(text: bytes) -> bytes:
    text = text.replace("\u3000".encode(), b" ").replace(b"\t", b" ")
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    return text.replace(b"\n ", b"\n").replace(b" \n", b"\n").removeprefix(b" ")


def _split_ragged_lines(text: bytes, layout: Layout, errors: dict[int, str]) -> dict[str, pa.Array]:
    """Split each line on its own, and record in `errors` those with a surplus field."""
    dialect, field_count = layout.dialect, layout.field_count
    surplus_positions = _list_surplus_positions(layout, field_count)
    fields: dict[str, list[bytes]] = {column: [] for column in layout.positions}
    for row_index, line in enumerate(text.decode(errors="surrogateescape").split("\n")[:-1]):
        cells = dialect.split(line.rstrip(dialect.separator))
        cells += [""] * (field_count - len(cells))
        for column, index in layout.positions.items():
            fields[column].append(cells[index].encode(errors="surrogateescape"))
        if "".join(cells[field_count:]).strip(PADDING):
            errors[row_index] = f"expected {field_count} fields, found {len(cells)}"
        for index in surplus_positions:
            if cells[index].strip(PADDING):
                errors[row_index] = f"field {index + 1} has no name in the header, and is not empty"
    return {column: create_binary_array(values) for column, values in fields.items()}
