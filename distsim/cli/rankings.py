"""`distsim query` and `distsim thesaurus`."""

from typing import Annotated

from typer import Option

from distsim.cli.execution import run_job, validate_request
from distsim.cli.option_groups import Definitions, JobOptions, Source
from distsim.cli.options import MinScore, declare_top_option, expand_option_groups
from distsim.core.errors import DistsimError
from distsim.core.settings import TOP_NEIGHBOURS, TOP_PAIRS
from distsim.io.writers import write_result


@expand_option_groups
def query(
    source: Source,
    definitions: Definitions,
    job: JobOptions,
    top: Annotated[int, declare_top_option("The number of pairs.")] = TOP_PAIRS,
    min_score: MinScore = None,
) -> None:
    """The most similar pairs of words.

    Examples:
    distsim query --particles 6
    distsim query counts.ncv --top 1000 --output pairs.csv
    """
    run_job(
        lambda queries, options: queries.query(min_score=min_score, **options),
        source,
        definitions,
        job,
        top,
        default_to_sample=job.output is None,
    )


@expand_option_groups
def thesaurus(
    source: Source,
    definitions: Definitions,
    job: JobOptions,
    top: Annotated[int, declare_top_option("The number of neighbours per word.")] = TOP_NEIGHBOURS,
    min_score: MinScore = None,
    save: Annotated[
        bool, Option("--save", help="Store the rows in the database, as the table neighbours.")
    ] = False,
) -> None:
    """The best neighbours of every word.

    Examples:
    distsim thesaurus counts.ncv --output thesaurus.parquet
    distsim thesaurus --db distsim.duckdb --save
    """
    if not save:
        run_job(
            lambda queries, options: queries.thesaurus(min_score=min_score, **options),
            source,
            definitions,
            job,
            top,
        )
        return
    job.require_duckdb("--save")
    destination, options = validate_request(source, definitions, job.local_output, top)
    if not source.db:
        raise DistsimError(
            "--save requires a database. Run distsim ingest FILE, then distsim thesaurus --save."
        )
    with source.open_queries(writable=True) as queries:
        result = queries.thesaurus(min_score=min_score, save=True, **options)
        if job.output or job.format:
            write_result(result, destination)
