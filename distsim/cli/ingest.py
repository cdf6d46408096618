"""`distsim ingest`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from distsim import api
from distsim.cli.option_groups import has_piped_data
from distsim.cli.options import Encoding, MemoryLimit, SkipBadLines, Threads
from distsim.core.resources import SAMPLE
from distsim.io.streams import STDIN, UTF8
from distsim.storage.database import DEFAULT_PATH


def ingest(
    files: Annotated[
        list[str] | None, Argument(metavar="FILE...", help="NCV or Parquet files; - is standard input.")
    ] = None,
    db: Annotated[Path, Option(help="The database. It is created if need be.")] = DEFAULT_PATH,
    sample: Annotated[bool, Option("--sample", help="Add the bundled sample.")] = False,
    replace: Annotated[
        bool, Option("--replace", help="Start the counts again. Your own tables stay.")
    ] = False,
    again: Annotated[
        bool, Option("--again", help="Add a file even if its content or its path is known.")
    ] = False,
    encoding: Encoding = UTF8,
    skip_bad_lines: SkipBadLines = False,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Add count files to a database: all of them, or none.

    Examples:
    distsim ingest monday.ncv tuesday.ncv.gz
    distsim extract news.txt | distsim ingest - --db news.duckdb
    """
    named = [*(files or ()), *[str(SAMPLE)] * sample]
    api.ingest(
        *named or [STDIN] * has_piped_data(),
        db=db,
        replace=replace,
        again=again,
        encoding=encoding,
        skip_bad_lines=skip_bad_lines,
        threads=threads,
        memory_limit=memory_limit,
    )
