"""`distsim build`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from distsim import api
from distsim.cli.extract import TextInputOptions
from distsim.cli.options import MemoryLimit, Threads, expand_option_groups
from distsim.storage.database import DEFAULT_PATH


@expand_option_groups
def build(
    text: TextInputOptions,
    db: Annotated[Path, Option(help="The database. It is created if it does not exist.")] = DEFAULT_PATH,
    replace: Annotated[
        bool, Option("--replace", help="Discard the earlier documents and counts. Your own tables stay.")
    ] = False,
    examples: Annotated[
        bool | None,
        Option(
            "--examples/--no-examples",
            help="Store the sentences, for `distsim examples`.",
            show_default="as in the last build, or --examples",
        ),
    ] = None,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Build a thesaurus from Japanese documents. Run it again to add new documents and update changed ones.

    Examples:
    distsim build books
    distsim build tickets.csv --column body --terms products.txt --db support.duckdb
    """
    options = text.create_extraction_options()
    api.build(
        *text.get_paths(),
        db=db,
        replace=replace,
        examples=examples,
        terms=options.terms,
        stop_words=options.stop_words,
        normalize=text.normalize,
        line_per_sentence=text.line_per_sentence,
        brackets=text.brackets,
        **vars(text.create_reader_options()),
        threads=threads,
        memory_limit=memory_limit,
    )
