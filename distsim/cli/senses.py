"""`distsim senses`."""

from collections.abc import Iterator
from typing import Annotated

from distsim.analysis.senses import WordSenses
from distsim.cli.execution import validate_request
from distsim.cli.lookups import reject_second_word
from distsim.cli.option_groups import Definitions, OutputOptions, Source
from distsim.cli.options import Word, declare_top_option, expand_option_groups
from distsim.core.errors import DistsimError, escape_controls
from distsim.core.settings import TOP_NEIGHBOURS
from distsim.io.atomic import open_output
from distsim.io.writers import format_table, write_result
lazy from distsim.analysis.sense_graph import render_sense_map


@expand_option_groups
def senses(
    word: Word,
    source: Source,
    definitions: Definitions,
    output: OutputOptions,
    top: Annotated[int, declare_top_option("The number of neighbours per sense.")] = TOP_NEIGHBOURS,
) -> None:
    """One word's neighbours, grouped by sense. With --output FILE.svg, a map of them.

    Examples:
    distsim senses 口 --sample
    distsim senses 口 --sample --output map.svg
    """
    reject_second_word(word, source)
    is_map = output.output is not None and output.output.suffix.lower() == ".svg"
    if is_map:
        if output.format:
            raise DistsimError(f"--format does not apply to the map {output.output}. Leave it out.")
        output.format = "table"
    destination, options = validate_request(source, definitions, output, top)
    with source.open_queries() as queries:
        result = queries.senses(word, **options)
        if destination.format != "table":
            write_result(result, destination)
            return
    word_senses = result.word_senses
    text = render_sense_map(word_senses) if is_map else "\n".join(_format_senses(word_senses, top))
    with open_output(destination.path) as stream:
        stream.write(text.encode())


def _format_senses(word_senses: WordSenses, top: int) -> Iterator[str]:
    for sense in word_senses.senses:
        heading = [f"Sense {sense.number}: {'、'.join(context.phrase for context in sense.contexts)}"]
        heading += [f"Example: {sense.example.sentence}"] if sense.example else []
        rows = [(rank, other.word, other.score) for rank, other in enumerate(sense.neighbours[:top], 1)]
        lines = [f"{escape_controls(line)}\n" for line in heading]
        lines += format_table(["rank", "neighbour", "score"], [rows])
        if len(sense.neighbours) > top:
            lines.append(f"… and {len(sense.neighbours) - top} more\n")
        yield "".join(lines)
