"""The plan of `thesaurus`, and of a `query` whose threshold is too low for a filter: count every pair.

Blocks run in waves. Each wave's pairs are merged into the ranking, whose last scores are the thresholds of
the next wave. A threshold is always the score of a real pair, so pruning never changes the result.
"""

from collections import deque
from collections.abc import Iterator

from distsim.analysis.block_join.counting_plan import Block, CountingPlanner, Tile
from distsim.analysis.block_join.index import NounIndex
from distsim.analysis.block_join.lanes import MAX_LANES
from distsim.core.progress import Advance, show_progress
from distsim.core.settings import Settings
from distsim.engine.duckdb_engine import DuckDBCursor
from distsim.engine.parallel import run_parallel_statements
from distsim.engine.runner import Runner

# The join rows per partner in the first wave, and their growth from wave to wave. See plan_waves.
PAIR_WAVES = (100, 8)
NEIGHBOUR_WAVES_PER_RANK = (30, 6)
# A wave is ranked in several batches if its blocks flag more cells than this, which bounds the memory. The
# limit grows with the ranking, so that a long one is not sorted again for every few new rows.
MAX_BATCH_CELLS = 2_000_000
# DuckDB's max(x, n) allocates n values for each noun.
_MAX_HEAP_SIZE = 200

_TABLES = {f"counting/{model}": f"join_{model}" for model in ("thresholds", "cells")}


def rank_by_counting(
    runner: Runner, settings: Settings, index: NounIndex, per_word: bool, table: str
) -> None:
    """Store the ranking as `table`, with sort keys. `runner` must read that table as block_join/ranked."""
    matches = "top_matches" if per_word and settings.top <= _MAX_HEAP_SIZE else "matches"
    runner = runner.bind(
        tables=_TABLES,
        overrides={"similarity_join": f"counting/{matches}", "pair_overlaps": "counting/pair_overlaps"},
        parameters={"max_lanes": MAX_LANES},
    )
    planner = CountingPlanner(index)
    run_parallel_statements(runner, planner.tiles, _create_postings)
    first_wave_hits, growth = NEIGHBOUR_WAVES_PER_RANK if per_word else PAIR_WAVES
    waves = planner.plan_waves(first_wave_hits * (settings.top if per_word else 1), growth)
    row_count = runner.create_table(table, "counting/empty_ranking")
    total_rows = sum(task.estimated_rows for wave in waves for task in wave)
    with show_progress("Comparing nouns", total_rows) as advance:
        for wave in waves:
            pending = deque(planner.split_blocks(wave))
            while pending:
                runner.create_table("join_thresholds", "counting/thresholds")
                _run_batch(runner, pending, MAX_BATCH_CELLS + row_count // 2, advance)
                row_count = runner.create_table(table, "ranking")
    runner.engine.drop_tables(*_TABLES.values(), *(tile.postings_table for tile in planner.tiles))


def _create_postings(worker: Runner[DuckDBCursor], tile: Tile) -> None:
    worker = worker.bind(parameters=tile.bind_parameters)
    worker.create_table(tile.postings_table, "counting/postings")
    # The added 1 keeps the rate positive.
    tile.collision_rate = (worker.fetch_scalar("counting/collision_count") + 1) / tile.entry_count**2


def _run_batch(runner: Runner, pending: deque[Block], max_cells: int, advance: Advance) -> None:
    """Take blocks from `pending` until they have flagged more than `max_cells`, and store their cells."""
    cell_counts: list[int] = []

    def take_blocks() -> Iterator[Block]:
        while pending and sum(cell_counts) <= max_cells:
            yield pending.popleft()

    def run_block(worker: Runner[DuckDBCursor], block: Block) -> None:
        worker = worker.bind(parameters=block.bind_parameters, **block.template_context)
        cell_counts.append(worker.insert_rows("join_cells", "counting/block"))
        advance(block.estimated_rows)

    runner.create_table("join_cells", "counting/empty_cells")
    run_parallel_statements(runner, take_blocks(), run_block)
