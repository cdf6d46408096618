"""Time distsim and peer programs alternately on one count file, compare their rows, and print the ratios.

PEER is called as `PEER query|thesaurus FILE --particles N` and prints the same TSV as distsim.
COSINE_PEER is called as `COSINE_PEER FILE --min-contexts 5`, and its output is not compared.
"""

import argparse
import shlex
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from statistics import median

from inputs import write_scaled_corpus, write_split_corpus
from runs import DISTSIM, Measurement, measure_process, print_header, print_row

type Command = Sequence[object]

SMALL_FILE_COUNT = 1000
SMALL_FILE_ROWS = 500


@dataclass
class Benchmark:
    file: Path
    peer: Command
    cosine_peer: Command | None
    particles: Sequence[str]
    round_count: int
    copy_count: int
    directory: Path
    has_mismatch: bool = False

    @cached_property
    def database(self) -> Path:
        path = self.directory / "counts.duckdb"
        measure_process(*DISTSIM, "ingest", self.file, "--db", path)
        return path

    def compare_commands(self, peer: Command, commands: Mapping[str, Command], check_rows: bool) -> None:
        """Print a row for each command. Alternating them spreads any drift of the machine over all."""
        rounds = [
            [measure_process(*command) for command in (peer, *commands.values())]
            for _ in range(self.round_count)
        ]
        baseline, *results = map(_compute_median, zip(*rounds, strict=True))
        for name, result in zip(commands, results, strict=True):
            verdict = ""
            if check_rows:
                rows = result.parse_ranking()
                is_equal = rows == baseline.parse_ranking()
                self.has_mismatch |= not is_equal
                verdict = f"yes, {len(rows):,}" if is_equal else "NO"
            times = [f"{result.seconds:.2f} s", f"{baseline.seconds:.2f} s"]
            memory = [f"{result.megabytes:,.0f} MB", f"{baseline.megabytes:,.0f} MB"]
            print_row([name, *times, f"**{result.seconds / baseline.seconds:.2f}**", *memory, verdict])

    def time_lookups(self) -> None:
        best_pair = measure_process(*DISTSIM, "query", "--db", self.database, "--top", 1)
        _, word, other, *_ = best_pair.parse_ranking()[0]
        commands = {
            f"`{name} --db`, against the peer's `query`": [*DISTSIM, name, *words, "--db", self.database]
            for name, words in {"similar": [word], "compare": [word, other], "profile": [word]}.items()
        }
        self.compare_commands([*self.peer, "query", self.file], commands, check_rows=False)

    def time_small_files(self) -> None:
        files = write_split_corpus(self.file, self.directory / "many", SMALL_FILE_COUNT, SMALL_FILE_ROWS)
        [whole] = write_split_corpus(self.file, self.directory / "one", 1, SMALL_FILE_COUNT * SMALL_FILE_ROWS)
        commands = {f"`stats` on {len(files):,} files, against one file": [*DISTSIM, "stats", *files]}
        self.compare_commands([*DISTSIM, "stats", whole], commands, check_rows=False)

    def time_set_measure(self, job: str) -> None:
        for particles in self.particles:
            option = ["--particles", particles]
            commands = {
                f"`{job} --db --particles {particles}`": [*DISTSIM, job, "--db", self.database, *option],
                f"`{job} FILE --particles {particles}`": [*DISTSIM, job, self.file, *option],
            }
            self.compare_commands([*self.peer, job, self.file, *option], commands, check_rows=True)

    def time_weighted_measures(self) -> None:
        if self.cosine_peer is None:
            print("The weighted rows need --cosine-peer.", file=sys.stderr)
            return
        cosine = ["--measure", "ppmi-cosine", "--min-contexts", "5"]
        refined = ["--measure", "refined"]
        commands = {
            f"`thesaurus FILE {' '.join(cosine)}`": [*DISTSIM, "thesaurus", self.file, *cosine],
            f"`thesaurus --db {' '.join(refined)}`": [*DISTSIM, "thesaurus", "--db", self.database, *refined],
        }
        self.compare_commands([*self.cosine_peer, self.file, "--min-contexts", 5], commands, check_rows=False)

    def time_scaled_corpus(self) -> None:
        file = write_scaled_corpus(self.file, self.directory / "scaled.ncv", self.copy_count)
        for job in ("query", "thesaurus"):
            commands = {f"`{job} FILE`, {self.copy_count} times the nouns": [*DISTSIM, job, file]}
            self.compare_commands([*self.peer, job, file, "--particles", 0], commands, check_rows=True)


def _compute_median(rounds: Sequence[Measurement]) -> Measurement:
    seconds = median(result.seconds for result in rounds)
    return Measurement(seconds, median(result.megabytes for result in rounds), rounds[-1].output)


# Smallest first, because a child process starts with the peak memory of this one, which the outputs raise.
ROW_GROUPS: dict[str, Callable[[Benchmark], None]] = {
    "lookups": Benchmark.time_lookups,
    "small-files": Benchmark.time_small_files,
    "query": partial(Benchmark.time_set_measure, job="query"),
    "thesaurus": partial(Benchmark.time_set_measure, job="thesaurus"),
    "weighted": Benchmark.time_weighted_measures,
    "scaled": Benchmark.time_scaled_corpus,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a clean, tab-separated count file")
    parser.add_argument("peer", type=shlex.split, help="the command of the set measures' peer, in quotes")
    parser.add_argument("--cosine-peer", type=shlex.split, help="the command of the weighted measures' peer")
    parser.add_argument("--rows", nargs="+", choices=ROW_GROUPS, default=ROW_GROUPS, help="default: all")
    parser.add_argument("--particles", nargs="+", default=["0", "6"])
    parser.add_argument("--rounds", type=int, default=5, help="runs of each command; the median is printed")
    parser.add_argument("--copies", type=int, default=4, help="the factor of the scaled rows")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        benchmark = Benchmark(
            options.file,
            options.peer,
            options.cosine_peer,
            options.particles,
            options.rounds,
            options.copies,
            Path(directory),
        )
        print_header("Command", "distsim", "Peer", "Time ratio", "Peak memory", "Peer's memory", "Same rows")
        for name, time_rows in ROW_GROUPS.items():
            if name in options.rows:
                time_rows(benchmark)
    if benchmark.has_mismatch:
        sys.exit("distsim and the peer returned different rows.")


if __name__ == "__main__":
    main()
