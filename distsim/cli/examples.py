"""`distsim examples`."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, style

from distsim.analysis.examples import find_highlights
from distsim.cli.execution import run_query
from distsim.cli.option_groups import Definitions, OutputOptions, Source
from distsim.cli.options import MemoryLimit, Threads, Word, declare_top_option, expand_option_groups
from distsim.core.errors import DistsimError, escape_controls, log_notice
from distsim.core.settings import TOP_NEIGHBOURS
from distsim.engine.protocol import Row
from distsim.engine.result import Result
from distsim.io.atomic import open_output
from distsim.io.destination import Destination
from distsim.io.writers import write_result
from distsim.storage.database import DEFAULT_PATH

_COLORS = {"word": "red", "collocate": "cyan"}


@expand_option_groups
def examples(
    word: Word,
    output: OutputOptions,
    collocate: Annotated[
        str | None,
        Argument(metavar="[COLLOCATE]", help="Only sentences in which WORD occurs with this word."),
    ] = None,
    relation: Annotated[
        str | None, Option(metavar="NAME", help="Only this particle or relation, as `profile` names it.")
    ] = None,
    db: Annotated[
        Path | None,
        Option(help="A database made by build.", show_default=str(DEFAULT_PATH), rich_help_panel="Source"),
    ] = None,
    sample: Annotated[bool, Option("--sample", hidden=True)] = False,
    top: Annotated[int, declare_top_option("The number of sentences.")] = TOP_NEIGHBOURS,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """The best example sentences for a word or a collocation, with their source and line.

    Examples:
    distsim examples 走る
    distsim examples 手 出す --relation を
    """
    if collocate and Path(collocate).suffix and os.path.isfile(collocate):
        raise DistsimError(
            f"{collocate} is a file, not a collocate. Name a database that build made with --db."
        )
    if db is None and not sample:
        db = DEFAULT_PATH
        if db.exists():
            log_notice(f"Using {db}.")
    run_query(
        lambda queries, _: queries.examples(word, collocate, relation=relation, top=top),
        Source(db=db, sample=sample, threads=threads, memory_limit=memory_limit),
        Definitions(),
        output,
        top,
        write=_write_examples,
    )


def _write_examples(result: Result, destination: Destination) -> None:
    """Write a numbered list for `--format table`, and the plain rows for any other format."""
    if destination.format != "table":
        write_result(result, destination)
        return
    use_color = destination.path is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    with open_output(destination.path) as stream:
        stream.write("".join(_format_examples(result.fetch_rows(), use_color)).encode())


def _format_examples(rows: Sequence[Row], use_color: bool) -> Iterator[str]:
    width = len(str(len(rows)))
    for number, (source, line, sentence, word, relation, collocate) in enumerate(rows, 1):
        text, citation = (
            escape_controls(sentence),
            escape_controls(f"{relation} {collocate}  {source}:{line}"),
        )
        if use_color:
            for start, end, role in reversed(find_highlights(text, word, collocate)):
                text = text[:start] + style(text[start:end], _COLORS[role], bold=True) + text[end:]
            citation = style(citation, dim=True)
        yield f"{number:>{width}}  {text}\n{'':{width}}  {citation}\n"
