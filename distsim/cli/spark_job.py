"""Running a command with `--engine spark`."""

from collections.abc import Callable
from typing import Any

from distsim.analysis.tables import TableQueries
from distsim.cli.option_groups import Definitions, JobOptions, Source
from distsim.core.errors import DistsimError
from distsim.core.settings import Options
from distsim.engine.result import Result
from distsim.io.encodings import get_codec
from distsim.io.streams import STDIN, UTF8
from distsim.spark.corpus import check_measure, open_queries
from distsim.spark.paths import find_input_files
from distsim.spark.session import open_session
from distsim.spark.writers import create_writer


def run_spark_job(
    query: Callable[[TableQueries[Any], Options], Result[Any]],
    source: Source,
    definitions: Definitions,
    job: JobOptions,
    top: int | None,
    default_to_sample: bool,
) -> None:
    check_measure(definitions.measure)
    if not source.files or source.db or source.sample:
        source.resolve_paths(default_to_sample)
    _reject_local_options(source)
    options = definitions.to_options(top)
    with open_session(job.master) as spark:
        files = find_input_files(spark, source.files or ())
        write = create_writer(
            spark, job.output, job.format, [*(file.location for file in files), *definitions.paths]
        )
        with open_queries(spark, files) as queries:
            write(query(queries, options))


def _reject_local_options(source: Source) -> None:
    for is_given, option, advice in [
        (source.db, "--db", "Write its counts with distsim export counts, and name that file"),
        (STDIN in (source.files or ()), "Standard input", "Save the counts, and name the file"),
        (
            get_codec(source.encoding) != get_codec(UTF8),
            "--encoding",
            "Convert the file to UTF-8, as with iconv",
        ),
        (source.skip_bad_lines, "--skip-bad-lines", "Fix or remove the invalid lines"),
        (source.threads is not None, "--threads", "Use --master local[N]"),
        (source.memory_limit is not None, "--memory-limit", "Set SPARK_DRIVER_MEMORY, as in 8g"),
    ]:
        if is_given:
            raise DistsimError(f"{option} does not work with --engine spark. {advice}.")
