"""Splitting the counting plan into waves, tiles and blocks. This changes only the cost."""

import itertools
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from distsim.analysis.block_join.index import NounIndex
from distsim.analysis.block_join.lanes import Lanes

# DuckDB's array aggregate gives each key 2^n slots and reserves two, so tiles have 127 * 2^n nouns.
MAX_TILE_NOUNS = 4064
MIN_TILE_NOUNS = 254
# Each tile costs a pass over its probes, and a tile joined with itself unnests each pair twice. The sum of
# both costs is lowest with this many entries per tile, times the square root of the partition's entries.
TILE_ENTRY_FACTOR = 700
# A dense block aggregates into an array of up to 2^DENSE_CELL_BITS cells, a sparse one into a hash table.
DENSE_CELL_BITS = 19
SPARSE_CELL_BITS = 22
MIN_DENSE_ROWS_PER_CELL = 0.6
# Short blocks spread evenly over the threads, but each block hashes the postings of its tile again.
BLOCK_ROWS = 10_000_000
BLOCK_ROWS_PER_TILE_ENTRY = 20
# For fewer join rows than this, another wave costs more than its thresholds save.
MIN_SPLIT_ROWS = 2_000_000
# A HUGEINT has 127 value bits, and adding a bias may carry into the last.
_COUNTER_BITS = 126


@dataclass
class Tile:
    """A range of noun_index within one partition, with a table of posting lists."""

    nouns: range
    entry_count: int
    # The probability that two entries of the tile have the same context.
    collision_rate: float = 0.0

    @property
    def postings_table(self) -> str:
        return f"join_postings_{self.nouns.start}"

    @property
    def bind_parameters(self) -> dict[str, Any]:
        return {"tile_start": self.nouns.start, "tile_stop": self.nouns.stop, "postings": self.postings_table}

    @property
    def rows_per_probe_entry(self) -> float:
        """The expected number of join rows for one context of a probe."""
        return self.collision_rate * self.entry_count


@dataclass(frozen=True)
class Task:
    """A range of probes to join with a tile of partners."""

    probes: range
    tile: Tile
    estimated_rows: float


@dataclass(frozen=True)
class Block(Task):
    """A task that is small enough for one statement, with the values for sql/counting/block.sql."""

    bind_parameters: dict[str, Any]
    template_context: dict[str, Any]


class CountingPlanner:
    def __init__(self, index: NounIndex) -> None:
        self._index = index
        self._tiles = {partition: list(self._split_tiles(partition)) for partition in index.partitions}

    @property
    def tiles(self) -> list[Tile]:
        """All tiles, largest first."""
        return sorted(itertools.chain(*self._tiles.values()), key=lambda tile: -tile.entry_count)

    def _split_tiles(self, nouns: range) -> Iterator[Tile]:
        """Split from the end, so that the incomplete tile is the one that the fewest probes precede."""
        max_entries = TILE_ENTRY_FACTOR * math.sqrt(self._index.count_entries(nouns))
        while nouns:
            width = MAX_TILE_NOUNS
            while width > MIN_TILE_NOUNS and self._index.count_entries(nouns[-width:]) > max_entries:
                width //= 2
            yield Tile(nouns[-width:], self._index.count_entries(nouns[-width:]))
            nouns = nouns[:-width]

    def _create_task(self, probes: range, tile: Tile) -> Task:
        return Task(probes, tile, self._index.count_entries(probes) * tile.rows_per_probe_entry)

    def plan_waves(self, first_wave_hits: float, growth: float) -> list[list[Task]]:
        """Split the probes of each partition into waves, smallest sets first.

        The first wave has about `first_wave_hits` join rows per partner, and each later wave `growth` times
        as many as the one before.
        """
        waves: dict[int, list[Task]] = {}
        for partition, tiles in self._tiles.items():
            rows_per_entry = sum(tile.rows_per_probe_entry for tile in tiles)
            wave_entries = first_wave_hits * len(partition) / rows_per_entry
            remaining, wave_index = partition, 0
            while remaining:
                entry_count = self._index.count_entries(remaining)
                is_last = entry_count < 4 * wave_entries or entry_count * rows_per_entry < MIN_SPLIT_ROWS
                probes = remaining if is_last else self._index.limit_entries(remaining, wave_entries)
                waves.setdefault(wave_index, []).extend(
                    self._create_task(range(probes.start, min(probes.stop, tile.nouns.stop)), tile)
                    for tile in tiles
                    if probes.start < tile.nouns.stop
                )
                remaining, wave_index = remaining[len(probes) :], wave_index + 1
                wave_entries *= growth
        return list(waves.values())

    def split_blocks(self, tasks: Sequence[Task]) -> list[Block]:
        """Return the blocks of a wave, longest first."""
        blocks = []
        for task in tasks:
            probes = task.probes
            while probes:
                blocks.append(self._create_block(probes, task.tile))
                probes = probes[len(blocks[-1].probes) :]
        return sorted(blocks, key=lambda block: -block.estimated_rows)

    def _create_block(self, probes: range, tile: Tile) -> Block:
        """Return a block for the longest prefix of `probes` that is within the limits."""
        sizes, partner_count = self._index.sizes, len(tile.nouns)

        def choose_lanes(last_probe: int) -> Lanes:
            return Lanes.from_max_counter(sizes[last_probe], _COUNTER_BITS)

        def count_groups(last_probe: int) -> int:
            return math.ceil((last_probe + 1 - probes.start) / choose_lanes(last_probe).count)

        group_entries = sizes[probes.start] * choose_lanes(probes.start).count
        dense = group_entries * tile.rows_per_probe_entry / partner_count >= MIN_DENSE_ROWS_PER_CELL
        group_bits = (DENSE_CELL_BITS if dense else SPARSE_CELL_BITS) - (partner_count + 1).bit_length()
        probes = probes[: bisect_right(probes, 2 ** min(group_bits, 16) - 2, key=count_groups)]
        max_rows = max(BLOCK_ROWS, BLOCK_ROWS_PER_TILE_ENTRY * tile.entry_count)
        probes = self._index.limit_entries(probes, max_rows / tile.rows_per_probe_entry)
        group_count = count_groups(probes[-1])
        return Block(
            **vars(self._create_task(probes, tile)),
            bind_parameters={
                **tile.bind_parameters,
                **choose_lanes(probes[-1]).bind_parameters,
                "probe_start": probes.start,
                "probe_stop": probes.stop,
                "min_probe_size": sizes[probes.start],
                "min_partner_size": sizes[tile.nouns.start],
                "group_count": group_count,
            },
            template_context={
                "dense": dense,
                "diagonal": probes.stop > tile.nouns.start,
            },
        )
