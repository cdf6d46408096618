"""Opening a database file: attaching it under its lock, checking its format and binding its tables."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from distsim.core.errors import DistsimError, log_notice
from distsim.core.settings import DEFAULT_MEASURE, Measure
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.runner import Runner
from distsim.io.probe import is_database
from distsim.storage.files import remove_empty_wal
from distsim.storage.locking import announce_write, is_write_pending, pin_lock

FORMAT_VERSION = 2
DEFAULT_PATH = Path("distsim.duckdb")
STORE_SCHEMA = "store.distsim_store"

WRITE_TIMEOUT_SECONDS = 20.0  # How long a writer waits for other processes to close the database.
READ_TIMEOUT_SECONDS = 1.0  # How long a reader waits for a lock that no pending write explains.
_MAX_DEFERRAL_SECONDS = 2.0  # How long a reader lets a pending writer go first.
_POLL_SECONDS = 0.02

# The table of distsim_store behind each name that a template can `ref`.
FORMAT_1_MODELS = {
    **{name: name for name in ("nouns", "contexts", "noun_totals", "context_totals")},
    "triples": "scored",
    "pmi": "scored",
    "inputs": "ingested",
}
TEXT_MODELS = {
    **{name: name for name in ("properties", "documents", "blocks", "sentences", "occurrences", "spellings")},
    "words": "words",
    "lexicon": "words",
}
_ADDED_MODELS = TEXT_MODELS | {name: name for name in ("ingested_sizes", "ingested_counts", "document_names")}
MODELS = FORMAT_1_MODELS | _ADDED_MODELS


class LockTimeoutError(DistsimError):
    """Another process has held its lock for longer than the timeout."""


@dataclass(frozen=True)
class Database:
    """An attached database. `runner` reads its tables, and empty ones for those that its format lacks."""

    runner: Runner
    path: Path
    default_measure: Measure = DEFAULT_MEASURE
    is_built: bool = False
    has_examples: bool = False


def open_database(runner: Runner, path: Path, writable: bool = False) -> Database:
    """Attach the database at `path` as `store`, and keep it locked until the engine is closed."""
    engine = runner.engine
    # Attaching to write may change the file, so its format is first checked read-only.
    with ExitStack() as reading:
        version = reading.enter_context(attach_reader(runner, path))
        if version is None:
            raise DistsimError(f"{path} holds no counts yet. Add some: distsim ingest FILE --db {path}")
        if not writable:
            engine.resources.push(reading.pop_all())
    if writable:
        with announce_write(path):
            version = engine.resources.enter_context(attach_writer(runner, path, WRITE_TIMEOUT_SECONDS))
    return bind_database(runner, path, version)


def bind_database(runner: Runner, path: Path, version: int | None) -> Database:
    """Describe the attached database of format `version`. With None, describe an empty one."""
    if version == FORMAT_VERSION:
        [(measure, is_built, has_examples, saved_tables)] = runner.fetch_rows("database/summary")
        tables = qualify_models(MODELS | {name: name for name in saved_tables}, STORE_SCHEMA)
        return Database(runner.bind(tables=tables), path, measure, is_built, has_examples)
    runner.run_script("database/create_tables", schema="memory.empty")
    tables = qualify_models(MODELS, "memory.empty")
    return Database(
        runner.bind(tables=tables | qualify_models(FORMAT_1_MODELS if version else {}, STORE_SCHEMA)), path
    )


def qualify_models(models: dict[str, str], schema: str) -> dict[str, str]:
    """Return the table of each model in `schema`, as `Runner.bind` takes it."""
    return {model: f"{schema}.{table}" for model, table in models.items()}


@contextmanager
def attach_reader(runner: Runner, path: Path) -> Iterator[int | None]:
    """Attach `path` read-only, after any pending write. Yield its format version, or None if it is empty."""
    if not path.exists():
        raise DistsimError(
            f"There is no database at {path}. Create one: distsim build TEXT --db {path}, "
            f"or distsim ingest FILE --db {path}"
        )
    if not path.is_file() or not is_database(path):
        raise DistsimError(
            f"{path} is not a distsim database. Name count files without --db, or choose another path."
        )
    deadline = time.monotonic() + _MAX_DEFERRAL_SECONDS
    while is_write_pending(path) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    with _attach_when_unlocked(runner.engine, path, False, READ_TIMEOUT_SECONDS):
        yield _read_format_version(runner, path)


@contextmanager
def attach_writer(runner: Runner, path: Path, timeout: float) -> Iterator[int | None]:
    """Attach `path` for writing, waiting up to `timeout` seconds for its lock. Yield its format version."""
    with _attach_when_unlocked(runner.engine, path, True, timeout):
        yield _read_format_version(runner, path)


def check_writable(runner: Runner, path: Path) -> None:
    """Raise, before a long computation, any error that waiting for other processes would not resolve."""
    with attach_reader(runner, path):
        pass
    with suppress(LockTimeoutError), announce_write(path), attach_writer(runner, path, timeout=0):
        pass


def _attach_when_unlocked(engine: DuckDBEngine, path: Path, writable: bool, timeout: float) -> ExitStack:
    """Attach `path` as `store`, and return a context manager that detaches and unlocks it."""
    start, is_reported = time.monotonic(), False
    while True:
        try:
            return _attach_file(engine, path, writable)
        except (duckdb.Error, OSError) as error:
            is_local = "already attached" in str(error)
            if not (is_local or _is_lock_conflict(error)):
                raise _describe_open_error(path, error) from error
            waited = time.monotonic() - start
            if not writable and is_write_pending(path):
                timeout = waited + READ_TIMEOUT_SECONDS
            elif is_local and waited > READ_TIMEOUT_SECONDS:
                raise DistsimError(
                    f"{path} is open elsewhere in this program. Close that corpus or connection first."
                ) from error
            elif not is_local and waited >= timeout:
                raise LockTimeoutError(
                    f"{path} is locked by another process, such as an open DuckDB shell or a running build. "
                    f"Close it and try again. A shell opened with `duckdb -readonly {path}` lets others read."
                ) from error
        if waited > 2 * READ_TIMEOUT_SECONDS and not is_reported:
            log_notice(f"Waiting for another process to close {path}.")
            is_reported = True
        time.sleep(_POLL_SECONDS)


def _attach_file(engine: DuckDBEngine, path: Path, writable: bool) -> ExitStack:
    mode = "read_write" if writable else "read_only"
    engine.execute(f"attach $path as store (type duckdb, {mode})", {"path": str(path.resolve())})
    attachment = ExitStack()
    try:
        attachment.enter_context(pin_lock(path, writable))
    except BaseException:
        _detach_file(engine)
        raise
    if writable:
        attachment.callback(remove_empty_wal, path)
    attachment.callback(_detach_file, engine)
    return attachment


def _detach_file(engine: DuckDBEngine) -> None:
    # The engine may be closed already, and a failed checkpoint leaves the committed data in the WAL.
    with suppress(duckdb.Error):
        engine.connection.execute("use memory; detach store")


def _is_lock_conflict(error: Exception) -> bool:
    return isinstance(error, BlockingIOError) or any(
        text in str(error) for text in ("Conflicting lock", "Could not set lock", "already open")
    )


def _describe_open_error(path: Path, error: Exception) -> DistsimError:
    if "Could not read enough bytes" in str(error):
        return DistsimError(f"{path} is truncated. Copy it again, or delete it and create it again.")
    if isinstance(error, OSError) or "Cannot open file" in str(error):
        return DistsimError(f"Cannot open the database {path}: {error}. Check its permissions.")
    return DistsimError(
        f"Cannot open the database {path}, which may be damaged: {error}. "
        "Restore it from a copy, or delete it and create it again."
    )


def _read_format_version(runner: Runner, path: Path) -> int | None:
    try:
        version = runner.engine.fetch_scalar(f"select max(version) from {STORE_SCHEMA}.format")
    except duckdb.CatalogException, duckdb.BinderException:
        if not runner.fetch_rows("database/objects", include_macros=True):
            return None
        version = None
    if not isinstance(version, int) or version < 1:
        raise DistsimError(f"{path} is a DuckDB database, but not distsim's. Choose another --db.")
    if version > FORMAT_VERSION:
        raise DistsimError(
            f"{path} has format {version}, but this distsim reads formats up to {FORMAT_VERSION}. "
            "Upgrade distsim."
        )
    return version
