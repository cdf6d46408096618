"""Writing a Spark result: as a directory of Parquet parts, or through the driver to a stream."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import pyarrow as pa
from pyspark.sql import SparkSession

from distsim.core.errors import DistsimError
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.result import Result, format_provenance
from distsim.io.destination import Destination, Format
from distsim.io.writers import write_batches
from distsim.spark.engine import SparkEngine
from distsim.spark.paths import is_uri, list_remote_files, to_hadoop_path

# Records the version and the settings, and marks the directory as safe to replace.
PROVENANCE_FILE = "_distsim.json"
_PART_NAME = re.compile(r"part-.*\.parquet|_SUCCESS|\..*\.crc")


def create_writer(
    spark: SparkSession, output: str | None, format: Format | None, inputs: Sequence[str]
) -> Callable[[Result[SparkEngine]], None]:
    """Validate `--output` and `--format` before the job runs, and return the result's writer."""
    if output is None or output == "-":
        return partial(_write_stream, Destination.from_options(None, format))
    output = output.removeprefix("file://")
    path = Path(output)
    is_device = path.exists() and not (path.is_file() or path.is_dir())
    is_parquet = format == "parquet" if format else path.suffix.lower() in ("", ".parquet")
    if is_uri(output):
        if not is_parquet:
            raise DistsimError(f"Spark writes only Parquet to {output}. Add --format parquet.")
        _check_remote_directory(spark, output.rstrip("/"), inputs)
        return partial(write_remote_directory, output.rstrip("/"))
    if is_parquet and not is_device:
        _check_local_directory(path.resolve(), inputs)
        return partial(_write_local_directory, path.resolve())
    return partial(_write_stream, Destination.from_options(path, format, inputs))


def _check_replaceable(
    directory: object, holds_input: bool, names: Iterable[str], has_provenance: bool
) -> None:
    if holds_input:
        raise DistsimError(f"{directory} is or holds an input, and would be lost. Choose another --output.")
    names = set(names) - {PROVENANCE_FILE}
    if names and not (has_provenance and all(map(_PART_NAME.fullmatch, names))):
        raise DistsimError(f"{directory} holds files that distsim did not write. Choose another --output.")


def _check_local_directory(directory: Path, inputs: Sequence[str] = ()) -> None:
    if not directory.parent.is_dir():
        raise DistsimError(f"Cannot write {directory}: its parent directory does not exist. Create it first.")
    holds_input = any(Path(path).resolve().is_relative_to(directory) for path in inputs)
    if directory.is_file() and not holds_input:
        raise DistsimError(f"{directory} is a file, but Spark writes a directory. Choose another --output.")
    names = os.listdir(directory) if directory.is_dir() else []
    _check_replaceable(directory, holds_input, names, PROVENANCE_FILE in names)


def _check_remote_directory(spark: SparkSession, uri: str, inputs: Sequence[str] = ()) -> None:
    locations = {file.location for file in list_remote_files(spark, uri) or ()}
    has_provenance = list_remote_files(spark, f"{uri}/{PROVENANCE_FILE}") is not None
    _check_replaceable(
        uri, not locations.isdisjoint(inputs), map(os.path.basename, locations), has_provenance
    )


def _write_local_directory(directory: Path, result: Result[SparkEngine]) -> None:
    """Write the parts beside `directory`, and rename them into its place once all are complete."""
    with tempfile.TemporaryDirectory(prefix=".distsim-", dir=directory.parent) as staging:
        new, old = Path(staging, "new"), Path(staging, "old")
        result.engine.frames[result.table].write.parquet(to_hadoop_path(str(new)), compression="zstd")
        (new / PROVENANCE_FILE).write_text(f"{format_provenance(result.metadata)}\n", "utf-8")
        _check_local_directory(directory)  # The job may have taken hours.
        try:
            if directory.exists():
                new.chmod(directory.stat().st_mode)
                directory.rename(old)
            new.rename(directory)
        finally:
            if old.exists() and not directory.exists():
                old.rename(directory)


def write_remote_directory(uri: str, result: Result[SparkEngine]) -> None:
    """Write through Spark's output committer, since its public API cannot rename or write a single file."""
    spark = result.engine.spark
    _check_remote_directory(spark, uri)
    result.engine.frames[result.table].write.parquet(uri, mode="overwrite", compression="zstd")
    provenance = spark.createDataFrame([(format_provenance(result.metadata),)], "value string")
    provenance.coalesce(1).write.text(f"{uri}/{PROVENANCE_FILE}")


def _write_stream(destination: Destination, result: Result[SparkEngine]) -> None:
    """The driver holds one partition at a time, transferred as Arrow batches rather than as rows."""
    frame = result.engine.frames[result.table]
    schema = frame.limit(0).toArrow().schema
    serialized = frame.mapInArrow(_serialize_batches, "batch binary").toLocalIterator()
    batches = (pa.ipc.read_record_batch(pa.py_buffer(row.batch), schema) for row in serialized)
    with DuckDBEngine() as engine:
        write_batches(engine, schema, batches, destination, result.metadata)


def _serialize_batches(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        yield pa.record_batch({"batch": [batch.serialize().to_pybytes()]})
