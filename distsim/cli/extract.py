"""`distsim extract`, and the input options that it shares with `distsim build`."""

import os
import sys
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Argument, Option

from distsim.api import create_bracket_cleaner
from distsim.cli.option_groups import OutputOptions
from distsim.cli.options import Encoding, MemoryLimit, Threads, expand_option_groups
from distsim.core.errors import DistsimError
from distsim.core.relations import PARTICLES, RELATIONS, parse_relations
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.runner import Runner
from distsim.io.destination import Destination
from distsim.io.paths import expand_paths
from distsim.io.streams import STDIN, UTF8, read_words
from distsim.io.writers import write_result
from distsim.text.counts import extract_counts
from distsim.text.documents import InputFormat, ReaderOptions
from distsim.text.pipeline import ExtractionOptions

# Without a limit, DuckDB would fill most of the machine's memory before it spills.
_MIN_MEMORY_MB, _MEMORY_MB_PER_THREAD = 600, 150


def _declare_option(name: str, help: str, metavar: str | None = None) -> Any:
    return Option(name, help=help, metavar=metavar, rich_help_panel="Text")


@dataclass
class TextInputOptions:
    """The documents to read, and how to read them."""

    files: Annotated[
        list[str] | None,
        Argument(metavar="TEXT...", help="Documents, or directories of them; - is standard input."),
    ] = None
    input_format: Annotated[
        InputFormat | None, _declare_option("--input-format", "Default: by the file's extension, or text.")
    ] = None
    column: Annotated[
        str | None, _declare_option("--column", "Read only this column of a table, or key of JSON.", "NAME")
    ] = None
    encoding: Encoding = UTF8
    line_per_sentence: Annotated[
        bool, _declare_option("--line-per-sentence", "Never join lines: each line break ends a sentence.")
    ] = False
    normalize: Annotated[
        bool, _declare_option("--normalize", "Merge spellings, such as 林檎 and りんご.")
    ] = False
    terms: Annotated[str | None, _declare_option("--terms", "Nouns to keep whole, one per line.", "FILE")] = (
        None
    )
    stop_words: Annotated[
        str | None, _declare_option("--stop-words", "Words to leave out, one per line.", "FILE")
    ] = None
    aozora: Annotated[
        bool, _declare_option("--aozora", "Remove Aozora Bunko's ruby, notes, header and colophon.")
    ] = False
    brackets: Annotated[
        bool, _declare_option("--brackets", "Rewrite bracket expressions first, as `brackets clean` does.")
    ] = False
    conllu: Annotated[
        bool, _declare_option("--conllu", "Read a dependency parser's CoNLL-U, and follow its arcs.")
    ] = False

    @property
    def word_list_paths(self) -> list[str]:
        return [path for path in (self.terms, self.stop_words) if path]

    def get_paths(self) -> list[str]:
        """Return the named paths, or standard input if there are none and it is not a terminal."""
        if not self.files and sys.stdin.isatty():
            raise DistsimError("No text to read. Name files or directories, or pipe text in.")
        return self.files or [STDIN]

    def create_reader_options(self) -> ReaderOptions:
        return ReaderOptions(self.encoding, self.input_format, self.column, self.aozora, self.conllu)

    def create_extraction_options(self, relations: tuple[str, ...] = RELATIONS) -> ExtractionOptions:
        """Read the word lists, and return the options."""
        return ExtractionOptions(
            relations=relations,
            normalize=self.normalize,
            conllu=self.conllu,
            line_per_sentence=self.line_per_sentence,
            terms=frozenset(read_words(self.terms, self.encoding) if self.terms else ()),
            stop_words=frozenset(read_words(self.stop_words, self.encoding) if self.stop_words else ()),
            create_cleaner=create_bracket_cleaner if self.brackets else None,
        )


@expand_option_groups
def extract(
    text: TextInputOptions,
    output: OutputOptions,
    relations: Annotated[
        str | None,
        _declare_option(
            "--relations",
            f"Count these too: all, or a list of {', '.join(RELATIONS[len(PARTICLES) :])}.",
            "LIST",
        ),
    ] = None,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Count the (noun, particle, verb) triples of Japanese text, and print them as NCV lines.

    Examples:
    distsim extract books --output counts.ncv
    distsim extract reviews.csv --column body --relations all
    """
    options = text.create_extraction_options(parse_relations(relations or ""))
    files = expand_paths(text.get_paths(), "text")
    output_format = output.format or (None if output.output else "tsv")
    destination = Destination.from_options(output.output, output_format, [*files, *text.word_list_paths])
    thread_count = min(threads or os.process_cpu_count() or 1, 1024)
    memory_limit = memory_limit or f"{max(_MIN_MEMORY_MB, _MEMORY_MB_PER_THREAD * thread_count)}MB"
    with DuckDBEngine(threads, memory_limit) as engine:
        result = extract_counts(Runner(engine), files, text.create_reader_options(), options)
        write_result(result, destination, header=destination.format != "tsv")
