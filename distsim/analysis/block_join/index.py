"""The tables that both plans read: the eligible nouns in order of size, and their contexts."""

import itertools
from bisect import bisect_left
from collections.abc import Iterable

from distsim.engine.runner import Runner

# Buckets with fewer nouns share partitions.
MIN_PARTITION_NOUNS = 512

INDEX_TABLES = {f"block_join/{model}": f"join_{model}" for model in ("indexed_nouns", "entries")}


class NounIndex:
    """The set size of each noun_index, and the range of each partition."""

    def __init__(self, size_runs: Iterable[tuple[int, int, int]]) -> None:
        """`size_runs` has (partition_id, context_count, number of nouns), in the order of noun_index."""
        self.sizes: list[int] = []
        self.partitions: list[range] = []
        for _, runs in itertools.groupby(size_runs, key=lambda run: run[0]):
            start = len(self.sizes)
            for _, size, noun_count in runs:
                self.sizes += [size] * noun_count
            self.partitions.append(range(start, len(self.sizes)))
        self._entry_offsets = [0, *itertools.accumulate(self.sizes)]

    def count_entries(self, nouns: range) -> int:
        return self._entry_offsets[nouns.stop] - self._entry_offsets[nouns.start]

    def limit_entries(self, nouns: range, max_entries: float) -> range:
        """Return the shortest non-empty prefix of `nouns` with `max_entries` entries, or all of them."""
        stop = bisect_left(self._entry_offsets, self._entry_offsets[nouns.start] + max_entries)
        return nouns[: max(stop - nouns.start, 1)]


def build_index(runner: Runner) -> NounIndex:
    """Create INDEX_TABLES, which `runner` must be bound to."""
    runner.create_table("join_kept_contexts", "block_join/kept_contexts")
    runner = runner.bind(
        tables={"beta_filter": "join_kept_contexts"}, parameters={"min_partition_nouns": MIN_PARTITION_NOUNS}
    )
    for model, table in INDEX_TABLES.items():
        runner.create_table(table, model)
    runner.engine.drop_tables("join_kept_contexts")
    return NounIndex(runner.fetch_rows("block_join/size_runs"))
