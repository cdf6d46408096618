"""Running the block join: the best pairs, or every noun's best neighbours."""

from distsim.analysis.block_join.index import INDEX_TABLES, build_index
from distsim.core.settings import Settings
from distsim.engine.runner import Runner
lazy from distsim.analysis.block_join.column_filter import rank_by_column_filter
lazy from distsim.analysis.block_join.counting import rank_by_counting

_RANKED_TABLE = "join_ranked"


def rank_by_block_join(runner: Runner, settings: Settings, per_word: bool, table: str) -> int:
    """Store the rows of models/ranking.sql as `table`, and return their number."""
    runner = runner.bind(
        settings, tables=INDEX_TABLES | {"block_join/ranked": _RANKED_TABLE}, per_word=per_word
    )
    index = build_index(runner)
    if per_word or not rank_by_column_filter(runner, settings, index, _RANKED_TABLE):
        rank_by_counting(runner, settings, index, per_word, _RANKED_TABLE)
    row_count = runner.create_table(table, "block_join/result")
    runner.engine.drop_tables(*INDEX_TABLES.values(), _RANKED_TABLE)
    return row_count
