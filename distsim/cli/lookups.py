"""`distsim similar`, `compare`, `profile`, `clusters` and `stats`."""

import os
from typing import Annotated

from typer import Argument

from distsim.cli.comparison import write_comparison
from distsim.cli.execution import run_query
from distsim.cli.option_groups import Definitions, OutputOptions, Source
from distsim.cli.options import Word, declare_top_option, expand_option_groups
from distsim.core.errors import DistsimError, log_notice
from distsim.core.settings import TOP_NEIGHBOURS


def reject_second_word(word: str, source: Source) -> None:
    """Reject a word in the position of the source, as in `distsim similar 犬 猫`."""
    for name in source.files or ():
        if not (name.isascii() or os.path.lexists(name) or {".", "/", os.sep} & set(name)):
            raise DistsimError(
                f"This command takes one word, and {name} is not a count file. "
                f"To compare two words, run: distsim compare {word} {name}"
            )


@expand_option_groups
def similar(
    word: Word,
    source: Source,
    definitions: Definitions,
    output: OutputOptions,
    top: Annotated[int, declare_top_option("The number of neighbours.")] = TOP_NEIGHBOURS,
) -> None:
    """The best neighbours of one word.

    Example: distsim similar 医者 --sample
    """
    reject_second_word(word, source)
    run_query(lambda queries, options: queries.similar(word, **options), source, definitions, output, top)


@expand_option_groups
def compare(
    word: Word,
    other: Annotated[str, Argument(metavar="OTHER", help="Another word of the same part of speech.")],
    source: Source,
    definitions: Definitions,
    output: OutputOptions,
    top: Annotated[int, declare_top_option("The number of contexts in each list.")] = TOP_NEIGHBOURS,
) -> None:
    """Why two words score as they do: the formula, and the contexts that they do and do not share.

    Example: distsim compare 汽車 電車 --sample
    """
    run_query(
        lambda queries, options: queries.compare(word, other, **options),
        source,
        definitions,
        output,
        top,
        write=write_comparison,
    )


@expand_option_groups
def profile(
    word: Word,
    source: Source,
    definitions: Definitions,
    output: OutputOptions,
    top: Annotated[int, declare_top_option("The number of collocates per relation.")] = TOP_NEIGHBOURS,
) -> None:
    """A word sketch: the strongest collocates in each relation, by logDice.

    Example: distsim profile 犬 --sample
    """
    reject_second_word(word, source)
    run_query(lambda queries, options: queries.profile(word, **options), source, definitions, output, top)


@expand_option_groups
def clusters(source: Source, definitions: Definitions, output: OutputOptions) -> None:
    """The buckets of words with equal signatures.

    Example: distsim clusters --sample --particles 6
    """
    if definitions.particles is None:
        log_notice("Without --particles, all words share one bucket. Try --particles 6.")
    run_query(lambda queries, options: queries.clusters(**options), source, definitions, output)


@expand_option_groups
def stats(source: Source, definitions: Definitions, output: OutputOptions) -> None:
    """What was read, kept and dropped, and each particle's share.

    Example: distsim stats counts.ncv --beta 2
    """
    run_query(lambda queries, options: queries.stats(**options), source, definitions, output)
