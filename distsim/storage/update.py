"""The steps that `ingest` and `build` share.

An update computes the new tables in the in-memory schema `staged`, while it holds only a read lock. It then
takes the write lock to copy them in one transaction, so readers are blocked briefly and see all or nothing.
"""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from distsim.core.errors import DistsimError, log_notice
from distsim.core.progress import show_progress
from distsim.core.settings import DEFAULT_MEASURE
from distsim.engine.runner import Runner
from distsim.ncv.fields import MAX_TOTAL
from distsim.storage import database
from distsim.storage.database import (
    MODELS,
    attach_reader,
    attach_writer,
    bind_database,
    check_writable,
    qualify_models,
)
from distsim.storage.files import check_creatable, publish_file
from distsim.storage.locking import announce_write
from distsim.storage.writer import (
    NEIGHBOUR_TABLES,
    CatalogObject,
    Hooks,
    ignore_interrupts,
    list_objects,
    open_transaction,
    write_definitions,
)

MIN_COMPOUND_COUNT = 5

_EDITED_TABLES = {"sentences", "occurrences", "words"}
_METADATA_TABLES = {"properties", "documents", "document_names"}


class CountTables(NamedTuple):
    """The relations of a set of counts, and whether it comes from count files rather than documents."""

    nouns: str
    contexts: str
    triples: str
    is_ingested: bool = True


class Update:
    """A change to the database at `path`. `runner` reads its tables, or empty ones under `replace`."""

    def __init__(
        self, runner: Runner, path: Path, hooks: Hooks, replace: bool, attachment: ExitStack
    ) -> None:
        self.path, self.hooks, self.replace = path, hooks, replace
        self.timestamp = datetime.now(UTC).strftime("%F %T")
        self.is_new = not path.exists()
        self._attachment, self._start_time = attachment, time.monotonic()
        if self.is_new:
            check_creatable(path)
        else:
            check_writable(runner, path)
        self._version = None if self.is_new else attachment.enter_context(attach_reader(runner, path))
        self.objects: list[CatalogObject] = list_objects(runner) if self._version else []
        self._previous = bind_database(runner, path, self._version)
        self._state = self._previous.runner.fetch_rows("database/state")
        self.extends_counts = bool(self._version) and not replace
        self.stored = self._previous if self.extends_counts else bind_database(runner, path, None)
        self.runner = self.stored.runner
        self.runner.run_script("database/stage", {"default_measure": DEFAULT_MEASURE})
        self._is_recounted = False
        self._write_neighbours: Callable[[], None] | None = None

    def read_records(self, table: str) -> list[dict[str, Any]]:
        """Return the rows of a staged table, by column name."""
        cursor = self.runner.engine.execute(f"from staged.{table}")
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def stage_records(self, table: str, records: Iterable[Mapping[str, Any]]) -> None:
        """Replace the rows of a staged table."""
        rows = json.dumps(list(records), ensure_ascii=False, default=str)
        self.runner.run_script("database/stage_rows", {"rows": rows}, table=table)

    def recompute_counts(self, new_counts: CountTables | None = None) -> None:
        """Stage the sum of the ingested counts, `new_counts` and the documents, with its neighbours."""
        runner, tables = self.runner, self.runner.tables
        has_documents = runner.engine.fetch_scalar("select exists (from staged.documents)")
        parts = [new_counts] if new_counts else []
        with show_progress("Counting"):
            if runner.engine.fetch_scalar(f"select exists (from {tables['inputs']})"):
                triples = tables["ingested_counts" if self.stored.is_built else "triples"]
                parts.append(CountTables(tables["nouns"], tables["contexts"], triples))
            if has_documents:
                runner.run_script("build/count", {"min_compound_count": MIN_COMPOUND_COUNT})
                parts.append(CountTables("text_nouns", "text_contexts", "text_triples", is_ingested=False))
            self._stage_counts(parts, has_documents)
        if has_documents:
            staged = Runner(runner.engine, qualify_models(MODELS, "memory.staged"))
            self._write_neighbours = self.hooks.prepare_neighbours(staged)
        self._is_recounted = True

    def _stage_counts(self, parts: Sequence[CountTables], has_documents: bool) -> None:
        engine = self.runner.engine
        if len(parts) == 1 and not has_documents and not self.extends_counts:
            # The loader has summed the counts already.
            engine.execute(f"insert into staged.nouns by name from {parts[0].nouns} order by noun_id")
            engine.execute(
                f"insert into staged.contexts by name from {parts[0].contexts} order by context_id"
            )
            runner = Runner(engine, {"triples": parts[0].triples})
        elif parts:
            self.runner.run_script("database/merge", parts=parts, has_documents=has_documents)
            runner = Runner(engine, {"triples": "merged_triples"})
        else:
            runner = Runner(engine, {"triples": "staged.scored"})
        [(total,)] = runner.run_script("database/stage_totals")
        if not total:
            raise DistsimError(
                "Found no noun with a particle or another relation, as in 犬が走る, so nothing was stored. "
                "Check that the input is Japanese text, and check --encoding."
            )
        if total > MAX_TOTAL:
            raise DistsimError(f"The counts would add up to more than the limit of {MAX_TOTAL:,}.")
        totals = {name: f"staged.{name}" for name in ("noun_totals", "context_totals")}
        runner.bind(tables=totals).create_table("staged.scored", "database/scored")
        engine.drop_tables("merged_triples", "text_triples")

    def commit(self, summary: str | None, mode: int = 0o666) -> None:
        """Write the staged tables and log `summary`. A new file gets at most the permissions `mode`."""
        runner = self.runner
        self._attachment.close()
        with ExitStack() as reporting:
            with show_progress(f"Writing {self.path}"), ExitStack() as writing:
                if self.is_new:
                    temporary_path = runner.engine.directory / "new.duckdb"
                    # Later storage versions do not open in DuckDB 1.4.
                    runner.engine.execute(
                        "attach $path as store (storage_version 'v1.0.0')", {"path": str(temporary_path)}
                    )
                else:
                    self._lock_unchanged_database(writing)
                with open_transaction(runner, None if self.is_new else self.path):
                    dropped_tables = self._write_tables()
                    reporting.enter_context(ignore_interrupts())
                if self.is_new:
                    runner.engine.execute("detach store")
                    publish_file(temporary_path, self.path, mode)
            if summary:
                log_notice(summary)
            if self.replace and self._previous.is_built and not self._write_neighbours:
                log_notice("--replace also removed the documents that distsim build had added.")
            if "main.neighbours" in dropped_tables:
                log_notice(
                    "Removed the saved neighbours, which are out of date. To save them again, run: "
                    "distsim thesaurus --save"
                )

    def _lock_unchanged_database(self, stack: ExitStack) -> None:
        # The more work there is to lose, the longer it is worth waiting.
        timeout = max(database.WRITE_TIMEOUT_SECONDS, time.monotonic() - self._start_time)
        stack.enter_context(announce_write(self.path))
        version = stack.enter_context(attach_writer(self.runner, self.path, timeout))
        if version != self._version or self._previous.runner.fetch_rows("database/state") != self._state:
            raise DistsimError(
                f"Another process wrote to {self.path} in the meantime, so nothing was added. "
                "Run this command again."
            )

    def _write_tables(self) -> list[str]:
        """Copy the staged tables, and return the names of the outdated tables that were dropped."""
        edits_text_tables = self._is_recounted and self.stored.is_built
        replaced_tables = set(MODELS.values()) if self._is_recounted else _METADATA_TABLES
        objects = list_objects(self.runner) if self._is_recounted else []
        obsolete_tables = [f"{item.schema}.{item.name}" for item in objects if _is_saved_result(item)]
        self.runner.run_script(
            "database/write",
            obsolete_tables=obsolete_tables,
            replaced_tables=sorted(
                replaced_tables - _EDITED_TABLES if edits_text_tables else replaced_tables
            ),
            edits_text_tables=edits_text_tables,
        )
        if self._write_neighbours:
            self._write_neighbours()
        write_definitions(self.runner, self.hooks)
        return obsolete_tables


def _is_saved_result(item: CatalogObject) -> bool:
    is_saved_state = item.schema == "distsim_store" and item.name.startswith("saved_")
    is_neighbours = item.schema == "main" and item.name in NEIGHBOUR_TABLES
    return item.kind == "table" and item.is_managed and (is_saved_state or is_neighbours)


@contextmanager
def open_update(runner: Runner, path: Path, hooks: Hooks, replace: bool) -> Iterator[Update]:
    """Yield an update of the database at `path`, which is left unchanged unless `commit` is called."""
    with ExitStack() as attachment:
        yield Update(runner, path, hooks, replace, attachment)
