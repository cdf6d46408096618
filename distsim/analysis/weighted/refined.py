"""The vectors of the `refined` measure: computing them once, and finding those that are saved.

They depend only on the counts, the part of speech and the thresholds. The tables PREFIX_settings,
PREFIX_words and PREFIX_vectors hold them, in memory or in the database. docs/measures.md has the definition.
"""

from dataclasses import replace

from distsim.core.errors import log_notice
from distsim.core.progress import show_progress
from distsim.core.settings import Settings
from distsim.engine.runner import Runner
lazy from distsim.analysis.weighted.product import SparseProduct, compute_overlaps, load_matrix, store_columns

# From this many words, computing the vectors takes seconds, so a lookup suggests saving them.
_MIN_WORDS_FOR_NOTICE = 50_000

# The models that are stored while the vectors are computed, in dependency order.
_INTERMEDIATE_MODELS = (
    "refined/vocabulary",
    "refined/class_features",
    "refined/spelling_features",
    "refined/features",
)


def materialize_contexts(runner: Runner) -> Runner:
    """Return a runner that reads the weights of beta_filter from the table kept_contexts."""
    if "beta_filter" not in runner.tables:
        runner.create_table("kept_contexts", "weighted/kept_contexts")
    return runner.bind(tables={"beta_filter": "kept_contexts"})


def bind_refined(runner: Runner, settings: Settings, *, is_lookup: bool = True) -> Runner:
    """Return a runner whose templates read the vectors from a table, after computing them if necessary."""
    runner = runner.bind(settings)
    prefix = prepare_vector_tables(runner, settings, is_lookup=is_lookup)
    tables = {"refined/vectors": f"{prefix}_vectors"}
    if not settings.particles:
        tables["signatures"] = f"{prefix}_words"
    return runner.bind(tables=tables)


def has_saved_ranking(runner: Runner, settings: Settings) -> bool:
    """Return whether saved_neighbours has every word's best neighbours under `settings`."""
    saved = Settings.from_options(measure="refined", pos=settings.pos)
    return "saved_neighbours" in runner.tables and saved == replace(
        settings, top=max(settings.top, saved.top), headwords=None
    )


def rank_similar(runner: Runner, settings: Settings, word: str, table: str) -> int:
    """Store the best neighbours of one word, and return their number."""
    runner = bind_refined(runner, settings).bind(parameters={"word": word}, headword_scope="lookup/word")
    if not settings.particles:
        candidates = {"candidate_count": 4 * settings.top + 20}
        if runner.create_table(table, "refined/similar", candidates) == settings.top:
            return settings.top
    return runner.create_table(table, "ranking", per_word=True)


def prepare_vector_tables(runner: Runner, settings: Settings, *, is_lookup: bool = False) -> str:
    """Return the prefix of the vector tables for `settings`, after computing them if necessary."""
    thresholds = [(settings.beta, settings.min_count, settings.min_contexts)]
    saved_table = runner.tables.get(f"saved_{settings.pos}_settings")
    if saved_table and runner.engine.fetch_rows(f"from {saved_table}") == thresholds:
        return saved_table.removesuffix("_settings")
    prefix = f"memory.main.refined_{settings.pos}"
    if runner.run_script("refined/computed_settings", prefix=prefix) != thresholds:
        count_sql = f"select count(*) from {runner.tables['nouns']}"
        if is_lookup and runner.engine.fetch_scalar(count_sql) >= _MIN_WORDS_FOR_NOTICE:
            log_notice(
                "--measure refined computes the vectors of all words first. "
                "To keep them in a database, run `thesaurus --save` with the same options."
            )
        _compute_vectors(runner.bind(replace(settings, particles=())), prefix)
    return prefix


def _compute_vectors(runner: Runner, prefix: str) -> None:
    engine = runner.engine
    # The settings are written last, so the tables of an interrupted run are never read.
    engine.execute(f"delete from {prefix}_settings")
    work_tables = ["products"] if "beta_filter" in runner.tables else ["products", "kept_contexts"]
    runner = materialize_contexts(runner)
    runner.create_table(f"{prefix}_words", "signatures")
    runner = runner.bind(tables={"signatures": f"{prefix}_words"})
    for model in _INTERMEDIATE_MODELS:
        work_tables.append(model.replace("/", "_"))
        runner.create_table(work_tables[-1], model)
        runner = runner.bind(tables={model: work_tables[-1]})
    _store_first_order_products(runner)
    runner = runner.bind(tables={"refined/first_order_products": "products"})
    runner.create_table(f"{prefix}_vectors", "refined/vectors")
    engine.drop_tables(*work_tables)
    engine.execute(
        f"insert into {prefix}_settings values ($beta, $min_count, $min_contexts)", runner.parameters
    )


def _store_first_order_products(runner: Runner) -> None:
    """Store the rows of refined/first_order_products as the table products."""
    engine = runner.engine
    words_by_count = engine.fetch_rows(
        "select product_count, list(word_index) from refined_vocabulary group by all"
    )
    word_count = sum(len(words) for _, words in words_by_count)
    features, postings, spellings = (
        load_matrix(runner, f"refined/{model}", word_count)
        for model in ("features", "postings", "spelling_features")
    )
    product = SparseProduct(features, postings)
    with show_progress("Finding similar contexts", word_count) as advance:
        pairs = product.find_largest(dict(words_by_count), engine.threads, advance)
    pairs["spelling_product"] = compute_overlaps(spellings, pairs, engine.threads)["overlap"]
    store_columns(engine, "products", pairs)
