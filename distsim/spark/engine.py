"""The Engine protocol on a Spark session, classic or Spark Connect."""

import os
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession, functions, is_remote

from distsim.engine.protocol import Dialect, Parameters, Row
from distsim.engine.templates import list_parameters, substitute_parameters

_MAX_BROADCAST_ROWS = 500_000
_DIMENSION_TABLES = ("noun_totals", "context_totals", "indexed_nouns", "buckets")

_CONFIG = {
    # Spark inserts bound values into the text as literals, where `${…}` and `\` must stay unchanged.
    "spark.sql.variable.substitute": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    # An unreadable file is an error, whatever the cluster's defaults are.
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    # Split the join partition of a frequent noun or context.
    "spark.sql.adaptive.enabled": "true",
    "spark.sql.adaptive.forceOptimizeSkewedJoin": "true",
    # collect_list falls back to sorting above this many groups per task; the default is 128.
    "spark.sql.objectHashAggregate.sortBased.fallbackThreshold": "200000",
    # Count the pairs of a block in one hash table rather than a partial and a final one.
    "spark.sql.execution.combineAdjacentAggregation": "true",
    # Sort for a larger --top, since every task would preallocate a heap of that size.
    "spark.sql.execution.topKSortFallbackThreshold": "1000000",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "200000",
    # Spark formats the plan again after every stage.
    "spark.sql.ui.explainMode": "simple",
}


def _compute_ln(values: pa.Array) -> pa.Array:
    return pc.ln(values)


def _compute_pow(bases: pa.Array, exponents: pa.Array) -> pa.Array:
    return pc.power(bases, exponents.cast(pa.string()).cast(pa.float64()))  # A literal arrives as a decimal.


class SparkEngine:
    """Keeps its views and configuration apart from the caller's, by a child session and a name prefix."""

    dialect: Dialect = "spark"

    def __init__(self, parent: SparkSession) -> None:
        # Spark Connect attaches every checkpoint to the active session, so a child session cannot work.
        self.spark = parent if is_remote() else parent.newSession()
        self.frames: dict[str, DataFrame] = {}
        self._view_prefix = f"distsim_{os.urandom(4).hex()}_"
        self._previous_config: dict[str, str | None] = {}
        for name, value in _CONFIG.items():
            self.set_config(name, value)
        for name, function in {"distsim_ln": _compute_ln, "distsim_pow": _compute_pow}.items():
            self.spark.udf.register(name, functions.arrow_udf(function, "double"))  # type: ignore[attr-defined]

    @cached_property
    def parallelism(self) -> int:
        """The cluster's default parallelism, which is the number of partitions of `range`."""
        return self.spark.range(1 << 16).select(functions.spark_partition_id()).distinct().count()

    def set_config(self, name: str, value: str) -> None:
        """Set a configuration value until `close`."""
        self._previous_config.setdefault(name, self.spark.conf.get(name, None))
        self.spark.conf.set(name, value)

    def create_frame(self, sql: str, parameters: Parameters) -> DataFrame:
        if aliases := [
            f"{name} as (select * from {self._view_prefix}{name})" for name in self.frames if name in sql
        ]:
            sql = f"with {', '.join(aliases)} select * from (\n{sql}\n)"
        arguments = {name: parameters[name] for name in list_parameters(sql)}
        return self.spark.sql(substitute_parameters(sql, lambda name: f":{name}"), arguments)

    def register_frame(self, name: str, frame: DataFrame) -> None:
        frame.createOrReplaceTempView(self._view_prefix + name)
        self.frames[name] = frame

    def create_view(self, name: str, sql: str, parameters: Parameters) -> None:
        self.register_frame(name, self.create_frame(sql, parameters))

    def create_table(self, name: str, sql: str, parameters: Parameters) -> int:
        # A checkpoint, because Spark's cache would miss on bound parameters and read the input again.
        frame = self.create_frame(sql, parameters)
        is_reliable = self.spark.conf.get("spark.checkpoint.dir", None) is not None
        frame = frame.checkpoint() if is_reliable else frame.localCheckpoint(eager=False)
        row_count = frame.count()
        # Spark has no statistics for a checkpoint, and a broadcast join with a small one needs no shuffle.
        is_small = name.endswith(_DIMENSION_TABLES) and row_count <= _MAX_BROADCAST_ROWS
        self.register_frame(name, frame.hint("broadcast") if is_small else frame)
        return row_count

    def fetch_rows(self, sql: str, parameters: Parameters) -> list[Row]:
        return [tuple(row) for row in self.create_frame(sql, parameters).collect()]

    def close(self) -> None:
        """Drop the views and restore the configuration. Spark frees unreferenced checkpoints."""
        while self.frames:
            self.spark.catalog.dropTempView(self._view_prefix + self.frames.popitem()[0])
        for name, value in self._previous_config.items():
            if value is None:
                self.spark.conf.unset(name)
            else:
                self.spark.conf.set(name, value)
