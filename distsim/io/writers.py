"""Writing rows as an aligned table, TSV, CSV, JSON, Parquet or xlsx."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, BinaryIO

lazy import pyarrow as pa
lazy from rich.cells import cell_len

from distsim.core.errors import DistsimError, escape_controls
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.protocol import Row
from distsim.engine.result import Result, format_provenance
from distsim.engine.runner import Runner
from distsim.io.atomic import open_output
from distsim.io.destination import Destination, Format
lazy from distsim.io.provenance import INPUTS_KEY, hash_inputs
lazy from distsim.io.tables import FORMULA_START
lazy from distsim.io.xlsx import MAX_ROW_COUNT, write_workbook

FETCH_SIZE = 20_000


def write_result(result: Result, destination: Destination, header: bool = True) -> None:
    """Write the rows of `result`. With `header` false, TSV and CSV have data lines only."""
    engine, table = result.engine, result.table
    with open_output(destination.path) as stream:
        match destination.format:
            case "parquet":
                _write_parquet(result, destination, stream)
            case "xlsx":
                _write_xlsx(result, stream)
            case "table":
                columns = list(_get_column_types(engine, table))
                batches = _fetch_batches(engine, [table])
                _write_table(format_table(columns, batches, _fetch_batches(engine, [table])), stream)
            case text_format:
                _write_text(engine, table, [table], text_format, header, stream)


def write_batches(
    engine: DuckDBEngine,
    schema: pa.Schema,
    batches: Iterable[pa.Table | pa.RecordBatch],
    destination: Destination,
    metadata: Mapping[str, Any] = frozendict(),
) -> None:
    """Write Arrow batches. In a text format, each is written as soon as it is produced."""
    view = engine.generate_unique_name("batch")

    def register_batches() -> Iterator[str]:
        for batch in batches:
            engine.connection.register(view, batch)
            yield view

    engine.connection.register(view, pa.Table.from_batches([], schema))
    if destination.format in ("parquet", "xlsx"):
        table = engine.generate_unique_name("batches")
        engine.create_table(table, f"from {view}")
        for _ in register_batches():
            engine.fetch_rows(f"insert into {table} from {view}")
        write_result(Result(engine, table, metadata), destination)
        return
    with open_output(destination.path) as stream:
        if destination.format == "table":
            columns = list(_get_column_types(engine, view))
            _write_table(format_table(columns, _fetch_batches(engine, register_batches())), stream)
        else:
            _write_text(engine, view, register_batches(), destination.format, True, stream)


def format_table(
    columns: Sequence[str], batches: Iterable[Sequence[Row]], preview: Iterable[Sequence[Row]] = ()
) -> Iterator[str]:
    """Yield the aligned lines of each batch of rows. A full-width character takes two terminal cells.

    A column widens when a batch requires it, unless `preview` has supplied the same rows in advance.
    """
    widths = [cell_len(column) for column in columns]
    is_numeric = [False] * len(columns)

    def format_line(cells: Sequence[str]) -> str:
        padded_cells = []
        for cell, width, align_right in zip(cells, widths, is_numeric, strict=True):
            padding = " " * (width - cell_len(cell))
            padded_cells.append(padding + cell if align_right else cell + padding)
        return "  ".join(padded_cells).rstrip(" ") + "\n"

    def measure_rows(rows: Sequence[Row]) -> list[list[str]]:
        formatted_rows = [[_format_cell(value) for value in row] for row in rows]
        for index in range(len(columns)):
            widths[index] = max([widths[index], *map(cell_len, {row[index] for row in formatted_rows})])
            is_numeric[index] |= any(isinstance(row[index], int | float) for row in rows)
        return formatted_rows

    for rows in preview:
        measure_rows(rows)
    for batch_index, formatted_rows in enumerate(map(measure_rows, batches)):
        if batch_index == 0:
            yield format_line(columns) + format_line(["-" * width for width in widths])
        yield "".join(map(format_line, formatted_rows))


def _format_cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6f}"
    return "" if value is None else escape_controls(str(value)).replace("\t", " ").replace("\n", " ")


def _get_column_types(engine: DuckDBEngine, table: str) -> dict[str, str]:
    relation = engine.connection.sql(f"from {table}")
    return dict(zip(relation.columns, map(str, relation.types), strict=True))


def _fetch_batches(engine: DuckDBEngine, tables: Iterable[str]) -> Iterator[list[Row]]:
    for table in tables:
        cursor = engine.execute(f"from {table}")
        while rows := cursor.fetchmany(FETCH_SIZE):
            yield rows


def _write_table(texts: Iterable[str], stream: BinaryIO) -> None:
    for text in texts:
        stream.write(text.encode())
        stream.flush()


def _write_text(
    engine: DuckDBEngine,
    schema_table: str,
    tables: Iterable[str],
    format: Format,
    header: bool,
    stream: BinaryIO,
) -> None:
    """Write `tables`, which have the columns of `schema_table`, through a file that DuckDB formats."""
    column_types = _get_column_types(engine, schema_table)
    path = engine.directory / engine.generate_unique_name(format)
    parameters = {"path": str(path), "formula_pattern": f"^{FORMULA_START}" if format == "csv" else ""}
    if format == "json":
        stream.write(b"[")
    elif header:
        start, separator, end = ("\ufeff", ",", "\r\n") if format == "csv" else ("", "\t", "\n")
        stream.write((start + separator.join(column_types) + end).encode())
    row_separator = b"\n"
    for table in tables:
        Runner(engine).run_script(
            "output/lines", parameters, table=table, columns=column_types, format=format
        )
        if format == "json" and (size := path.stat().st_size):
            # Each line ends in a comma, which the last one must not have.
            os.truncate(path, size - len(",\n"))
            stream.write(row_separator)
            row_separator = b",\n"
        _move_content(path, stream)
    if format == "json":
        stream.write(b"\n]\n")


def _write_parquet(result: Result, destination: Destination, stream: BinaryIO) -> None:
    path = result.engine.directory / result.engine.generate_unique_name("parquet")
    metadata = {"distsim": format_provenance(result.metadata)}
    if destination.path and destination.inputs:
        metadata[INPUTS_KEY] = hash_inputs(destination.inputs, destination.path.resolve().parent)
    parameters = {"path": str(path), **metadata}
    Runner(result.engine).run_script("output/parquet", parameters, table=result.table, keys=list(metadata))
    _move_content(path, stream)


def _write_xlsx(result: Result, stream: BinaryIO) -> None:
    row_count = result.engine.fetch_scalar(f"select count(*) from {result.table}")
    if row_count >= MAX_ROW_COUNT:
        raise DistsimError(
            f"The result has {row_count:,} rows, and an xlsx sheet holds {MAX_ROW_COUNT - 1:,}. "
            "Write TSV, CSV or Parquet."
        )
    columns = list(_get_column_types(result.engine, result.table))
    write_workbook(
        stream, chain([columns], chain.from_iterable(_fetch_batches(result.engine, [result.table])))
    )


def _move_content(path: os.PathLike[str], stream: BinaryIO) -> None:
    with open(path, "rb") as file:
        shutil.copyfileobj(file, stream)
    stream.flush()
    os.unlink(path)
