"""Time each command, macro and API call on each of several databases."""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import duckdb
from runs import DISTSIM, measure_process, print_header, print_row

import distsim

# A and B stand for two nouns, and V for a verb.
COMMANDS = [
    "query",
    "query --particles 6",
    "query --beta 0",
    "query --top 10000",
    "query --pos verb",
    "thesaurus",
    "thesaurus --measure ppmi-cosine",
    "similar A",
    "similar A --measure ppmi-cosine",
    "similar V",
    "compare A B",
    "profile A",
    "profile V",
    "senses A",
    "clusters --particles 6",
    "stats",
    "review list",
    "export associations --output OUTPUT",
    "export signatures --output OUTPUT",
]
MACROS = ["similar_to($A)", "pair_score($A, $B)", "shared_contexts($A, $B)", "profile($A)", "signatures()"]
METHODS = ["similar A", "compare A B", "profile A"]


def time_call(function: Callable[[], object]) -> float:
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def time_macro(database: Path, macro: str, words: dict[str, str]) -> float:
    parameters = {name: word for name, word in words.items() if f"${name}" in macro}
    with duckdb.connect(database, read_only=True) as connection:
        return time_call(lambda: connection.execute(f"from {macro}", parameters).fetchall())


def time_interfaces(database: Path, words: dict[str, str]) -> Iterator[float]:
    with tempfile.TemporaryDirectory() as directory:
        values = words | {"OUTPUT": f"{directory}/out.parquet"}
        for command in COMMANDS:
            arguments = [values.get(part, part) for part in command.split()]
            yield measure_process(*DISTSIM, *arguments, "--db", database).seconds
    for macro in MACROS:
        yield time_macro(database, macro, words)
    with distsim.open(database) as corpus:
        corpus.stats()  # The first call imports pyarrow.
        for name, *arguments in map(str.split, METHODS):
            yield time_call(partial(getattr(corpus, name), *map(words.get, arguments)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("databases", nargs="+", type=Path, help="made by ingest or build")
    parser.add_argument("--words", nargs=3, default=["犬", "猫", "走る"], help="two nouns and a verb")
    options = parser.parse_args()
    words = dict(zip("ABV", options.words, strict=True))
    names = [command.removesuffix(" --output OUTPUT") for command in COMMANDS]
    names += [f"from {macro.replace('$', '')}" for macro in MACROS]
    names += [f"corpus.{name}({', '.join(arguments)})" for name, *arguments in map(str.split, METHODS)]
    print_header("Seconds", *(database.stem for database in options.databases))
    columns = [time_interfaces(database, words) for database in options.databases]
    for name, *seconds in zip(names, *columns, strict=True):
        print_row([f"`{name}`", *(f"{value:.2f}" for value in seconds)])


if __name__ == "__main__":
    main()
