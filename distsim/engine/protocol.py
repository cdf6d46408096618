"""The interface that DuckDB and Spark both implement."""

from collections.abc import Mapping
from typing import Any, Literal, Protocol

type Parameters = Mapping[str, Any]
type Row = tuple[Any, ...]
type Dialect = Literal["duckdb", "spark"]


class Engine(Protocol):
    """Executes compiled SQL. Each `$name` in it is bound from `parameters`, which may hold others too."""

    @property
    def dialect(self) -> Dialect: ...

    def create_table(self, name: str, sql: str, parameters: Parameters) -> int:
        """Store the rows of a query, in order, as the temporary table `name`, and return their number."""

    def create_view(self, name: str, sql: str, parameters: Parameters) -> None:
        """Define a query as the temporary view `name`."""

    def fetch_rows(self, sql: str, parameters: Parameters) -> list[Row]:
        """Return the rows of a query."""

    def close(self) -> None:
        """Release the tables and all other resources."""
