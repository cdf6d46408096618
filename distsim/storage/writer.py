"""The write transaction, which also migrates the database and replaces its views and macros."""

import json
import os
import signal
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from distsim.core.errors import DistsimError, log_notice
from distsim.core.settings import DEFAULT_MEASURE, Measure, Settings
from distsim.core.version import VERSION
from distsim.engine.runner import Runner
from distsim.engine.templates import Macro
from distsim.storage.database import (
    FORMAT_1_MODELS,
    FORMAT_VERSION,
    TEXT_MODELS,
    Database,
    qualify_models,
)
from distsim.storage.files import create_wal, get_wal_path

NEIGHBOUR_TABLES = ("neighbours", "neighbours_settings")
COUNT_VIEWS = ("counts", "associations")
TEXT_VIEWS = ("documents", "sentences", "examples")


@dataclass(frozen=True)
class Hooks:
    """What a write needs from the analysis layer.

    `compile_macros` receives the relation of each model, and the default measure.
    `prepare_neighbours` receives a runner on the new
    counts of a built database, and returns a function that stores its results inside the transaction.
    """

    compile_macros: Callable[[Mapping[str, str], Measure], Iterable[Macro]]
    prepare_neighbours: Callable[[Runner], Callable[[], None]]


class CatalogObject(NamedTuple):
    """A table, view or macro. `is_managed` is true if distsim created it."""

    kind: str
    schema: str
    name: str
    is_managed: bool


def list_objects(runner: Runner, include_macros: bool = False) -> list[CatalogObject]:
    """Return the objects of the attached database."""
    return [
        CatalogObject(*row) for row in runner.fetch_rows("database/objects", include_macros=include_macros)
    ]


def check_names_free(
    objects: Iterable[CatalogObject], relations: Collection[str], macros: Collection[str] = ()
) -> None:
    """Raise an error if the user created one of the relations or macros that a write would replace."""
    for kind, schema, name, is_managed in objects:
        if schema == "main" and not is_managed and name in (macros if kind == "macro" else relations):
            raise DistsimError(
                f"The database has a {kind} `{name}` of your own, and distsim needs that name. Rename yours."
            )


def check_can_save(database: Database) -> None:
    """Raise, before a thesaurus is computed, the error that saving it would raise."""
    check_names_free(list_objects(database.runner), NEIGHBOUR_TABLES)


def save_thesaurus(
    database: Database,
    table: str,
    settings_record: Mapping[str, Any],
    hooks: Hooks,
    write_state: Callable[[], object] | None = None,
) -> None:
    """Store `table` as the neighbours of a writable database. `write_state` runs in the same transaction."""
    runner = database.runner
    objects = list_objects(runner)
    check_names_free(objects, NEIGHBOUR_TABLES)
    with open_transaction(runner, database.path):
        runner.run_script(
            "database/save_neighbours",
            {"settings": json.dumps(settings_record, ensure_ascii=False)},
            thesaurus=table,
            obsolete_views=_list_managed_names(objects, "view", NEIGHBOUR_TABLES),
        )
        if write_state:
            write_state()
        write_definitions(runner, hooks)


def _list_managed_names(objects: Iterable[CatalogObject], kind: str, names: Collection[str]) -> list[str]:
    return [
        item.name for item in objects if item.is_managed and item[:2] == (kind, "main") and item.name in names
    ]


def write_definitions(runner: Runner, hooks: Hooks) -> None:
    """Inside a transaction, migrate the database, and replace its views and macros."""
    write_id = os.urandom(6).hex()
    parameters = {
        "format_version": FORMAT_VERSION,
        "version": VERSION,
        "default_measure": DEFAULT_MEASURE,
        "write_id": write_id,
    }
    runner.run_script("database/migrate", parameters)
    column_comments: dict[str, dict[str, str]] = dict(runner.fetch_rows("database/column_comments"))
    models = (
        FORMAT_1_MODELS | TEXT_MODELS | {name: name for name in column_comments if name.startswith("saved_")}
    )
    macro_schema = f"distsim_{write_id}"
    [(default_measure, is_built, *_)] = runner.fetch_rows("database/summary")
    macros = list(hooks.compile_macros(qualify_models(models, macro_schema), default_measure))
    objects = list_objects(runner, include_macros=True)
    views = COUNT_VIEWS + TEXT_VIEWS * is_built
    # The neighbours of a build are visible unless `thesaurus --save` or the user has taken their names.
    taken_names = {o.name for o in objects if o.schema == "main" and (o.kind, o.is_managed) != ("view", True)}
    if "saved_neighbours" in models and taken_names.isdisjoint(NEIGHBOUR_TABLES):
        views += NEIGHBOUR_TABLES
    check_names_free(objects, views, [macro.name for macro in macros])
    settings_record = Settings.from_options(measure=default_measure).to_record() | {"min_score": None}
    runner.bind(tables=qualify_models(models, "distsim_store")).run_script(
        "database/definitions",
        views=views,
        macros=macros,
        macro_schema=macro_schema,
        macro_tables={table: column_comments[table] for table in models.values()},
        default_settings=json.dumps(settings_record),
        obsolete_views=_list_managed_names(objects, "view", TEXT_VIEWS + NEIGHBOUR_TABLES),
        obsolete_schemas={
            item.schema
            for item in objects
            if item.is_managed and item.kind == "view" and item.schema.startswith("distsim_")
        },
    )


@contextmanager
def open_transaction(runner: Runner, path: Path | None) -> Iterator[None]:
    """Run the block as one transaction, with `store` as the database in use.

    `path` is None for a temporary file, which is moved without its WAL, so that its checkpoint must succeed.
    """
    engine = runner.engine
    if path:
        create_wal(path)
    # The commit alone must decide the outcome, so it may not start a checkpoint that could fail.
    engine.execute("set checkpoint_threshold = '1000TB'; use store; begin")
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):
            engine.execute("rollback; use memory")
        raise
    with ignore_interrupts():
        engine.execute("commit; use memory")
        try:
            engine.execute("checkpoint store")
        except duckdb.Error as error:
            if path is None:
                raise
            log_notice(f"The change is saved in {get_wal_path(path)}. Keep it beside the database. ({error})")


@contextmanager
def ignore_interrupts() -> Iterator[None]:
    """Ignore SIGINT, SIGTERM and SIGHUP, which would otherwise report a committed write as a failure."""
    names = ("SIGINT", "SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
