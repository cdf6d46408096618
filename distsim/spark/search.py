"""The plan of the similarity join on Spark.

A bucket is hash-partitioned into tiles of similar size, and each pair of tiles is a block. A task receives
the posting lists of its blocks and emits only their best rows, so frequent contexts cause no skew.
"""

from distsim.core.settings import Settings
from distsim.engine.runner import Runner
from distsim.spark.engine import SparkEngine

# A tile has about this many nouns or kept contexts, whichever limit is reached first.
TILE_NOUNS = 1500
TILE_CONTEXTS = 600_000


def rank_all_words(runner: Runner[SparkEngine], settings: Settings, per_word: bool, table: str) -> int:
    """Store the ranking as `table`, and return its row count."""
    engine = runner.engine
    parameters = {"tile_nouns": TILE_NOUNS, "tile_contexts": TILE_CONTEXTS}
    runner = runner.bind(settings, parameters=parameters, per_word=per_word)
    runner.create_table("kept_contexts", "spark/kept_contexts")
    runner = runner.bind(tables={"beta_filter": "kept_contexts"})
    runner = runner.materialize("spark/indexed_nouns").materialize("spark/buckets")
    task_count = max(int(runner.fetch_scalar("spark/block_count")), 2 * engine.parallelism)
    blocks = engine.create_frame(runner.compile_sql("spark/blocks"), runner.parameters)
    engine.register_frame("blocks", blocks.repartition(task_count, "block"))
    runner = runner.bind(
        tables={"spark/blocks": "blocks"}, overrides={"similarity_join": "spark/scored_pairs"}
    )
    return runner.create_table(table, "spark/ranked_words")
