"""The part of the Python API that runs on Spark."""

import functools
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Concatenate, Unpack

from pyspark.sql import DataFrame, SparkSession

from distsim.analysis.tables import TableQueries
from distsim.core.errors import DistsimError
from distsim.core.settings import Options, Settings
from distsim.engine.result import Result
from distsim.engine.runner import Runner
from distsim.spark.engine import SparkEngine
from distsim.spark.loader import load_counts, select_pos
from distsim.spark.paths import InputFile, find_input_files
from distsim.spark.search import rank_all_words
from distsim.spark.session import open_session


def check_measure(measure: str | None) -> None:
    if measure == "refined":
        raise DistsimError("--measure refined does not work with --engine spark. Use ppmi-cosine.")


class SparkQueries(TableQueries[SparkEngine]):
    def prepare_query(
        self, options: Options, **defaults: Unpack[Options]
    ) -> tuple[Runner[SparkEngine], Settings]:
        check_measure(options.get("measure"))
        return super().prepare_query(options, **defaults)


@contextmanager
def open_queries(spark: SparkSession, files: Sequence[InputFile]) -> Iterator[SparkQueries]:
    with closing(SparkEngine(spark)) as engine:
        yield SparkQueries(load_counts(engine, files), rank_all_words, select_pos)


def _return_frame[**P](
    query: Callable[Concatenate[SparkQueries, P], Result[SparkEngine]],
) -> Callable[Concatenate[SparkCorpus, P], DataFrame]:
    @functools.wraps(query, assigned=("__name__", "__doc__"))
    def run_query(corpus: SparkCorpus, /, *args: P.args, **kwargs: P.kwargs) -> DataFrame:
        if not corpus._queries.source.engine.frames:
            raise DistsimError("This corpus is closed. Query it inside its `with` block.")
        result = query(corpus._queries, *args, **kwargs)
        return result.engine.frames[result.table]

    return run_query


class SparkCorpus:
    """Counts that the executors hold. Its queries return DataFrames."""

    def __init__(self, queries: SparkQueries) -> None:
        self._queries = queries

    query = _return_frame(SparkQueries.query)
    thesaurus = _return_frame(SparkQueries.thesaurus)
    signatures = _return_frame(SparkQueries.signatures)
    counts = _return_frame(SparkQueries.counts)
    associations = _return_frame(SparkQueries.associations)


@contextmanager
def open(*files: str | os.PathLike[str], master: str | None = None) -> Iterator[SparkCorpus]:
    """Open count files or directories for a `with` block, in the active Spark session if there is one."""
    if not files:
        raise DistsimError("Name one or more count files or directories.")
    with (
        open_session(master) as spark,
        open_queries(spark, find_input_files(spark, [os.fspath(file) for file in files])) as queries,
    ):
        yield SparkCorpus(queries)
