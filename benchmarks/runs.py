"""Measuring a whole process, on Linux or macOS, and printing Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass

DISTSIM = [sys.executable, "-m", "distsim"]
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float
    output: bytes

    def parse_ranking(self) -> list[tuple[str | float, ...]]:
        """Return the rows of a ranking in TSV, with the score as a number, since its format may differ."""
        lines = (line.split("\t") for line in self.output.decode().split("\n")[1:-1])
        return [(*fields[:3], float(fields[3]), *fields[4:]) for fields in lines]


def measure_process(*command: object) -> Measurement:
    """Return the wall time, the peak memory and the standard output of a command, which must succeed."""
    arguments = [str(part) for part in command]
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        start = time.perf_counter()
        process = subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        stdout.seek(0)
        stderr.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(arguments)} failed:\n{stderr.read().decode()}")
        return Measurement(seconds, usage.ru_maxrss * _RSS_UNIT / 1e6, stdout.read())


def print_header(*names: str) -> None:
    print()
    print_row(names)
    print_row(["---", *["--:"] * (len(names) - 1)])


def print_row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
