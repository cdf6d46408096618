"""`distsim review list` and `review record`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from distsim.cli.execution import validate_request
from distsim.cli.option_groups import Definitions, OutputOptions, Source
from distsim.cli.options import Encoding, declare_top_option, expand_option_groups
from distsim.core.errors import DistsimError, log_notice
from distsim.io.streams import UTF8
from distsim.io.writers import write_result
from distsim.synonyms.candidates import TOP_CANDIDATES
from distsim.synonyms.decision_tables import check_sheet_is_replaceable
from distsim.synonyms.decisions import DEFAULT_DECISIONS_PATH, record_sheet

app = Typer(help="List synonym candidates, and record your decisions on them.", no_args_is_help=True)

DecisionsPath = Annotated[Path, Option(metavar="FILE", help="The decisions file.")]


@app.command("list")
@expand_option_groups
def list_candidates(
    source: Source,
    definitions: Definitions,
    output: OutputOptions,
    decisions: DecisionsPath = DEFAULT_DECISIONS_PATH,
    top: Annotated[int, declare_top_option("The number of pairs.")] = TOP_CANDIDATES,
) -> None:
    """The undecided pairs that are most likely to be synonyms, with their evidence.

    Example: distsim review list --output sheet.csv
    """
    destination, options = validate_request(source, definitions, output, top)
    if destination.path:
        if destination.path.resolve() == decisions.resolve():
            raise DistsimError(
                f"--output and --decisions are the same path: {decisions}. Choose another --output."
            )
        check_sheet_is_replaceable(destination.path)
    with source.open_queries() as queries:
        result = queries.review_list(decisions=decisions, **options)
        if destination.path:  # The sheet may have been saved while the list was computed.
            check_sheet_is_replaceable(destination.path)
        write_result(result, destination)
    if destination.path and destination.format in ("csv", "tsv", "xlsx"):
        log_notice(
            f"Enter y or n in the decision column, then run `distsim review record {destination.path}`."
        )


@app.command("record")
def record_decisions(
    sheet: Annotated[str, Argument(metavar="SHEET", help="A filled-in list, as CSV, TSV or xlsx.")],
    decisions: DecisionsPath = DEFAULT_DECISIONS_PATH,
    encoding: Encoding = UTF8,
) -> None:
    """Merge a filled-in list into the decisions file. A decision is accept or reject: y/n, 1/0 or ○/×.

    Example: distsim review record sheet.csv
    """
    record_sheet(sheet, decisions, encoding)
