"""The paper's experiments: a grid of sample sizes, β values and particle sets."""

import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from distsim.analysis.diagnostics import explain_empty_result
from distsim.analysis.headwords import select_pos
from distsim.analysis.ranking import rank_words
from distsim.api import Queries
from distsim.core.errors import DistsimError, log_notice
from distsim.core.relations import PARTICLE_PRESETS, PARTICLES
from distsim.core.settings import TOP_PAIRS, Options, Settings
from distsim.engine.runner import Runner
from distsim.evaluation.gold import Gold, load_golds

BETAS = (0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0)
DEFAULT_SAMPLE_COUNT = 4

type Records = list[dict[str, Any]]


@dataclass(frozen=True)
class Plan:
    """What to run. Without `sample_sizes`, the samples are one to four quarters of the triples."""

    options: Options
    golds: Sequence[Gold] = ()
    sample_sizes: Sequence[int] = ()
    seed: int = 0
    repeat_count: int = 1
    threads: int | None = None
    memory_limit: str | None = None


@dataclass
class Measurements:
    """`cells` covers the grid. The other records are from the largest sample, at the β of `settings`."""

    settings: Settings
    thread_count: int
    cells: Records = field(default_factory=list)
    particle_sets: Records = field(default_factory=list)
    particle_shares: Records = field(default_factory=list)
    buckets: dict[str, Records] = field(default_factory=dict)  # Keyed by particle set.
    lost_pairs: dict[str, Records] = field(default_factory=dict)  # Keyed by particle set.


def run_experiment(open_source: Callable[[], Queries], plan: Plan) -> Measurements:
    """Open each sample as a separate corpus, so that its totals and PMI come from its own rows."""
    with tempfile.TemporaryDirectory(prefix="distsim-") as directory:
        with open_source() as queries:
            _, settings = queries.prepare_query(plan.options, top=TOP_PAIRS)
            measurements = Measurements(settings, queries.engine.threads)
            samples = write_samples(queries.source, plan.sample_sizes, plan.seed, Path(directory))
        for size, path in samples.items():
            with Queries(path, threads=plan.threads, memory_limit=plan.memory_limit) as sample:
                trial = _Trial(select_pos(sample.source, settings.pos), size, plan, measurements)
                trial.measure_sample(is_largest=size == max(samples))
    return measurements


def list_particle_sets(settings: Settings) -> list[tuple[str, ...]]:
    """Return the paper's particle sets, the empty one first, and that of `settings`."""
    return list(dict.fromkeys([*(PARTICLES[:count] for count in PARTICLE_PRESETS), settings.particles]))


def write_samples(source: Runner, sizes: Sequence[int], seed: int, directory: Path) -> dict[int, Path]:
    """Write a count file for each size, in ascending order. Each sample contains the smaller ones."""
    row_count = source.create_table("shuffled_counts", "evaluation/experiment/shuffle", {"seed": seed})
    if max(sizes, default=0) > row_count:
        raise DistsimError(f"--rows is {max(sizes):,}, but the counts have {row_count:,} rows. Lower it.")
    sizes = sizes or [
        -(-row_count * (index + 1) // DEFAULT_SAMPLE_COUNT) for index in range(DEFAULT_SAMPLE_COUNT)
    ]
    samples = {size: directory / f"{size}.parquet" for size in sorted(sizes)}
    for size, path in samples.items():
        source.run_script("evaluation/experiment/write_sample", {"row_count": size, "path": str(path)})
    return samples


@dataclass
class _Trial:
    """Adds the measurements of one sample to `measurements`."""

    runner: Runner
    sample_size: int
    plan: Plan
    measurements: Measurements

    def measure_sample(self, is_largest: bool) -> None:
        base_settings = self.measurements.settings
        load_golds(self.runner, self.plan.golds)
        if not self.measurements.cells:  # Warm up, so that no cell includes imports and template compilation.
            self._time_ranking(base_settings)
        for beta in sorted({base_settings.beta, *(BETAS if is_largest else ())}):
            log_notice(f"Comparing {self.sample_size:,} rows at --beta {beta:g}.")
            for particles in list_particle_sets(base_settings):
                settings = replace(base_settings, beta=beta, particles=particles)
                self.measurements.cells.append(self._measure_cell(settings))
                if is_largest and beta == base_settings.beta:
                    self._collect_details(settings)

    def _measure_cell(self, settings: Settings) -> dict[str, Any]:
        seconds = min(self._time_ranking(settings) for _ in range(self.plan.repeat_count))
        if not settings.particles:
            self.runner.engine.create_table("unbucketed_pairs", "from top_pairs")
        [metric] = self._fetch_records("evaluation/pair_precision", settings)
        quality = {"precision": metric["value"], "coverage": metric["coverage"], "strict": metric["strict"]}
        return {
            "rows": self.sample_size,
            "particles": len(settings.particles),
            "particle_set": ",".join(settings.particles),
            "beta": settings.beta,
            "seconds": seconds,
            **(quality if self.plan.golds else dict.fromkeys(quality)),
            **self._fetch_records("evaluation/experiment/cell", settings)[0],
        }

    def _time_ranking(self, settings: Settings) -> float:
        start_time = time.perf_counter()
        rank_words(self.runner.bind(settings), settings, False, "top_pairs")
        return time.perf_counter() - start_time

    def _collect_details(self, settings: Settings) -> None:
        measurements = self.measurements
        if particle_set := ",".join(settings.particles):
            measurements.buckets[particle_set] = self._fetch_records("lookup/clusters", settings)
            measurements.lost_pairs[particle_set] = self._fetch_records(
                "evaluation/experiment/lost_pairs", settings
            )
            return
        statistics = self._fetch_records("lookup/stats", settings)
        measurements.particle_shares = [record for record in statistics if record["section"] == "particle"]
        measurements.particle_sets = self._fetch_records(
            "evaluation/experiment/particle_sets", replace(settings, particles=PARTICLES)
        )
        if not measurements.particle_sets:
            log_notice(explain_empty_result(self.runner.bind(settings), settings))

    def _fetch_records(self, template: str, settings: Settings) -> Records:
        rows = self.runner.bind(settings).fetch_rows(template, {"gold": ""})
        columns = [name for name, *_ in self.runner.engine.connection.description]
        return [dict(zip(columns, row, strict=True)) for row in rows]
