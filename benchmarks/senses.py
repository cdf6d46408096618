"""The quality and speed of `distsim senses`: python benchmarks/senses.py DATABASE [--measure NAME]

A pseudo-word has the summed counts of two unrelated nouns. A noun is recovered when one of the three largest
senses has at least 60% of its first ten words among that noun's 200 neighbours and not among the other's.
"""

import argparse
import logging
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import duckdb

import distsim
from distsim.core.settings import Options

# Model-labelled: concrete nouns with one sense in ordinary use.
SINGLE_SENSE_NOUNS = """医者 汽車 電車 自転車 茶碗 机 椅子 帽子 下駄 傘 鉛筆 煙草 牛乳
葡萄酒 林檎 雀 蝶 蚊 松 雨 病院 停車場 台所 巡査 伯父 手紙 雑誌 財布 蝋燭 蒲団"""
SKIPPED_NOUN_COUNT = 100  # The most frequent nouns are mostly function words.
NOUN_COUNT = 3000
MAX_SHARED_NEIGHBOURS = 10

type NeighbourSets = dict[str, set[str]]


def fetch_senses(corpus: distsim.Corpus, word: str, options: Options) -> list[list[str]]:
    senses = defaultdict(list)
    for row in corpus.senses(word, **options).to_pylist():
        senses[row["sense"]].append(row["neighbour"])
    return list(senses.values())


def generate_pairs(
    corpus: distsim.Corpus, totals: dict[str, int], max_ratio: float, options: Options, seed: int
) -> Iterator[NeighbourSets]:
    """Yield disjoint pairs of unrelated nouns, each noun with its neighbours."""
    nouns = random.Random(seed).sample(list(totals), len(totals))
    while nouns:
        first = nouns.pop()
        partners = (n for n in nouns if 1 / max_ratio <= totals[n] / totals[first] <= max_ratio)
        if (second := next(partners, None)) is None:
            continue
        nouns.remove(second)
        a, b = (
            set(corpus.similar(n, **options | {"top": 200})["neighbour"].to_pylist()) for n in (first, second)
        )
        if a and b and len(a & b) <= MAX_SHARED_NEIGHBOURS:
            yield {first: a - b, second: b - a}


def measure_recovery(corpus: distsim.Corpus, options: Options, arguments: argparse.Namespace) -> None:
    connection = duckdb.connect()
    connection.register("counts", corpus.counts())
    frequent = "select noun, sum(count) from counts group by noun order by 2 desc, noun limit ? offset ?"
    totals = dict(connection.execute(frequent, [NOUN_COUNT, SKIPPED_NOUN_COUNT]).fetchall())
    candidates = generate_pairs(corpus, totals, arguments.max_ratio, options, arguments.seed)
    # The names are in Latin letters, so that their spelling tells a measure nothing.
    pairs = {f"pseudo{index}": pair for index, pair in zip(range(arguments.pairs), candidates, strict=False)}
    connection.execute("create table renamings(noun varchar, name varchar)")
    connection.executemany("insert into renamings values (?, ?)", [(n, k) for k in pairs for n in pairs[k]])
    recovered, sense_counts = [], []
    with tempfile.TemporaryDirectory() as directory:
        path = str(Path(directory, "merged.parquet"))
        merged = connection.sql("from counts left join renamings using (noun)")
        merged.select("coalesce(name, noun) as noun, particle, verb, count").write_parquet(path)
        with distsim.open(path) as merged_corpus:
            for name, pair in pairs.items():
                senses = fetch_senses(merged_corpus, name, options)
                sense_counts.append(len(senses))
                recovered.append(
                    all(
                        any(len(own.intersection(sense)) >= 0.6 * len(sense) for sense in senses[:3])
                        for own in pair.values()
                    )
                )
    print(
        f"Pseudo-words: {len(pairs)}, of nouns whose counts differ by at most {arguments.max_ratio:g} times"
    )
    print(f"Both nouns recovered: {statistics.mean(recovered):.0%}")
    print(f"Senses per pseudo-word: {statistics.mean(sense_counts):.2f}")
    counts = [len(fetch_senses(corpus, n, options)) for n in SINGLE_SENSE_NOUNS.split() if n in totals]
    if counts:
        print(f"Senses per single-sense noun ({len(counts)} nouns): {statistics.mean(counts):.2f}")


def measure_speed(arguments: argparse.Namespace) -> None:
    seconds = defaultdict(list)
    for word in arguments.words * 2:
        for name in ("similar", "senses"):
            command = [sys.executable, "-m", "distsim", name, word, "--db", arguments.database]
            start = time.perf_counter()
            subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
            seconds[name].append(time.perf_counter() - start)
    similar, senses = map(statistics.median, seconds.values())
    print(f"similar {similar:.2f} s, senses {senses:.2f} s: {senses / similar:.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database")
    parser.add_argument("--measure", default="simpson-jaccard", help="the measure for the pseudo-words")
    parser.add_argument(
        "--pairs", type=int, default=100, help="the number of pseudo-words; 0 measures only speed"
    )
    parser.add_argument("--max-ratio", type=float, default=2, help="the largest ratio of a pair's counts")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--words", nargs="*", default=["手", "医者", "波"], help="the words to time")
    arguments = parser.parse_args()
    logging.getLogger("distsim").setLevel(logging.ERROR)
    if arguments.pairs:
        with distsim.open(arguments.database) as corpus:
            measure_recovery(corpus, {"measure": arguments.measure}, arguments)
    if arguments.words:
        measure_speed(arguments)


if __name__ == "__main__":
    main()
