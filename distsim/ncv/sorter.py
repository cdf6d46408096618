"""Sorting validated rows by noun and context, in runs of bounded size."""

from collections.abc import Sequence
from concurrent.futures import Executor
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from distsim.ncv.arrays import Vector, to_arrow
from distsim.ncv.validation import Rows

# DuckDB's row group size, so that it inserts the batches of a run in parallel.
BATCH_ROW_COUNT = 122_880

_SCHEMA = pa.schema({"noun_id": pa.int32(), "context_id": pa.int32(), "count": pa.int64()})


class SortedRun(NamedTuple):
    """`table` has noun_id, context_id (verb id * particle_count + particle id) and count."""

    table: pa.Table
    particle_count: int
    is_summed: bool  # Whether the triples are distinct, and all counts are above 0.


def sort_rows(chunks: Sequence[Rows], vocabulary_sizes: Sequence[int], executor: Executor) -> SortedRun:
    """Sort `chunks`, given the number of noun, particle and verb ids."""
    noun_count, particle_count, verb_count = vocabulary_sizes
    context_bits = (particle_count * verb_count).bit_length()
    count_bits = max((int(rows.counts.max(initial=0)) for rows in chunks), default=0).bit_length()
    # Sorting integers is much faster than sorting their indexes, so the key holds the count if it fits.
    if noun_count.bit_length() + context_bits + count_bits >= 64:
        count_bits = 0
    *offsets, row_count = accumulate((len(rows.counts) for rows in chunks), initial=0)
    keys = np.empty(row_count, np.int64)

    def pack_keys(rows: Rows, offset: int) -> None:
        packed = keys[offset : offset + len(rows.counts)]
        np.left_shift(rows.noun_ids, context_bits, out=packed, dtype=np.int64)
        packed |= rows.verb_ids * particle_count + rows.particle_ids
        if count_bits:
            packed <<= count_bits
            packed |= rows.counts

    def unpack_keys(start: int) -> tuple[pa.RecordBatch, bool]:
        span = slice(start, start + BATCH_ROW_COUNT)
        # One more key shows whether the next batch starts with the same triple.
        triples = keys[start : span.stop + 1] >> count_bits
        counts = keys[span] & (1 << count_bits) - 1 if count_bits else sorted_counts[span]
        is_summed = bool(counts.all() and (triples[1:] != triples[:-1]).all())
        ids = [triples[: len(counts)] >> context_bits, triples[: len(counts)] & (1 << context_bits) - 1]
        columns = [*(vector.astype(np.int32) for vector in ids), counts]
        return pa.RecordBatch.from_arrays(list(map(to_arrow, columns)), schema=_SCHEMA), is_summed

    list(executor.map(pack_keys, chunks, offsets))
    if count_bits:
        _sort_concurrently(keys, executor)
    elif row_count:
        order = keys.argsort()
        keys, sorted_counts = keys[order], np.concatenate([rows.counts for rows in chunks])[order]
    batches = list(executor.map(unpack_keys, range(0, row_count, BATCH_ROW_COUNT)))
    table = pa.Table.from_batches([batch for batch, _ in batches], _SCHEMA)
    return SortedRun(table, particle_count, all(is_summed for _, is_summed in batches))


def _sort_concurrently(keys: Vector, executor: Executor) -> None:
    middle = len(keys) // 2
    keys.partition(middle)
    list(executor.map(np.ndarray.sort, (keys[:middle], keys[middle:])))
