from pathlib import Path

import duckdb
import pytest

from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.runner import Runner
from distsim.storage.build import build_database
from distsim.storage.ingest import ingest_files
from distsim.storage.writer import Hooks
from distsim.text.documents import ReaderOptions
from distsim.text.pipeline import ExtractionOptions

# Macros and neighbours take most of the time of a small write.
NO_HOOKS = Hooks(lambda tables, measure: [], lambda runner: lambda: None)


@pytest.fixture
def ingest(cli, caplog):
    """Ingest without macros, and return the notices."""

    def run_ingest(*files, db="distsim.duckdb", **options):
        caplog.clear()
        with DuckDBEngine(1) as engine:
            ingest_files(Runner(engine), files, Path(db), NO_HOOKS, **options)
        return "\n".join(caplog.messages)

    return run_ingest


@pytest.fixture
def build(cli, caplog):
    """Build without macros and neighbours, and return the notices."""

    def run_build(*files, db="distsim.duckdb", replace=False, examples=None, **options):
        caplog.clear()
        with DuckDBEngine(1) as engine:
            build_database(
                Runner(engine),
                files,
                Path(db),
                NO_HOOKS,
                reader_options=ReaderOptions(),
                extraction_options=ExtractionOptions(**options),
                replace=replace,
                examples=examples,
            )
        return "\n".join(caplog.messages)

    return run_build


@pytest.fixture
def sql():
    """Run SQL on a database as the DuckDB shell would, and return the rows."""

    def run_sql(query, db="distsim.duckdb"):
        with duckdb.connect(db) as connection:
            return connection.execute(query).fetchall()

    return run_sql
