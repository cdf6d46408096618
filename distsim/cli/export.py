"""`distsim export`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from distsim.analysis.tables import TableQueries
from distsim.cli.execution import run_job
from distsim.cli.option_groups import Definitions, JobOptions, Source
from distsim.cli.options import MinScore, declare_top_option, expand_option_groups
from distsim.core.errors import DistsimError
from distsim.core.settings import Options
from distsim.engine.result import Result
from distsim.io.atomic import open_output
from distsim.io.destination import Destination
from distsim.synonyms.formats import FILE_NAMES, SynonymFormat
lazy from distsim.synonyms.decisions import DEFAULT_DECISIONS_PATH
lazy from distsim.synonyms.exports import check_decisions_options, export_decisions

ExportKind = Literal["counts", "associations", "signatures", "pairs", "thesaurus", SynonymFormat]


@expand_option_groups
def export(
    what: Annotated[ExportKind, Argument(help="A table, or the format of a synonym file.")],
    source: Source,
    definitions: Definitions,
    job: JobOptions,
    top: Annotated[
        int | None, declare_top_option("The number of pairs (100), or of neighbours for each headword (10).")
    ] = None,
    min_score: MinScore = None,
    decisions: Annotated[
        Path | None,
        Option(metavar="FILE", help="Export the pairs that this file accepts.", rich_help_panel="Source"),
    ] = None,
) -> None:
    """Write a table, or a synonym file for a search engine.

    Without --decisions, --top or --min-score, a synonym file has only the high-confidence candidates.

    Examples:
    distsim export thesaurus counts.ncv --output thesaurus.parquet
    distsim export solr --decisions decisions.tsv --output synonyms.txt
    """
    if job.output is None:
        raise DistsimError("Name the file to write with --output PATH; - is standard output.")
    if what in FILE_NAMES:
        _export_synonyms(what, source, definitions, job, top, min_score, decisions)
        return
    if decisions is not None:
        raise DistsimError(f"--decisions applies to {', '.join(FILE_NAMES)}, not to {what}. Leave it out.")
    if min_score is not None and what not in ("pairs", "thesaurus"):
        raise DistsimError(f"--min-score does not apply to {what}, which have no score. Leave it out.")

    def query_table(queries: TableQueries[Any], options: Options) -> Result[Any]:
        if what in ("pairs", "thesaurus"):
            return (queries.query if what == "pairs" else queries.thesaurus)(min_score=min_score, **options)
        tables = {
            "counts": queries.counts,
            "associations": queries.associations,
            "signatures": queries.signatures,
        }
        return tables[what](**options)

    run_job(query_table, source, definitions, job, top)


def _export_synonyms(
    format: SynonymFormat,
    source: Source,
    definitions: Definitions,
    job: JobOptions,
    top: int | None,
    min_score: float | None,
    decisions: Path | None,
) -> None:
    job.require_duckdb(f"export {format}")
    if job.format:
        raise DistsimError(
            f"--format does not apply to {format}, which is a format of its own. Leave it out."
        )
    options = definitions.to_options(top, source.encoding)
    # The accepted pairs are exported without reading a source.
    inputs = [decisions, *(source.files or ())] if decisions else source.resolve_paths()
    inputs += [DEFAULT_DECISIONS_PATH, *definitions.paths]
    path = Destination.from_options(job.local_output.output, "tsv", inputs).path
    if decisions:
        check_decisions_options(min_score, options)
        text = export_decisions(decisions, format, path)
    else:
        with source.open_queries() as queries:
            text = queries.export_synonyms(format, min_score=min_score, previous_export=path, **options)
    with open_output(path) as stream:
        stream.write(text.encode())
