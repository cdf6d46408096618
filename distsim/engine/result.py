"""The result of a query, held by the engine until a caller converts or writes it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

lazy import pyarrow as pa

from distsim.core.version import VERSION
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.protocol import Engine, Row

# The table that holds an engine's latest result.
RESULT_TABLE = "result"


@dataclass(frozen=True)
class Result[E: Engine = DuckDBEngine]:
    """Ordered rows in the table or view `table`. `metadata` describes how they were computed."""

    engine: E
    table: str
    metadata: Mapping[str, Any] = frozendict()

    def fetch_rows(self) -> list[Row]:
        return self.engine.fetch_rows(f"select * from {self.table}", {})

    def to_arrow(self: Result[DuckDBEngine]) -> pa.Table:
        table = self.engine.connection.sql(f"from {self.table}").to_arrow_table()
        return table.replace_schema_metadata({"distsim": format_provenance(self.metadata)})


def format_provenance(metadata: Mapping[str, Any]) -> str:
    """Return the JSON that records the version and the settings behind a result."""
    return json.dumps({"version": VERSION, **metadata}, ensure_ascii=False)
