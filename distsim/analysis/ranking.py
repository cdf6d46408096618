"""Rankings and pair scores under any measure, on DuckDB. Each function stores its rows as `table`."""

from collections.abc import Callable
from dataclasses import replace

from distsim.analysis.weighted.refined import bind_refined, rank_similar
from distsim.core.settings import Settings
from distsim.engine.protocol import Engine
from distsim.engine.runner import Runner
lazy from distsim.analysis.block_join.search import rank_by_block_join
lazy from distsim.analysis.weighted.search import rank_weighted

# Stores the ranking of all words: (runner, settings, per_word, table) -> row count.
type RankFunction[E: Engine] = Callable[[Runner[E], Settings, bool, str], int]

# Up to this many --headwords, joining only their contexts is faster than a plan for all words.
_MAX_SCOPED_HEADWORDS = 500
# The join compares all words of a batch of pairs with each other, so batching keeps the time linear.
_PAIR_BATCH_SIZE = 150


def bind_measure(runner: Runner, settings: Settings, *, is_lookup: bool = True) -> Runner:
    """Return a runner whose templates score words under the measure of `settings`."""
    if settings.measure == "refined":
        return bind_refined(runner, settings, is_lookup=is_lookup)
    return runner.bind(settings)


def rank_all_words(runner: Runner, settings: Settings, per_word: bool, table: str) -> int:
    """Rank with the tuned plan of the measure. The rows may include words that are not --headwords."""
    rank = rank_weighted if settings.weighted else rank_by_block_join
    return rank(runner.bind(settings), settings, per_word, table)


def rank_words[E: Engine](
    runner: Runner[E], settings: Settings, per_word: bool, table: str, rank_all: RankFunction[E] | None = None
) -> int:
    """Store each headword's best neighbours or, without `per_word`, the best pairs. Return the row count."""
    rank: RankFunction[E] = rank_all or rank_all_words  # type: ignore[assignment]
    if settings.headwords is None:
        return rank(runner, settings, per_word, table)
    # The best pairs that include a headword are among the headwords' best neighbours.
    runner, source = runner.bind(settings), "unfiltered_neighbours"
    if len(settings.headwords) <= _MAX_SCOPED_HEADWORDS and settings.measure != "refined":
        runner.create_table(source, "ranking", per_word=True, headword_scope="lookup/listed_headwords")
    else:
        rank(runner, settings, True, source)
    runner = runner.bind(overrides={"similarity_join": "lookup/headword_neighbours"})
    return runner.create_table(table, "ranking", per_word=per_word, source=source)


def rank_neighbours(runner: Runner, settings: Settings, word: str, table: str) -> int:
    """Store the best neighbours of one word, and return their number."""
    if settings.measure == "refined":
        return rank_similar(runner, settings, word, table)
    return runner.bind(settings).create_table(
        table, "ranking", {"word": word}, per_word=True, headword_scope="lookup/word"
    )


def score_pairs(runner: Runner, settings: Settings, pairs_table: str, table: str) -> int:
    """Store word, neighbour, score, shared for each pair of eligible words in `pairs_table(word, neighbour)`.

    A pair is scored whatever its buckets are, and however few contexts it shares.
    """
    scope = "lookup/paired_words"
    runner = bind_measure(runner, replace(settings, particles=(), min_shared=1), is_lookup=False)
    runner = runner.bind(
        tables={"requested_pairs": "pair_batch"}, headword_scope=scope, neighbour_scope=scope
    )
    pair_count, row_count = runner.engine.fetch_scalar(f"select count(*) from {pairs_table}"), 0
    for start in range(0, max(pair_count, 1), _PAIR_BATCH_SIZE):
        parameters = {"batch_start": start, "batch_size": _PAIR_BATCH_SIZE}
        runner.create_table("pair_batch", "lookup/pair_batch", parameters, source=pairs_table)
        store_rows = runner.insert_rows if start else runner.create_table
        row_count += store_rows(table, "lookup/pair_scores")
    return row_count
