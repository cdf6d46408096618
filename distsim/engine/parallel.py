"""Executing many small statements concurrently, each on one core."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from distsim.engine.duckdb_engine import DuckDBCursor
from distsim.engine.interrupts import run_interruptible_tasks
from distsim.engine.runner import Runner

# These statements spell out their join order and must plan quickly, so all other optimizers are disabled.
_ENABLED_OPTIMIZERS = {
    "column_lifetime",
    "common_subexpressions",
    "cte_inlining",
    "expression_rewriter",
    "filter_pushdown",
    "statistics_propagation",
    "top_n",
    "unused_columns",
}


def run_parallel_statements[Job](
    runner: Runner, jobs: Iterable[Job], run_job: Callable[[Runner[DuckDBCursor], Job], object]
) -> None:
    """Call `run_job` for each job, with one cursor per thread. An exception or SIGINT cancels all jobs.

    `jobs` is consumed lazily, under a lock, so a generator can react to the results of earlier jobs.
    """
    engine = runner.engine
    cursors = [DuckDBCursor(engine.connection.cursor()) for _ in range(engine.threads)]
    queue = threading.serialize_iterator(jobs)
    cancelled = threading.Event()

    def run_worker(cursor: DuckDBCursor) -> None:
        worker_runner = runner.with_engine(cursor)
        for job in queue:
            if cancelled.is_set():
                return
            run_job(worker_runner, job)

    def cancel_workers() -> None:
        cancelled.set()
        for cursor in cursors:
            cursor.connection.interrupt()

    disabled = {name for (name,) in engine.fetch_rows("from duckdb_optimizers()")} - _ENABLED_OPTIMIZERS
    # With threads = 1, DuckDB executes each statement on the thread that submits it.
    engine.execute("set threads = 1; set disabled_optimizers = $names", {"names": ",".join(disabled)})
    try:
        with ThreadPoolExecutor(len(cursors)) as executor:
            run_interruptible_tasks(executor, [partial(run_worker, c) for c in cursors], cancel_workers)
    finally:
        for cursor in cursors:
            cursor.close()
        engine.execute("set threads = $threads; reset disabled_optimizers", {"threads": engine.threads})
