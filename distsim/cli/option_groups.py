"""The option groups of the commands that query a corpus: its source, the definitions, and the output."""

import os
import stat
import sys
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from typer import Argument, Option

from distsim.api import Queries
from distsim.cli.options import Encoding, MemoryLimit, Output, OutputFormat, SkipBadLines, Threads
from distsim.core.errors import DistsimError, log_notice
from distsim.core.relations import Pos
from distsim.core.resources import SAMPLE
from distsim.core.settings import Measure, Options, Settings
from distsim.io.paths import expand_paths
from distsim.io.streams import STDIN, UTF8, get_display_name, read_words
from distsim.storage.database import DEFAULT_PATH


def is_stdin_redirected() -> bool:
    """Whether standard input is a pipe, a socket or a file, rather than a terminal or /dev/null."""
    try:
        return not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)
    except AttributeError, OSError, ValueError:
        return False


def has_piped_data() -> bool:
    """Whether standard input is redirected and not empty. This blocks until the producer writes or exits."""
    return is_stdin_redirected() and bool(cast(BufferedReader, sys.stdin.buffer).peek(1))


@dataclass
class Source:
    """Where the counts come from, and the resources to use on them."""

    files: Annotated[
        list[str] | None,
        Argument(
            metavar="[SOURCE]...",
            help="Count files; - is standard input. Default: distsim.duckdb, or else data piped in.",
        ),
    ] = None
    db: Annotated[
        Path | None, Option(help="A database made by build or ingest.", rich_help_panel="Source")
    ] = None
    sample: Annotated[bool, Option("--sample", help="The bundled sample.", rich_help_panel="Source")] = False
    encoding: Encoding = UTF8
    skip_bad_lines: SkipBadLines = False
    threads: Threads = None
    memory_limit: MemoryLimit = None

    def resolve_paths(self, default_to_sample: bool = False) -> list[str | Path]:
        """Set `files` or `db`, with a notice if the user named neither, and return the input paths."""
        if bool(self.files) + (self.db is not None) + self.sample > 1:
            raise DistsimError(
                "Name one source: files, --db or --sample. To add files to a database, use ingest."
            )
        if not (self.files or self.db or self.sample):
            self._select_default(default_to_sample)
        if self.db:
            return [self.db, f"{self.db}.wal"]
        named_paths = self.files or [str(SAMPLE)]
        self.files, self.sample = expand_paths(named_paths), False
        return [*dict.fromkeys(named_paths + self.files)]

    def _select_default(self, default_to_sample: bool) -> None:
        if DEFAULT_PATH.exists():
            if is_stdin_redirected():
                raise DistsimError(
                    f"The source is ambiguous: standard input is redirected, and {DEFAULT_PATH} exists. "
                    f"Pass - to read standard input, or --db {DEFAULT_PATH}."
                )
            self.db = DEFAULT_PATH
            log_notice(f"Using {DEFAULT_PATH}.")
        elif has_piped_data():
            self.files = [STDIN]
            log_notice("Reading counts from standard input.")
        elif default_to_sample:
            self.sample = True
            log_notice("No source named, so this is the bundled sample of Aozora Bunko.")
        else:
            raise DistsimError(
                "No counts to read. Name count files, --db PATH or --sample, "
                f"or create {DEFAULT_PATH} with build or ingest."
            )

    def open_queries(self, writable: bool = False) -> Queries:
        """Open the source. Call `resolve_paths` first."""
        return Queries(
            *self.files or (),
            db=self.db,
            writable=writable,
            encoding=self.encoding,
            skip_bad_lines=self.skip_bad_lines,
            threads=self.threads,
            memory_limit=self.memory_limit,
        )


def _declare_option(help: str, default: str | bool = False, metavar: str | None = None) -> Any:
    return Option(help=help, show_default=default, metavar=metavar, rich_help_panel="Definitions")


@dataclass
class Definitions:
    """The options that decide which words are compared, and how."""

    particles: Annotated[
        str | None,
        _declare_option(
            "Compare only words with equal signatures: 0, 4, 6, 9 or a list such as を,に,へ.", "0", "SET"
        ),
    ] = None
    beta: Annotated[float | None, _declare_option("The minimum PMI of a kept context.", "2.5")] = None
    min_count: Annotated[int | None, _declare_option("The minimum count of a kept context.", "1")] = None
    min_contexts: Annotated[
        int | None, _declare_option("The minimum number of contexts a word keeps.", "20")
    ] = None
    min_shared: Annotated[
        int | None, _declare_option("The minimum number of contexts a pair shares.", "3")
    ] = None
    measure: Annotated[
        Measure | None,
        _declare_option(
            "The score. ppmi-cosine and refined have lower default thresholds.",
            "simpson-jaccard; refined for a database made by build",
        ),
    ] = None
    pos: Annotated[
        Pos | None, _declare_option("The headwords' part of speech.", "noun; a lookup finds that of its word")
    ] = None
    words: Annotated[
        str | None,
        _declare_option("Only these words, one per line, are headwords and neighbours.", metavar="FILE"),
    ] = None
    headwords: Annotated[
        str | None,
        _declare_option(
            "Only these words, one per line, are headwords; any word is a neighbour.", metavar="FILE"
        ),
    ] = None

    @property
    def paths(self) -> list[str]:
        return [path for path in (self.words, self.headwords) if path]

    def to_options(self, top: int | None = None, encoding: str = UTF8) -> Options:
        """Read the word lists and validate the options, before any counts are loaded."""
        word_lists = {
            name: _read_word_list(path, name, encoding)
            for name, path in {"words": self.words, "headwords": self.headwords}.items()
            if path is not None
        }
        options = cast(Options, vars(self) | word_lists | {"top": top})
        Settings.from_options(**options)
        return options


def _read_word_list(path: str, option: str, encoding: str) -> list[str]:
    if not (words := read_words(path, encoding)):
        raise DistsimError(f"{get_display_name(path)} has no words. --{option} takes one word per line.")
    return words


@dataclass
class OutputOptions:
    """Where the rows go."""

    output: Output = None
    format: OutputFormat = None


@dataclass
class JobOptions:
    """Where the rows go, and which engine computes them."""

    # A string, since a Path would collapse the double slash of a URI.
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="PATH",
            help="Write to this file. Its extension selects the format. Spark writes Parquet as a directory.",
            rich_help_panel="Output",
        ),
    ] = None
    format: OutputFormat = None
    engine: Annotated[
        Literal["duckdb", "spark"],
        Option(help="The SQL engine. spark requires the spark extra and Java.", rich_help_panel="Machine"),
    ] = "duckdb"
    master: Annotated[
        str | None,
        Option(metavar="URL", help="The Spark master.", show_default="local[*]", rich_help_panel="Machine"),
    ] = None

    def __post_init__(self) -> None:
        if self.master is not None and self.engine != "spark":
            raise DistsimError("--master applies only to Spark. Add --engine spark, or leave it out.")

    @property
    def local_output(self) -> OutputOptions:
        return OutputOptions(None if self.output is None else Path(self.output), self.format)

    def require_duckdb(self, feature: str) -> None:
        if self.engine == "spark":
            raise DistsimError(
                f"{feature} does not work with --engine spark. Write Parquet with --output, or use DuckDB."
            )
