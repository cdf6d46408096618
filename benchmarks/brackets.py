"""Time `distsim brackets classify` against only tokenising the same text.

Usage: python benchmarks/brackets.py TEXT [--runs N]
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections import deque

from distsim.brackets.lines import map_lines
from distsim.io.streams import UTF8
from distsim.text.tokenizer import Tokenizer


def tokenize_file(path: str) -> None:
    """Run the baseline: Sudachi on one core, creating every morpheme and reading none of its fields."""
    for _, _, morphemes in map_lines(Tokenizer(), [path], UTF8):
        deque(morphemes, maxlen=0)


def time_process(arguments: list[str]) -> float:
    """Return the wall time in seconds of a new Python process, start-up included."""
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only-tokenize", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.only_tokenize:
        tokenize_file(options.text)
        return
    commands = [
        [__file__, options.text, "--only-tokenize"],
        ["-m", "distsim", "brackets", "classify", options.text],
    ]
    runs = [[time_process(command) for command in commands] for _ in range(options.runs)]
    baseline, classify = map(statistics.median, zip(*runs, strict=True))
    print(f"tokenise {baseline:.2f} s, classify {classify:.2f} s, ratio {classify / baseline:.2f}")


if __name__ == "__main__":
    main()
