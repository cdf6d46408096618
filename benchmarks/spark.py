"""Check that Spark gives DuckDB's rows, and time each engine from a count file to Parquet.

Spark starts once, so its first job also warms up the JVM.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import duckdb
from runs import print_header, print_row

from distsim.cli.application import run_command
from distsim.spark.session import open_session


def time_command(*arguments: str) -> float:
    start = time.perf_counter()
    if status := run_command(list(arguments)):
        sys.exit(status)
    return time.perf_counter() - start


def read_rows(path: Path) -> list[tuple[Any, ...]]:
    return duckdb.connect().read_parquet(str(path)).fetchall()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="a count file")
    parser.add_argument("--master")
    parser.add_argument("--jobs", nargs="+", default=["query --particles 6", "thesaurus --particles 6"])
    options = parser.parse_args()
    with open_session(options.master), tempfile.TemporaryDirectory() as directory:
        print_header("Job", "Rows", "DuckDB", "Spark")
        local, parts = Path(directory, "local.parquet"), Path(directory, "parts.parquet")
        for job in options.jobs:
            command = [*job.split(), options.file, "--output"]
            seconds = (
                time_command(*command, str(local)),
                time_command(*command, str(parts), "--engine", "spark"),
            )
            if read_rows(parts / "*.parquet") != (expected := read_rows(local)):
                sys.exit(f"The engines disagree on {job}.")
            print_row([f"`{job}`", f"{len(expected):,}", *(f"{value:.1f} s" for value in seconds)])


if __name__ == "__main__":
    main()
