"""`distsim evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from distsim.cli.option_groups import Definitions, OutputOptions, Source
from distsim.cli.options import declare_top_option, expand_option_groups
from distsim.core.errors import DistsimError, log_notice
from distsim.core.settings import TOP_PAIRS, Settings
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.runner import Runner
from distsim.io.destination import Destination
from distsim.io.writers import write_result
lazy from distsim.evaluation.gold import JUDGEMENT_LEGEND, read_gold, reject_gold_sources
lazy from distsim.evaluation.metrics import Evaluation
lazy from distsim.synonyms.sheets import check_sheet_format


@expand_option_groups
def evaluate(
    source: Source,
    definitions: Definitions,
    output: OutputOptions,
    gold: Annotated[
        list[str] | None, Option(metavar="FILE...", help="Synonym groups, rated pairs, or filled-in sheets.")
    ] = None,
    sheet: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Write the top pairs to judge. The judgements in --gold are carried over."
        ),
    ] = None,
    top: Annotated[int, declare_top_option("The number of pairs to judge.")] = TOP_PAIRS,
) -> None:
    """Score the pairs and the thesaurus against synonym groups, ratings or your own judgements.

    Examples:
    distsim evaluate counts.ncv --gold groups.tsv ratings.tsv
    distsim evaluate counts.ncv --sheet sheet.csv
    distsim evaluate --gold sheet.csv
    """
    _validate_paths(gold, sheet, output)
    options = definitions.to_options(top, source.encoding)
    golds = [read_gold(path, source.encoding) for path in dict.fromkeys(gold or ())]
    inputs: list[str | Path] = [*(gold or ()), *definitions.paths]
    if {each.kind for each in golds} == {"sheet"} and not (
        sheet or source.files or source.db or source.sample
    ):
        destination = Destination.from_options(output.output, output.format, inputs)
        with DuckDBEngine(source.threads, source.memory_limit) as engine:
            evaluation = Evaluation(Runner(engine), Settings.from_options(**options), golds, has_counts=False)
            write_result(evaluation.compute_metrics(), destination)
        return
    inputs += source.resolve_paths()
    reject_gold_sources(source.files or (), source.encoding)
    destination = Destination.from_options(output.output, output.format, inputs)
    sheet_destination = sheet and Destination.from_options(sheet, None if golds else output.format, inputs)
    if sheet_destination:
        check_sheet_format(sheet_destination)
    with source.open_queries() as queries:
        evaluation = Evaluation(*queries.prepare_query(options), golds)
        if sheet_destination:
            write_result(evaluation.create_sheet(), sheet_destination)
            log_notice(f"Fill in the judgement column ({JUDGEMENT_LEGEND}), then pass the sheet to --gold.")
        if golds:
            write_result(evaluation.compute_metrics(), destination)


def _validate_paths(gold: list[str] | None, sheet: Path | None, output: OutputOptions) -> None:
    if not (gold or sheet):
        raise DistsimError(
            "Pass --gold FILE to score the results, or --sheet FILE to write a sheet to judge."
        )
    if sheet is None:
        return
    if sheet.is_file():
        raise DistsimError(
            f"{sheet} exists, and may hold your judgements. To carry them over, pass it to --gold, "
            "and a new name to --sheet."
        )
    if output.output and not gold:
        raise DistsimError(
            "--output is for the metrics of --gold, and --sheet names its own file. Leave it out."
        )
    if gold and sheet.resolve() == (output.output or Path("-")).resolve():
        raise DistsimError(f"--sheet and --output are the same path: {sheet}. Pass a different file to each.")
