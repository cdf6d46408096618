"""The sparse top-k matrix product: the one step of the weighted measures that is not SQL."""

import math
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import similaripy
from numpy.typing import NDArray
from scipy import sparse

from distsim.core.progress import Advance
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.runner import Runner

type Matrix = sparse.csr_array
type Columns = dict[str, NDArray[Any]]

# Python handles SIGINT only between calls of the library, so a call multiplies at most this many rows.
_ROWS_PER_CALL = 2048
# The matrix cells that one exact product copies. They should fit in the CPU cache.
_CELLS_PER_CALL = 500_000


def load_matrix(runner: Runner, model: str, word_count: int, **context: Any) -> Matrix:
    """Return the rows (word_index, feature_index, weight) of a model as a word-by-feature matrix."""
    sql = f"from {runner.tables[model]}" if model in runner.tables else runner.compile_sql(model, **context)
    cells = runner.engine.execute(sql, runner.parameters).fetchnumpy()
    rows, columns, weights = (np.asarray(cells[name]) for name in ("word_index", "feature_index", "weight"))
    return sparse.csr_array((weights, (rows, columns)), shape=(word_count, columns.max(initial=0) + 1))


def store_columns(engine: DuckDBEngine, table: str, columns: Columns) -> None:
    engine.connection.register("product_arrays", columns)
    try:
        engine.create_table(table, "from product_arrays")
    finally:
        engine.connection.unregister("product_arrays")


class SparseProduct:
    """The float32 dot products of the rows of `left` with the rows of `right`."""

    def __init__(self, left: Matrix, right: Matrix) -> None:
        self._left = left.astype(np.float32, copy=False)
        self._right = right.astype(np.float32, copy=False).T.tocsr()
        self._right.resize(left.shape[::-1])

    @classmethod
    def from_unit_rows(cls, matrix: Matrix) -> SparseProduct:
        """Return the cosines of the rows of `matrix`. Each weight is rounded to float32 once."""
        weights = similaripy.normalize(matrix.astype(np.float64), norm="l2", inplace=True).astype(np.float32)
        return cls(weights, weights)

    @classmethod
    def from_partial_index(cls, matrix: Matrix, indexed: Matrix) -> SparseProduct:
        """Multiply `matrix` by itself, without the terms in which neither factor is also in `indexed`."""
        indexed.resize(matrix.shape)
        return cls(sparse.hstack([indexed, matrix - indexed]), sparse.hstack([matrix, indexed]))

    def find_largest(
        self, words_by_count: Mapping[int, list[int]], threads: int, advance: Advance
    ) -> Columns:
        """Return word_index, neighbour_index and product for each word's largest positive products.

        A word receives at most as many as its key. The choice among ties for the last rank is arbitrary.
        """
        parts = [(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))]
        for count, words in words_by_count.items():
            call_count = math.ceil(len(words) / _ROWS_PER_CALL)
            # Interleaving spreads the words with many features evenly over the calls.
            for start in range(call_count):
                rows = np.sort(np.array(words[start::call_count], np.int32))
                # With its default block_size, similaripy sorts a matrix of many words again in every call.
                products = similaripy.dot_product(
                    self._left[rows],
                    self._right,
                    k=count,
                    verbose=False,
                    num_threads=threads,
                    block_size=None,
                )
                positive = products.data > 0
                parts.append((rows[products.row[positive]], products.col[positive], products.data[positive]))
                advance(len(rows))
        names = "word_index", "neighbour_index", "product"
        return {name: np.concatenate(arrays) for name, *arrays in zip(names, *parts, strict=True)}


def compute_overlaps(matrix: Matrix, pairs: Columns, threads: int) -> Columns:
    """Return, for each pair of rows of an integer matrix, the exact dot product and its number of terms."""
    words, neighbours = pairs["word_index"], pairs["neighbour_index"]
    row_sizes = np.diff(matrix.indptr)
    call_indexes = np.cumsum(row_sizes[words] + row_sizes[neighbours], dtype=np.int64) // _CELLS_PER_CALL
    boundaries = np.flatnonzero(np.diff(call_indexes)) + 1

    def multiply_rows(rows: NDArray[Any], other_rows: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        terms = matrix[rows].multiply(matrix[other_rows])
        return terms.sum(axis=1), np.diff(terms.indptr)

    with ThreadPoolExecutor(threads) as executor:
        parts = executor.map(multiply_rows, np.split(words, boundaries), np.split(neighbours, boundaries))
        return {
            name: np.concatenate(arrays) for name, *arrays in zip(("overlap", "shared"), *parts, strict=True)
        }
