"""An in-memory DuckDB database, and the temporary directory that it spills to."""

import itertools
import numbers
import re
import shutil
import tempfile
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Self

import duckdb

from distsim.core.errors import DistsimError
from distsim.engine.interrupts import run_interruptible_tasks
from distsim.engine.protocol import Dialect, Parameters, Row

MAX_THREADS = 1024
_MEMORY_SIZE = r"(?ia)[1-9]\d{0,5}(\.\d+)? *[MGT](i?B)?|0\.\d*[1-9] *[GT](i?B)?"


class DuckDBCursor:
    """One connection to the database. Each thread needs its own."""

    dialect: Dialect = "duckdb"

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        # The block join executes the same long statements many times.
        self._parse_script = lru_cache(16)(connection.extract_statements)
        # DuckDB's progress bar would write into the results on standard output.
        connection.execute("set enable_progress_bar = false")
        # Ids are dense, so up to 2^21 groups aggregate faster in an array than in a hash table.
        connection.execute("set perfect_ht_threshold = 21")

    def execute(self, sql: str, parameters: Parameters = frozendict()) -> duckdb.DuckDBPyConnection:
        """Execute a script, binding to each statement the parameters that it names."""
        for statement in self._parse_script(sql):
            self._execute_statement(
                statement, {name: parameters[name] for name in statement.named_parameters}
            )
        return self.connection

    def _execute_statement(self, statement: duckdb.Statement, parameters: Parameters) -> None:
        self.connection.execute(statement, parameters)

    def create_table(self, name: str, sql: str, parameters: Parameters = frozendict()) -> int:
        return int(self.fetch_scalar(f"create or replace table {name} as\n{sql}", parameters))

    def create_view(self, name: str, sql: str, parameters: Parameters = frozendict()) -> None:
        self.execute(f"create or replace view {name} as\n{sql}", parameters)

    def fetch_rows(self, sql: str, parameters: Parameters = frozendict()) -> list[Row]:
        return self.execute(sql, parameters).fetchall()

    def fetch_scalar(self, sql: str, parameters: Parameters = frozendict()) -> Any:
        return self.fetch_rows(sql, parameters)[0][0]

    def drop_tables(self, *names: str) -> None:
        for name in names:
            self.execute(f"drop table if exists {name}")

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class DuckDBEngine(DuckDBCursor):
    """Owns the database. Closing it removes `directory`, with all temporary files in it."""

    def __init__(self, threads: int | None = None, memory_limit: str | None = None) -> None:
        config: dict[str, Any] = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
        if threads is not None:
            if not isinstance(threads, numbers.Integral) or not 1 <= threads <= MAX_THREADS:
                raise DistsimError(f"--threads must be an integer from 1 to {MAX_THREADS}, not {threads!r}.")
            config["threads"] = int(threads)
        if memory_limit is not None:
            if not re.fullmatch(_MEMORY_SIZE, str(memory_limit)):
                raise DistsimError(f"--memory-limit must be a size such as 500MB or 2GB, not {memory_limit}.")
            config["memory_limit"] = str(memory_limit)
        # Freeing one large block raises glibc's mmap threshold, so later aggregates reuse mapped pages.
        bytes(31 << 20)
        self.directory = Path(tempfile.mkdtemp(prefix="distsim-"))
        self._remove_directory = weakref.finalize(self, shutil.rmtree, self.directory, ignore_errors=True)
        self.resources = ExitStack()  # Released after the connection is closed.
        self._executor = ThreadPoolExecutor(1)
        self._name_counter = itertools.count()
        super().__init__(duckdb.connect(config={**config, "temp_directory": str(self.directory / "spill")}))
        self.threads = int(self.fetch_scalar("select current_setting('threads')"))

    @property
    def closed(self) -> bool:
        return not self._remove_directory.alive

    def _execute_statement(self, statement: duckdb.Statement, parameters: Parameters) -> None:
        # Execute on a worker thread so that the main thread can handle SIGINT.
        task = partial(super()._execute_statement, statement, parameters)
        run_interruptible_tasks(self._executor, [task], self.connection.interrupt)

    def generate_unique_name(self, prefix: str) -> str:
        """Return a name that no table or temporary file of this engine has."""
        return f"{prefix}_{next(self._name_counter)}"

    def close(self) -> None:
        try:
            with self.resources:
                self._executor.shutdown()
                self.connection.close()
        finally:
            self._remove_directory()
