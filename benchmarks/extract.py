"""Time `distsim extract` against one process that only tokenises, and measure its memory on Linux.

Usage: python benchmarks/extract.py TEXT [OPTION...]
The options are passed to `distsim extract`.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from runs import DISTSIM, print_header, print_row

from distsim.io.streams import open_text
from distsim.text.tokenizer import load_dictionary, split_chunks


def time_tokenization(path: str) -> float:
    """Return the seconds that Sudachi takes on the lines of `path`, in memory, with no morpheme accessed."""
    with open_text(path) as stream:
        chunks = [chunk for line in stream.read().splitlines() for chunk in split_chunks(line)]
    tokenize = load_dictionary().tokenizer("B").tokenize
    start = time.perf_counter()
    for chunk in chunks:
        tokenize(chunk)
    return time.perf_counter() - start


def measure_resident_kilobytes(pid: int) -> int:
    """Return the resident memory of a process and its descendants. A shared page counts once in each."""
    with suppress(OSError, IndexError):  # the process has exited
        kilobytes = int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
        return kilobytes + sum(measure_resident_kilobytes(int(child)) for child in children)
    return 0


def measure_process_tree(*arguments: str) -> tuple[float, float]:
    """Return the seconds and the peak megabytes of a distsim command, including its worker processes."""
    start, peak_kilobytes = time.perf_counter(), 0
    with subprocess.Popen([*DISTSIM, *arguments], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak_kilobytes = max(peak_kilobytes, measure_resident_kilobytes(process.pid))
            time.sleep(0.05)
    if process.returncode:
        sys.exit(process.returncode)
    return time.perf_counter() - start, peak_kilobytes * 1024 / 1e6


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    baseline = time_tokenization(sys.argv[1])
    seconds, megabytes = measure_process_tree("extract", *sys.argv[1:])
    print_header("Command", "Tokenising only", "Time", "Ratio", "Peak memory of all processes")
    command = " ".join(["extract", *sys.argv[2:]])
    print_row(
        [command, f"{baseline:.1f} s", f"{seconds:.1f} s", f"{seconds / baseline:.2f}", f"{megabytes:.0f} MB"]
    )
