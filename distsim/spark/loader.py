"""Reading count files into the source models, on the executors."""

import os
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby

from pyspark.sql import DataFrame
from pyspark.sql.types import FractionalType

from distsim.core.errors import DistsimError
from distsim.core.relations import PARTICLES, RELATIONS, Pos
from distsim.engine.runner import SOURCE_MODELS, Runner
from distsim.ncv.columns import locate_columns
from distsim.ncv.fields import MAX_TOTAL
from distsim.spark import validation
from distsim.spark.engine import SparkEngine
from distsim.spark.paths import InputFile, to_glob

_INPUT_BYTES_PER_PARTITION = 16 << 20
_DEFAULT_PARTITION_COUNT = "200"
_EXPECTED_FORMAT = (
    "Spark reads tab-separated UTF-8 lines, plain, .gz or .bz2, such as: 悪口\tを\t言い放つ\t81"
)


def load_counts(engine: SparkEngine, files: Sequence[InputFile]) -> Runner[SparkEngine]:
    """Read, validate and sum `files`, and return a runner that has the source models."""
    if engine.spark.conf.get("spark.sql.shuffle.partitions") == _DEFAULT_PARTITION_COUNT:
        partition_count = sum(file.size for file in files) // _INPUT_BYTES_PER_PARTITION
        engine.set_config("spark.sql.shuffle.partitions", str(max(partition_count, engine.parallelism)))
    lines = reduce(lambda a, b: a.union(b), _read_lines(Runner(engine), files))
    engine.register_frame("count_rows", lines.mapInArrow(validation.parse_batches, validation.SCHEMA))
    runner = _create_source_models(Runner(engine), "")
    [(total, has_known_particle, error)] = runner.fetch_rows(
        "spark/summary", {"relations": ",".join(RELATIONS)}
    )
    if error:
        raise DistsimError(f"{error}\nFix that line. {_EXPECTED_FORMAT}")
    if not total:
        raise DistsimError(f"The input has no counts above 0. {_EXPECTED_FORMAT}")
    if not has_known_particle:
        raise DistsimError(f"The particle column has none of {' '.join(PARTICLES)}. {_EXPECTED_FORMAT}")
    if total > MAX_TOTAL:
        raise DistsimError(f"The counts add up to more than {MAX_TOTAL:,}. Check the fourth column.")
    return runner


def select_pos(source: Runner[SparkEngine], pos: Pos) -> Runner[SparkEngine]:
    """Return a runner whose source models have words of `pos` in the noun column."""
    if pos == "noun":
        return source
    source.create_view(f"{pos}_count_rows", "spark/transposed_rows", {"pos": pos})
    return _create_source_models(source, f"{pos}_")


def _create_source_models(runner: Runner[SparkEngine], prefix: str) -> Runner[SparkEngine]:
    runner = runner.bind(tables={model: prefix + model for model in ("count_rows", *SOURCE_MODELS)})
    for model in ("triples", "noun_totals", "context_totals"):
        runner.create_table(prefix + model, model)
    for model, template in {"nouns": "spark/nouns", "contexts": "spark/contexts", "pmi": "pmi"}.items():
        runner.create_view(prefix + model, template)
    return runner


def _read_lines(runner: Runner[SparkEngine], files: Sequence[InputFile]) -> Iterator[DataFrame]:
    """Yield the rows of spark/lines.sql: one scan for all text, and one for each run of Parquet parts."""
    reader = runner.engine.spark

    def select_lines(frame: DataFrame, columns: dict[str, bool] | None) -> DataFrame:
        view = f"files_{len(runner.engine.frames)}"
        runner.engine.register_frame(view, frame)
        return runner.engine.create_frame(runner.compile_sql("spark/lines", source=view, columns=columns), {})

    if patterns := [to_glob(file.location) for file in files if not file.is_parquet]:
        yield select_lines(reader.read.text(patterns).select("_metadata", "value"), None)
    for _, group in groupby((file.location for file in files if file.is_parquet), _get_part_group):
        locations = list(group)
        table = reader.read.option("mergeSchema", True).parquet(*map(to_glob, locations))
        if not (indexes := locate_columns(table.columns, locations[0])):
            raise DistsimError(
                f"{locations[0]} needs the columns noun, particle, verb and count, "
                f"but has {', '.join(table.columns)}."
            )
        columns = {name: isinstance(table.schema[i].dataType, FractionalType) for name, i in indexes.items()}
        yield select_lines(
            table.select("_metadata", *(table[i].alias(name) for name, i in indexes.items())), columns
        )


def _get_part_group(location: str) -> str:
    """The parts of one dataset share a schema. Any other Parquet file may have its own."""
    directory, name = os.path.split(location)
    return directory if name.startswith(("part-", "data_")) else location
