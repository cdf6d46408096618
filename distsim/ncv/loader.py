"""Loading sources into the engine as the source models: nouns, contexts, triples, their totals and PMI."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise

import pyarrow as pa

from distsim.core.errors import DistsimError, format_count
from distsim.core.progress import show_progress
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.parallel import run_parallel_statements
from distsim.engine.runner import SOURCE_MODELS, Runner
from distsim.ncv.fields import MAX_TOTAL, WORD_COLUMNS
from distsim.ncv.reader import CountReader
from distsim.ncv.sorter import SortedRun, sort_rows
from distsim.ncv.sources import CountSource
from distsim.ncv.validation import Rows
from distsim.ncv.vocabulary import Vocabulary

MAX_RUN_ROW_COUNT = 1 << 24
_MAX_CONTEXT_ID = 2**31 - 1
# Sorting a run takes about 45 bytes a row outside DuckDB, so it stays below half of --memory-limit.
_MEMORY_LIMIT_PER_RUN_ROW = 100
_BATCHES_PER_PARTITION = 2


def load_counts(
    runner: Runner, sources: Sequence[CountSource], skip_bad_lines: bool = False, allow_empty: bool = False
) -> tuple[Runner, list[int]]:
    """Read and sum `sources`. Return a runner that has the source models, and the rows of each source."""
    staging = Runner(runner.engine)
    description = sources[0].name if len(sources) == 1 else format_count(len(sources), "file")
    with ThreadPoolExecutor(runner.engine.threads) as executor, show_progress(f"Reading {description}"):
        reader = CountReader(executor, skip_bad_lines)
        vocabularies = {column: reader.validator.vocabularies[column] for column in WORD_COLUMNS}
        _create_triples(staging, reader.iter_rows(sources), vocabularies, executor)
        staging = staging.bind(tables={"triples": "triples"}).materialize("noun_totals")
        staging = staging.materialize("context_totals")
        staging.create_view("pmi", "pmi")
        row_counts = [status.row_count for status in reader.statuses]
        parameters = {
            "particle_count": len(vocabularies["particle"]),
            "paths": [source.name for source in sources],
            "rows": row_counts,
        }
        tables = {f"{column}_vocabulary": words.to_table() for column, words in vocabularies.items()}
        with _register_tables(runner.engine, tables):
            ((total,),) = staging.run_script("staging/words", parameters)
    if not total and not allow_empty:
        raise DistsimError("Every count is 0, so there is nothing to compare. Check the count column.")
    if total > MAX_TOTAL:
        raise DistsimError(
            f"The counts add up to more than the limit of {MAX_TOTAL:,}. Check the count column."
        )
    return runner.bind(tables={model: model for model in (*SOURCE_MODELS, "inputs")}), row_counts


@contextmanager
def _register_tables(engine: DuckDBEngine, tables: Mapping[str, pa.Table]) -> Iterator[None]:
    for name, table in tables.items():
        engine.connection.register(name, table)
    yield
    for name in tables:
        engine.connection.unregister(name)


def _create_triples(
    runner: Runner, chunks: Iterable[Rows], vocabularies: Mapping[str, Vocabulary], executor: Executor
) -> None:
    """Hand the rows to DuckDB in sorted runs, so that it can sum one small range of nouns at a time.

    Most count files are summed already. If the only run repeats no triple, it is the table `triples`.
    """
    engine = runner.engine
    ((memory_limit,),) = runner.run_script("staging/start")
    max_row_count = min(MAX_RUN_ROW_COUNT, memory_limit // _MEMORY_LIMIT_PER_RUN_ROW)
    buffer: list[Rows] = []
    batch_start_ids: list[int] = []

    def store_buffer(is_only_run: bool) -> None:
        run = _sort_run(buffer, vocabularies, executor)
        buffer.clear()
        pa.default_memory_pool().release_unused()
        with _register_tables(engine, {"sorted_run": run.table}):
            if is_only_run and run.is_summed:
                engine.fetch_rows("insert into triples from sorted_run")
            else:
                engine.fetch_rows(
                    "insert into staged_rows select *, $n from sorted_run", {"n": run.particle_count}
                )
                batch_start_ids.extend(ids[0].as_py() for ids in run.table["noun_id"].chunks)

    buffered_row_count = 0
    for rows in chunks:
        if buffered_row_count >= max_row_count:
            store_buffer(is_only_run=False)
            buffered_row_count = 0
        buffer.append(rows)
        buffered_row_count += len(rows.counts)
    store_buffer(is_only_run=not batch_start_ids)
    if batch_start_ids:
        boundaries = sorted({*sorted(batch_start_ids)[::_BATCHES_PER_PARTITION], len(vocabularies["noun"])})
        parameters = {"particle_count": len(vocabularies["particle"])}
        run_parallel_statements(
            runner.bind(overrides={"lines": "staging/lines"}, parameters=parameters),
            ({"start_id": start, "end_id": end} for start, end in pairwise(boundaries)),
            lambda worker, noun_range: worker.insert_rows("triples", "triples", noun_range),
        )
    engine.drop_tables("staged_rows")


def _sort_run(
    chunks: Sequence[Rows], vocabularies: Mapping[str, Vocabulary], executor: Executor
) -> SortedRun:
    _, particle_count, verb_count = sizes = list(map(len, vocabularies.values()))
    if particle_count * verb_count > _MAX_CONTEXT_ID:
        raise DistsimError(
            f"{particle_count:,} particles × {verb_count:,} verbs is above the limit of {_MAX_CONTEXT_ID:,}. "
            "Check that the second column holds particles."
        )
    return sort_rows(chunks, sizes, executor)
