"""Measure `distsim build` on Linux: its time, memory and size, adding 1% more text, and lookups.

Usage: python benchmarks/build.py TEXT COUNTS [WORD]
TEXT is a UTF-8 file. Lookups of WORD (手) are compared with `similar` on a database of the count file COUNTS.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from extract import measure_process_tree, time_tokenization
from runs import DISTSIM, measure_process, print_header, print_row

LOOKUP_REPEATS = 7
DAILY_BUILDS = 3


def measure_builds(text: Path, directory: Path, database: Path) -> None:
    """Build from all but the last lines of `text`, then add those in parts of 1%."""
    content = text.read_bytes()
    ends = [
        content.rfind(b"\n", 0, len(content) * (100 - day) // 100) + 1 for day in range(DAILY_BUILDS, -1, -1)
    ]
    documents = directory / "documents"
    documents.mkdir()
    first_document = documents / "0.txt"
    first_document.write_bytes(content[: ends[0]])
    baseline = time_tokenization(str(first_document))
    print_header("Build", "Time", "Ratio", "Peak memory", "Size over the text")
    print_row(["Tokenising only", f"{baseline:.1f} s", "", "", ""])

    def measure_build(name: str, reference_seconds: float) -> float:
        seconds, megabytes = measure_process_tree("build", str(documents), "--db", str(database))
        size_ratio = database.stat().st_size / sum(path.stat().st_size for path in documents.iterdir())
        ratio = seconds / reference_seconds
        print_row([name, f"{seconds:.1f} s", f"{ratio:.2f}", f"{megabytes:.0f} MB", f"{size_ratio:.2f}"])
        return seconds

    first_seconds = measure_build("First, over tokenising", baseline)
    first_document.write_bytes(content[: ends[1]])
    measure_build("1% appended, over the first", first_seconds)
    for day in range(2, DAILY_BUILDS + 1):
        (documents / f"{day}.txt").write_bytes(content[ends[day - 1] : ends[day]])
        measure_build("1% in a new file, over the first", first_seconds)
    measure_build("Nothing new, over the first", first_seconds)


def measure_lookups(word: str, database: Path, count_database: Path) -> None:
    commands = {
        "`similar` on counts": ("similar", count_database),
        **{f"`{name}`": (name, database) for name in ("similar", "profile", "examples")},
    }
    # Interleaved, so that a change in the machine's load affects every command alike.
    rounds = [
        [measure_process(*DISTSIM, name, word, "--db", path).seconds for name, path in commands.values()]
        for _ in range(LOOKUP_REPEATS)
    ]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    print_header("Lookup", "Time", "Ratio")
    for label, seconds in zip(commands, medians, strict=True):
        print_row([label, f"{seconds:.2f} s", f"{seconds / medians[0]:.2f}"])


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    text_path, counts_path, word = [*sys.argv[1:], "手"][:3]
    with tempfile.TemporaryDirectory() as name:
        built, ingested = Path(name, "text.duckdb"), Path(name, "counts.duckdb")
        measure_builds(Path(text_path), Path(name), built)
        measure_process(*DISTSIM, "ingest", counts_path, "--db", ingested)
        measure_lookups(word, built, ingested)
