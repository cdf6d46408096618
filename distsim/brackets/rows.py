"""Writing rows that were computed in Python with the shared result writer."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing

import pyarrow as pa

from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.io.destination import Destination
from distsim.io.writers import write_batches

type Row = tuple[int | float | str | None, ...]

_ARROW_TYPES = {int: pa.int64(), float: pa.float64(), str: pa.string()}


def write_rows(
    columns: Mapping[str, type], batches: Iterable[Sequence[Row]], destination: Destination
) -> None:
    """Write each of `batches` as it is produced. `columns` maps each column name to its Python type."""
    schema = pa.schema({name: _ARROW_TYPES[python_type] for name, python_type in columns.items()})
    tables = (pa.table(list(zip(*rows, strict=True)), schema=schema) for rows in batches if rows)
    with closing(DuckDBEngine(threads=1)) as engine:
        write_batches(engine, schema, tables, destination)
