"""`distsim sql`."""

from typing import Annotated

from typer import Argument, Option

from distsim.analysis.scripts import SCRIPTS, render_sql_script
from distsim.cli.option_groups import Definitions
from distsim.cli.options import declare_top_option, expand_option_groups
from distsim.core.settings import TOP_NEIGHBOURS, TOP_PAIRS, Options, Settings
from distsim.core.words import validate_word
from distsim.io.atomic import open_output


@expand_option_groups
def sql(
    name: Annotated[str, Argument(help=f"One of: {', '.join(SCRIPTS)}.")],
    definitions: Definitions,
    top: Annotated[
        int | None, declare_top_option("The number of pairs (100), or of neighbours per word (10).")
    ] = None,
    word: Annotated[str, Option(help="The word that similar and profile look up.")] = "犬",
) -> None:
    """Print a step as SQL to paste into the DuckDB shell. It reads counts(noun, particle, verb, count).

    Example: distsim sql signatures --particles 6 | duckdb -readonly distsim.duckdb
    """
    defaults: Options = {
        "top": TOP_PAIRS if name in ("query", "ranking") else TOP_NEIGHBOURS,
        "particles": 9 if name == "signatures" else 0,
    }
    settings = Settings.from_options(defaults, **definitions.to_options(top))
    with open_output(None) as stream:
        stream.write(f"{render_sql_script(name, settings, validate_word(word, '--word'))}\n".encode())
