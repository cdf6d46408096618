"""Running one query for a command: validate the options, open the source, and write the result."""

from collections.abc import Callable
from typing import Any

from distsim.analysis.tables import TableQueries
from distsim.api import Queries
from distsim.cli.option_groups import Definitions, JobOptions, OutputOptions, Source
from distsim.core.settings import Options
from distsim.engine.result import Result
from distsim.io.destination import Destination
from distsim.io.writers import write_result
lazy from distsim.cli.spark_job import run_spark_job


def validate_request(
    source: Source,
    definitions: Definitions,
    output: OutputOptions,
    top: int | None = None,
    default_to_sample: bool = False,
) -> tuple[Destination, Options]:
    """Validate every option and path before any counts are read."""
    options = definitions.to_options(top, source.encoding)
    inputs = [*source.resolve_paths(default_to_sample), *definitions.paths]
    return Destination.from_options(output.output, output.format, inputs), options


def run_query(
    query: Callable[[Queries, Options], Result],
    source: Source,
    definitions: Definitions,
    output: OutputOptions,
    top: int | None = None,
    *,
    default_to_sample: bool = False,
    write: Callable[[Result, Destination], None] = write_result,
) -> None:
    """Run `query` on DuckDB and write its result."""
    destination, options = validate_request(source, definitions, output, top, default_to_sample)
    with source.open_queries() as queries:
        write(query(queries, options), destination)


def run_job(
    query: Callable[[TableQueries[Any], Options], Result[Any]],
    source: Source,
    definitions: Definitions,
    job: JobOptions,
    top: int | None,
    *,
    default_to_sample: bool = False,
) -> None:
    """Run `query` on the job's engine and write its result."""
    if job.engine == "spark":
        run_spark_job(query, source, definitions, job, top, default_to_sample)
    else:
        run_query(query, source, definitions, job.local_output, top, default_to_sample=default_to_sample)
