"""The ranking of all words under a weighted measure, by a threshold algorithm.

The sparse product proposes each word's best candidates, which are then scored exactly. The smallest product
that a word received bounds the score of its other pairs. While that bound could enter the ranking, the word
is searched again with more candidates. The rows therefore equal those of models/ranking.sql, ties included.
"""

import math
from dataclasses import dataclass

from distsim.analysis.weighted.refined import bind_refined, has_saved_ranking, materialize_contexts
from distsim.core.progress import show_progress
from distsim.core.settings import Settings
from distsim.engine.runner import Runner
lazy from distsim.analysis.weighted.product import (
    Matrix,
    SparseProduct,
    compute_overlaps,
    load_matrix,
    store_columns,
)

_MAX_BATCH_PRODUCTS = 1_000_000
_PRODUCT_COUNT_GROWTH = 3


def rank_weighted(runner: Runner, settings: Settings, per_word: bool, table: str) -> int:
    """Store each headword's best neighbours or, without `per_word`, the best pairs. Return the row count.

    A ranking that is read from saved_neighbours also has the words that are not --headwords.
    """
    engine, runner = runner.engine, runner.bind(settings, per_word=per_word)
    if per_word and has_saved_ranking(runner, settings):
        return runner.create_table(table, "refined/saved_ranking")
    runner = materialize_contexts(runner)
    if settings.measure == "refined":
        runner = bind_refined(runner, settings, is_lookup=False)
    word_count = runner.create_table("weighted_words", "weighted/words")
    runner = runner.bind(tables={"weighted/words": "weighted_words"})
    contexts = load_matrix(runner, "weighted/matrix", word_count, entries="contexts")
    runner.run_script("weighted/start")

    words = [
        index for (index,) in engine.fetch_rows("select word_index from weighted_words where is_headword")
    ]
    # Besides its share of the ranking, a word receives its own product and the one that gives the bound.
    product_count = 2 + (settings.top if per_word else 2 + 4 * settings.top // max(word_count, 1))
    if words and settings.measure == "refined":
        vector_runner = runner.bind(entries="vectors")
        product = SparseProduct.from_partial_index(
            load_matrix(vector_runner, "weighted/matrix", word_count),
            load_matrix(vector_runner, "weighted/matrix", word_count, indexed_only=True),
        )
        words = _Search(vector_runner, product, contexts).rank_words(words, product_count + 2)
    if words:
        product = SparseProduct.from_unit_rows(contexts)
        _Search(runner.bind(entries="contexts"), product, contexts).rank_words(words, product_count)

    row_count = runner.create_table(table, "weighted/ranking")
    engine.drop_tables("kept_contexts", "weighted_words", "products", "batch_pairs", "ranked_pairs")
    return row_count


@dataclass(frozen=True)
class _Search:
    """A search that takes its candidates from `product`, and their shared contexts from `contexts`."""

    runner: Runner
    product: SparseProduct
    contexts: Matrix

    def rank_words(self, words: list[int], product_count: int) -> list[int]:
        """Merge the best pairs of `words` into ranked_pairs. Return the words that ran out of candidates."""
        threads = self.runner.engine.threads
        exhausted_words: list[int] = []
        while words:
            product_count = min(product_count, self.contexts.shape[0] + 1)
            batch_count = min(len(words), math.ceil(len(words) * product_count / _MAX_BATCH_PRODUCTS))
            unfinished_words: list[int] = []
            with show_progress("Comparing words", len(words)) as advance:
                for start in range(batch_count):
                    pairs = self.product.find_largest(
                        {product_count: words[start::batch_count]}, threads, advance
                    )
                    pairs |= compute_overlaps(self.contexts, pairs, threads)
                    store_columns(self.runner.engine, "products", pairs)
                    for word, is_exhausted in self._merge_products(product_count):
                        (exhausted_words if is_exhausted else unfinished_words).append(word)
            words, product_count = unfinished_words, product_count * _PRODUCT_COUNT_GROWTH
        return exhausted_words

    def _merge_products(self, product_count: int) -> list[tuple[int, bool]]:
        """Merge the table products into ranked_pairs, and return the rows of weighted/unfinished_words."""
        runner = self.runner.bind(parameters={"product_count": product_count})
        runner.create_table("batch_pairs", "weighted/batch_pairs")
        runner.run_script("weighted/merge_batch")
        return runner.fetch_rows("weighted/unfinished_words")
