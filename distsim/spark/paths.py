"""Input files on Spark: local paths, or URIs such as s3a://bucket/counts."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession

from distsim.core.errors import DistsimError
from distsim.io.paths import expand_paths
from distsim.io.probe import is_parquet, read_file_prefix


@dataclass(frozen=True)
class InputFile:
    """`location` is an absolute path for a local file, and a URI for any other."""

    location: str
    size: int
    is_parquet: bool


def is_uri(location: str) -> bool:
    return re.match(r"[a-z][a-z0-9+.-]+://", location) is not None


def to_hadoop_path(location: str) -> str:
    if is_uri(location):
        return location
    if ":" in os.path.basename(location):
        raise DistsimError(f"Spark cannot use {location}, since its name has a colon. Rename it.")
    return f"file:{location}"


def to_glob(location: str) -> str:
    """Return a pattern that matches only `location`, since Spark reads every input path as a pattern."""
    return re.sub(r"[][{}*?\\]", r"\\\g<0>", to_hadoop_path(location))


def find_input_files(spark: SparkSession, names: Iterable[str]) -> list[InputFile]:
    """Return each file that `names` stand for, once."""
    names = list(names)
    local_paths = [name for name in names if not is_uri(name)]
    for path in local_paths:
        if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
            raise DistsimError(f"Spark cannot read {path}, a pipe or device. Save the counts to a file.")
    files = [_describe_local_file(path) for path in expand_paths(local_paths, "counts")]
    for uri in filter(is_uri, names):
        if not (listed := list_remote_files(spark, uri)):
            raise DistsimError(f"Cannot read {uri}: there is no file at that location. Check the URI.")
        files += listed
    return list({file.location: file for file in files}.values())


def _describe_local_file(path: str) -> InputFile:
    if (name := os.path.basename(path)).startswith((".", "_")):
        raise DistsimError(f"Spark skips {path}, since its name starts with {name[0]}. Rename it.")
    has_parquet_magic = is_parquet(read_file_prefix(path, 8))
    return InputFile(
        os.path.abspath(path), os.path.getsize(path), name.endswith(".parquet") or has_parquet_magic
    )


def list_remote_files(spark: SparkSession, uri: str) -> list[InputFile] | None:
    """Return the files at or below `uri` that are not hidden or empty, or None if it does not exist."""
    try:
        listing = spark.read.format("binaryFile").option("recursiveFileLookup", True).load(to_glob(uri))
        rows = listing.select("_metadata.file_path", "length").collect()
    except AnalysisException as error:
        if error.getCondition() != "PATH_NOT_FOUND":
            raise
        return None
    return [
        InputFile(re.sub("^file:/+", "/", unquote(path)), size, path.endswith(".parquet"))
        for path, size in sorted(rows)
    ]
