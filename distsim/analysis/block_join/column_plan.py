"""Splitting the nouns into the tiles and columns of the column filter. This changes only the cost."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

from distsim.analysis.block_join.index import NounIndex
from distsim.analysis.block_join.lanes import Lanes

# The smallest nouns of a partition are joined without a filter, up to this many join rows.
UNFILTERED_ROWS = 400_000.0
# More words or slots than these no longer fit into the CPU cache. The slot counts are primes, because context
# ids have strides, and are just below a power of 2, which is the size of DuckDB's array aggregate.
MAX_WORDS = 16
SLOT_COUNTS = (509, 2039, 4093, 8191, 16381)
# The bits of an integer that a double holds exactly.
WORD_BITS = 53
# A bound of the share of (probe, column) pairs that would pass by chance, at a load factor of 1.
FALSE_POSITIVE_RATE = 0.01
# Shared contexts are correlated, so they cause more false positives than as many collisions in a slot.
HIT_RATE_WEIGHT = 2

# Costs, as multiples of adding one word.
STATEMENT_COST = 8_000_000  # Planning the statements of a tile.
CELL_COST = 12  # Creating one word of a slot or of a probe.
CANDIDATE_COST = 1500  # Counting a probe's overlaps with one column.
COUNTED_ROW_COST = 8  # One join row of the counting plan.
COUNTED_PAIR_COST = 2  # One pair of the counting plan.
COUNTED_ENTRY_COST = 150  # One entry in the posting lists of the counting plan.


@dataclass(frozen=True)
class Tile:
    """Consecutive columns of partners. The probes are all nouns of their partition up to the last one."""

    probes: range
    columns: list[range]
    slot_count: int | None = None  # None for a tile without a filter, which is one column.

    @property
    def partners(self) -> range:
        return range(self.columns[0].start, self.probes.stop)

    @property
    def pair_count(self) -> float:
        return len(self.partners) * (len(self.probes) - len(self.partners) / 2)


@dataclass(frozen=True)
class ColumnPlanner:
    """`hit_rate` is the probability that a noun keeps a given context of another noun."""

    index: NounIndex
    hit_rate: float
    min_shared: int

    def plan_unfiltered_tile(self, partition: range) -> Tile:
        def estimate_rows(last_noun: int) -> float:
            nouns = range(partition.start, last_noun + 1)
            return self.hit_rate * len(nouns) * self.index.count_entries(nouns) / 2

        nouns = partition[: bisect_right(partition, UNFILTERED_ROWS, lo=1, key=estimate_rows)]
        return Tile(nouns, [nouns])

    def plan_tile(self, partition: range, nouns: range, required_share: float, load_factor: float) -> Tile:
        """Return a tile for the longest prefix of `nouns` whose columns fit into MAX_WORDS words.

        A pair has to share `required_share` of its smaller set. A column's width grows with `load_factor`.
        """
        sizes = self.index.sizes
        # More slots allow wider columns, and so fewer additions, but each slot has to be created.
        word_cost = self._estimate_word_cost(range(partition.start, nouns.start + 1))
        best_count = math.sqrt(sizes[nouns.start] * word_cost / (HIT_RATE_WEIGHT * self.hit_rate * CELL_COST))
        slot_count = min(SLOT_COUNTS, key=lambda count: abs(math.log(count / best_count)))
        columns: list[range] = []
        while nouns:
            size = sizes[nouns.start]
            max_load = load_factor * self._compute_max_load(size, required_share)
            column = nouns[: max(int(max_load / (HIT_RATE_WEIGHT * self.hit_rate + size / slot_count)), 1)]
            if len(columns) >= MAX_WORDS * self._choose_lanes(column).count:
                break
            columns.append(column)
            nouns = nouns[len(column) :]
        return Tile(range(partition.start, nouns.start), columns, slot_count)

    def _compute_max_load(self, size: int, required_share: float) -> float:
        """Return the probability with which one of a probe's `size` contexts may hit a column by chance."""
        hits = min(max(required_share * size, self.min_shared), size)
        log_combinations = math.lgamma(size + 1) - math.lgamma(hits + 1) - math.lgamma(size - hits + 1)
        return math.exp((math.log(FALSE_POSITIVE_RATE) - log_combinations) / hits)

    def _estimate_word_cost(self, probes: range) -> int:
        return self.index.count_entries(probes) + CELL_COST * len(probes)

    def estimate_filter_cost(self, tile: Tile) -> float:
        word_cost = self._estimate_word_cost(tile.probes) + CELL_COST * (tile.slot_count or 0)
        return STATEMENT_COST + self.count_words(tile) * word_cost

    def estimate_counting_cost(self, tile: Tile) -> float:
        """Return what the pairs of `tile` would cost in the counting plan."""
        rows_per_pair = self.hit_rate * self.index.count_entries(tile.probes) / len(tile.probes)
        pair_cost = COUNTED_PAIR_COST + COUNTED_ROW_COST * rows_per_pair
        return tile.pair_count * pair_cost + COUNTED_ENTRY_COST * self.index.count_entries(tile.partners)

    def _choose_lanes(self, nouns: range) -> Lanes:
        return Lanes.from_max_counter(self.index.sizes[nouns[-1]], WORD_BITS)

    def count_words(self, tile: Tile) -> int:
        return math.ceil(len(tile.columns) / self._choose_lanes(tile.probes).count)

    def get_bind_parameters(self, tile: Tile) -> dict[str, Any]:
        """Return the values for sql/column_filter/."""
        return {
            "probe_start": tile.probes.start,
            "tile_start": tile.partners.start,
            "tile_stop": tile.partners.stop,
            "min_partner_size": self.index.sizes[tile.partners.start],
            "column_starts": [column.start for column in tile.columns],
            "column_stops": [column.stop for column in tile.columns],
            "slot_count": tile.slot_count,
            **self._choose_lanes(tile.probes).bind_parameters,
        }
