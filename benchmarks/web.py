"""The latency of `distsim serve`, relative to `distsim profile`: python benchmarks/web.py DATABASE

Every request is for a different word, drawn from the most frequent nouns, so none is served from a cache.
"""

import argparse
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import duckdb

DISTSIM = [sys.executable, "-m", "distsim"]
NOUN_COUNT = 2000
CLIENT_COUNT = 10


@contextmanager
def start_server(database: str) -> Iterator[int]:
    """Yield the port of a server on 127.0.0.1."""
    with tempfile.TemporaryDirectory() as directory:
        decisions = str(Path(directory, "decisions.tsv"))
        command = [*DISTSIM, "serve", "--db", database, "--port", "0", "--decisions", decisions]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                if not (match := re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())):
                    sys.exit("The server did not start.")
                yield int(match[1])
            finally:
                server.terminate()


def time_request(port: int, path: str) -> float:
    start = time.perf_counter()
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("GET", quote(path, safe="/?=&"))
    response = connection.getresponse()
    response.read()
    connection.close()
    if response.status not in (200, 202):
        sys.exit(f"{path} returned status {response.status}.")
    return time.perf_counter() - start


def time_command(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([*DISTSIM, *arguments], check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database")
    parser.add_argument("--requests", type=int, default=40, help="the number of requests in each row")
    arguments = parser.parse_args()
    with duckdb.connect(arguments.database, read_only=True) as connection:
        frequent = "select noun from counts group by noun order by sum(count) desc, noun limit ?"
        nouns = [noun for (noun,) in connection.execute(frequent, [NOUN_COUNT]).fetchall()]
    random.Random(0).shuffle(nouns)
    baseline = statistics.median(time_command("profile", n, "--db", arguments.database) for n in nouns[:5])
    print(f"distsim profile: {1000 * baseline:.0f} ms\n")
    print("| Request | Clients | Median, ms | 95th percentile, ms | Relative to profile |")
    print("| --- | --: | --: | --: | --: |")

    def measure_paths(name: str, paths: list[str], client_count: int) -> None:
        with ThreadPoolExecutor(client_count) as clients:
            seconds = list(clients.map(lambda path: time_request(port, path), paths))
        median, p95 = statistics.median(seconds), statistics.quantiles(seconds, n=20, method="inclusive")[-1]
        print(f"| {name} | {client_count} | {1000 * median:.0f} | {1000 * p95:.0f} | {p95 / baseline:.2f} |")

    def take_words() -> list[str]:
        return [nouns.pop() for _ in range(arguments.requests)]

    with start_server(arguments.database) as port:
        prefixes = iter(dict.fromkeys(noun[:length] for noun in nouns for length in (1, 2)))
        for client_count in (1, CLIENT_COUNT):
            pages = [f"/word?q={word}" for word in take_words()]
            measure_paths("Word page", pages, client_count)
            measure_paths("Word page, second visit", pages, client_count)
            measure_paths("Suggestions", [f"/api/suggest?q={next(prefixes)}" for _ in pages], client_count)
        measure_paths("Comparison", [f"/compare?a={a}&b={nouns.pop()}" for a in take_words()], 1)
        measure_paths("Sentences", [f"/examples?q={word}" for word in take_words()], 1)
        time_request(port, "/pairs?beta=0&min_contexts=1")
        measure_paths("Word page, during a slow /pairs", [f"/word?q={word}" for word in take_words()], 1)


if __name__ == "__main__":
    main()
