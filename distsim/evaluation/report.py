"""The output files of an experiment: two Parquet tables and a self-contained HTML page."""

from collections.abc import Sequence
from pathlib import Path

import jinja2
import pyarrow as pa

from distsim.core.errors import DistsimError
from distsim.core.relations import PARTICLE_PRESETS, PARTICLES
from distsim.core.version import VERSION
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.evaluation.experiment import Measurements, Plan, Records, list_particle_sets
from distsim.io.atomic import check_output, open_output
from distsim.io.destination import Destination
from distsim.io.writers import write_batches
lazy from distsim.evaluation.charts import render_chart

RESULTS_FILE, PARTICLE_SETS_FILE, REPORT_FILE = "results.parquet", "particle_sets.parquet", "report.html"

_COLUMNS = {
    RESULTS_FILE: "rows particles beta seconds precision coverage strict survival compared saving "
    "nouns buckets pairs particle_set",
    PARTICLE_SETS_FILE: "rank particle_set particles buckets compared saving survivors survival "
    "beaten_by best_rival",
}
# Every other column is an int64.
_COLUMN_TYPES = dict.fromkeys(("particle_set", "best_rival"), pa.string()) | dict.fromkeys(
    ("beta", "seconds", "precision", "coverage", "strict", "survival", "saving"), pa.float64()
)


def create_output_directory(directory: Path, inputs: Sequence[str | Path]) -> None:
    """Create `directory`, and check that the output files can be written and are not among `inputs`."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DistsimError(
            f"Cannot create the directory {directory}: {error.strerror}. Pass a directory name to --output."
        ) from error
    for name in (*_COLUMNS, REPORT_FILE):
        check_output(directory / name, inputs)


def write_report(directory: Path, measurements: Measurements, plan: Plan, source_names: list[str]) -> None:
    metadata = {
        "kind": "experiment",
        "settings": measurements.settings.to_record(),
        "seed": plan.seed,
        "gold": [gold.name for gold in plan.golds],
    }
    html = _render_page(measurements, plan, source_names)
    tables = {RESULTS_FILE: measurements.cells, PARTICLE_SETS_FILE: measurements.particle_sets}
    with DuckDBEngine() as engine:
        for name, records in tables.items():
            schema = pa.schema(
                {column: _COLUMN_TYPES.get(column, pa.int64()) for column in _COLUMNS[name].split()}
            )
            table = pa.Table.from_pylist(records, schema)
            write_batches(engine, schema, [table], Destination(directory / name, "parquet"), metadata)
    with open_output(directory / REPORT_FILE) as stream:
        stream.write(html.encode())


def _render_page(measurements: Measurements, plan: Plan, source_names: list[str]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("distsim.evaluation"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    cells, settings = measurements.cells, measurements.settings
    labels = {",".join(particles): _format_label(particles) for particles in list_particle_sets(settings)}
    max_size = max(cell["rows"] for cell in cells)

    def group_by_particle_set(records: Records) -> dict[str, Records]:
        return {
            label: [row for row in records if row["particle_set"] == key] for key, label in labels.items()
        }

    return environment.get_template(REPORT_FILE).render(
        vars(measurements),
        plan=plan,
        source_names=source_names,
        version=VERSION,
        labels=labels,
        max_size=max_size,
        size_cells=[cell for cell in cells if cell["beta"] == settings.beta],
        beta_cells=[cell for cell in cells if cell["rows"] == max_size],
        group_by_particle_set=group_by_particle_set,
        render_chart=render_chart,
    )


def _format_label(particles: tuple[str, ...]) -> str:
    is_preset = len(particles) in PARTICLE_PRESETS and particles == PARTICLES[: len(particles)]
    return f"{len(particles)} particles" if is_preset else " ".join(particles)
