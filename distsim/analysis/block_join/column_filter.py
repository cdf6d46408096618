"""The plan of `query`: an upper bound for many pairs at once, and exact counts for the few that pass it.

Each tile's pairs raise the threshold of the next. A threshold is always the score of a real pair, so pruning
never changes the result.
"""

import threading
from collections.abc import Iterator

from distsim.analysis.block_join.column_plan import CANDIDATE_COST, ColumnPlanner, Tile
from distsim.analysis.block_join.index import NounIndex
from distsim.core.progress import Advance, show_progress
from distsim.core.settings import Settings
from distsim.engine.duckdb_engine import DuckDBCursor
from distsim.engine.parallel import run_parallel_statements
from distsim.engine.runner import Runner

INITIAL_LOAD_FACTOR = 2.2
# Below this, the candidates are similar pairs, which narrower columns would not remove.
MIN_LOAD_FACTOR = 1.5
# The cost of a tile's candidates, over that of its filter, at which their sum is lowest.
BEST_COST_RATIO = 0.25
# The first tiles have low thresholds, so they may exceed the cost of counting by this much in total.
MIN_BUDGET = 100_000_000
BUDGET_SHARE = 0.25
# This bounds the memory of one tile.
MAX_CANDIDATES = 500_000
# A ranking that exceeds both of these has too low a threshold for the filter.
MAX_TOP = 5000
MAX_TOP_PER_PAIR = 6e-5
_SAMPLE_NOUNS = 500

_BEST_PAIRS_TABLE = "join_best_pairs"


def rank_by_column_filter(runner: Runner, settings: Settings, index: NounIndex, table: str) -> bool:
    """Store the best pairs as `table`, with sort keys. Return False instead if counting all is faster."""
    whole_partitions = [Tile(partition, [partition]) for partition in index.partitions]
    pair_count = sum(tile.pair_count for tile in whole_partitions)
    if settings.top > max(MAX_TOP, MAX_TOP_PER_PAIR * pair_count):
        return False
    sample_step = max(len(index.sizes) // _SAMPLE_NOUNS, 1)
    hit_rate = runner.fetch_scalar("column_filter/hit_rate", {"sample_step": sample_step})
    runner = runner.bind(
        tables={"similarity_join": _BEST_PAIRS_TABLE},
        overrides={"pair_overlaps": "column_filter/pair_overlaps"},
    )
    runner.create_table(_BEST_PAIRS_TABLE, "column_filter/empty_best_pairs")
    planner = ColumnPlanner(index, hit_rate, settings.min_shared)
    budget = MIN_BUDGET + BUDGET_SHARE * sum(map(planner.estimate_counting_cost, whole_partitions))
    with show_progress("Comparing nouns", pair_count) as advance:
        search = _Search(planner, budget, advance)
        run_parallel_statements(runner, search.iter_tiles(), search.join_tile)
    if not search.is_aborted:
        runner.create_table(table, "ranking")
    runner.engine.drop_tables(_BEST_PAIRS_TABLE)
    return not search.is_aborted


class _Search:
    """The state that the threads share."""

    def __init__(self, planner: ColumnPlanner, budget: float, advance: Advance) -> None:
        """The search is aborted once it has cost `budget` more than counting the same pairs would."""
        self._planner, self._budget, self._advance = planner, budget, advance
        self._threshold = self._required_share = 0.0
        self._load_factor = INITIAL_LOAD_FACTOR
        self._lock = threading.Lock()
        self.is_aborted = False

    def iter_tiles(self) -> Iterator[Tile]:
        """Plan each tile when a thread is free, with the threshold and the load factor of that time."""
        pending: list[tuple[range, range]] = []  # A partition, and nouns of it that no tile has yet.
        for partition in self._planner.index.partitions:
            yield (tile := self._planner.plan_unfiltered_tile(partition))
            start = len(tile.partners)
            middle = len(partition) // 2 if len(partition) > 3 * start else start
            pending += [(partition, partition[start:middle]), (partition, partition[middle:])]
        while not self.is_aborted and (pending := [item for item in pending if item[1]]):
            # A tile with many probes raises the threshold most, but without one it has too many candidates.
            pending.sort(key=lambda item: item[1].start - item[0].start, reverse=not self._threshold)
            partition, nouns = pending.pop()
            yield (tile := self._planner.plan_tile(partition, nouns, self._required_share, self._load_factor))
            pending.append((partition, nouns[len(tile.partners) :]))

    def join_tile(self, worker: Runner[DuckDBCursor], tile: Tile) -> None:
        """Store the best pairs of `tile`, and update the threshold."""
        parameters = self._planner.get_bind_parameters(tile) | {"threshold": self._threshold}
        worker = worker.bind(parameters=parameters)
        if tile.slot_count:
            self._select_candidates(worker, tile)
            worker = worker.bind(tables={"column_filter/candidates": "join_candidates"})
        else:
            worker = worker.bind(overrides={"column_filter/candidates": "column_filter/all_candidates"})
        if self.is_aborted:
            return
        if worker.insert_rows(_BEST_PAIRS_TABLE, "column_filter/best_pairs"):
            [(threshold, required_share)] = worker.fetch_rows("column_filter/threshold")
            with self._lock:
                if threshold > self._threshold:
                    self._threshold, self._required_share = threshold, required_share
        self._advance(tile.pair_count)

    def _select_candidates(self, worker: Runner[DuckDBCursor], tile: Tile) -> None:
        """Store the candidates of `tile` as join_candidates, or abort the search if there are too many."""
        filter_cost = self._planner.estimate_filter_cost(tile)
        with self._lock:
            self._budget += self._planner.estimate_counting_cost(tile) - filter_cost
            budget_limit = int(max(self._budget, 0) / CANDIDATE_COST)
        # Each partner is also a candidate for its own column.
        limit = len(tile.partners) + min(budget_limit, MAX_CANDIDATES)
        [(row_count,)] = worker.run_script(
            "column_filter/create_candidates",
            {"max_candidates": limit},
            word_count=self._planner.count_words(tile),
        )
        candidate_cost = CANDIDATE_COST * max(row_count - len(tile.partners), 1)
        with self._lock:
            self._budget -= candidate_cost
            self.is_aborted |= row_count >= limit or self._budget < 0
            # The candidates grow with about the eighth power of the load. This corrects half of the error.
            correction = min((BEST_COST_RATIO * filter_cost / candidate_cost) ** (1 / 16), 1.1)
            self._load_factor = max(self._load_factor * correction, MIN_LOAD_FACTOR)
