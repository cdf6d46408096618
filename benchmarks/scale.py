"""Time and peak memory under a memory limit: by the number of nouns, and for the most expensive settings."""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path

from inputs import write_scaled_corpus, write_tied_corpus
from runs import DISTSIM, Measurement, measure_process, print_header, print_row
lazy from matplotlib.figure import Figure

MEMORY_LIMIT = ["--memory-limit", "2GB"]
RANKINGS = ["query", "thesaurus"]
REFINED = "thesaurus --measure refined"
JOBS = ["ingest", *RANKINGS, REFINED]
MINIMAL_THRESHOLDS = ["--min-contexts", "1", "--min-shared", "1"]


def format_cell(result: Measurement) -> str:
    return f"{result.seconds:.1f} s, {result.megabytes:,.0f} MB"


def measure_rankings(jobs: Sequence[str], arguments: Sequence[object], directory: Path) -> list[Measurement]:
    output = ["--output", directory / "out.parquet"]
    return [measure_process(*DISTSIM, *job.split(), *arguments, *MEMORY_LIMIT, *output) for job in jobs]


def measure_growth(file: Path, copy_counts: Sequence[int], directory: Path) -> dict[int, list[Measurement]]:
    """Print and return the measurements of JOBS for each factor of the number of nouns."""
    print_header("Nouns", *(f"`{job}`" for job in JOBS))
    results = {}
    for copy_count in copy_counts:
        scaled_file = write_scaled_corpus(file, directory / "scaled.ncv", copy_count)
        database = directory / "scaled.duckdb"
        ingest = measure_process(*DISTSIM, "ingest", scaled_file, "--db", database, *MEMORY_LIMIT)
        database.unlink()
        results[copy_count] = [ingest, *measure_rankings([*RANKINGS, REFINED], [scaled_file], directory)]
        print_row([f"× {copy_count}", *map(format_cell, results[copy_count])])
    return results


def measure_expensive_settings(file: Path, directory: Path) -> None:
    cases: dict[str, list[object]] = {
        "20,000 nouns with the same context": [
            write_tied_corpus(directory / "ties-1.ncv", 20_000, 1),
            *MINIMAL_THRESHOLDS,
        ],
        "5,000 nouns with the same 30 contexts": [write_tied_corpus(directory / "ties-30.ncv", 5_000, 30)],
        "`--beta 0`": [file, "--beta", 0],
        f"`{' '.join(MINIMAL_THRESHOLDS)}`": [file, *MINIMAL_THRESHOLDS],
        "`--top 130000`": [file, "--top", 130_000],
    }
    print_header("Case", *(f"`{job}`" for job in RANKINGS))
    for name, arguments in cases.items():
        print_row([name, *map(format_cell, measure_rankings(RANKINGS, arguments, directory))])


def plot_growth(results: dict[int, list[Measurement]], path: Path) -> None:
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    panels = {"seconds": "Seconds", "megabytes": "Peak memory (MB)"}
    for axes, (field, label) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        for index, job in enumerate(JOBS):
            axes.plot(
                list(results), [getattr(row[index], field) for row in results.values()], "o-", label=job
            )
        axes.set(xlabel="Nouns, as a multiple of the corpus", ylabel=label, xlim=0, ylim=0)
        axes.grid(alpha=0.3)
    figure.axes[0].legend()
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a clean, tab-separated count file")
    parser.add_argument("--tables", nargs="+", choices=["growth", "settings"], default=["growth", "settings"])
    parser.add_argument("--copies", nargs="+", type=int, default=[1, 4, 10], help="factors of the noun count")
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw the growth table to this file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        growth = {}
        if "growth" in options.tables:
            growth = measure_growth(options.file, options.copies, Path(directory))
        if "settings" in options.tables:
            measure_expensive_settings(options.file, Path(directory))
    # Importing Matplotlib raises this process's peak memory, so it comes last.
    if options.plot and growth:
        plot_growth(growth, options.plot)


if __name__ == "__main__":
    main()
