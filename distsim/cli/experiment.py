"""`distsim experiment`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from distsim.cli.option_groups import Definitions, Source
from distsim.cli.options import declare_top_option, expand_option_groups
from distsim.core.errors import DistsimError, log_notice
from distsim.core.settings import TOP_PAIRS
from distsim.io.streams import get_display_name
lazy from distsim.evaluation import report
lazy from distsim.evaluation.experiment import Plan, run_experiment
lazy from distsim.evaluation.gold import read_gold, reject_gold_sources


@expand_option_groups
def experiment(
    source: Source,
    definitions: Definitions,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The output directory.", rich_help_panel="Output")
    ],
    gold: Annotated[
        list[str] | None, Option(metavar="FILE...", help="Synonym groups, to measure precision.")
    ] = None,
    rows: Annotated[
        list[int] | None,
        Option(metavar="N...", min=1, help="The sample sizes.", show_default="four quarters"),
    ] = None,
    seed: Annotated[int, Option(min=0, max=2**31, help="The seed of the samples.")] = 0,
    repeats: Annotated[int, Option(min=1, max=100, help="Time each cell N times, and keep the minimum.")] = 1,
    top: Annotated[int, declare_top_option("The number of pairs that each cell finds.")] = TOP_PAIRS,
) -> None:
    """Run the paper's experiments: what buckets save and lose, by sample size, β and particle set.

    Example: distsim experiment counts.ncv --gold groups.tsv --output results
    """
    options = definitions.to_options(top, source.encoding)
    golds = [read_gold(path, source.encoding) for path in gold or ()]
    for each in golds:
        if each.kind != "groups":
            raise DistsimError(f"{each.name} is not a group file. Leave it out, and score it with evaluate.")
    inputs = [*source.resolve_paths(), *(gold or ()), *definitions.paths]
    reject_gold_sources(source.files or (), source.encoding)
    report.create_output_directory(output, inputs)
    plan = Plan(options, golds, rows or (), seed, repeats, source.threads, source.memory_limit)
    measurements = run_experiment(source.open_queries, plan)
    source_names = [get_display_name(path) for path in source.files or [str(source.db)]]
    report.write_report(output, measurements, plan, source_names)
    log_notice(f"Wrote {output / report.REPORT_FILE}, {report.RESULTS_FILE} and {report.PARTICLE_SETS_FILE}.")
