"""Ranking word pairs by the probability that they are synonyms, with sql/synonyms/candidates/."""

from collections.abc import Collection
from dataclasses import replace

from distsim.analysis.diagnostics import explain_empty_result
from distsim.analysis.ranking import bind_measure, rank_words
from distsim.analysis.tables import TableQueries
from distsim.core.errors import log_notice
from distsim.core.settings import MAX_INTEGER_OPTION, Options, Settings
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.runner import Runner
from distsim.synonyms.decision_tables import Pair
from distsim.synonyms.weights import FEATURES, WEIGHTS

TOP_CANDIDATES = 200
HIGH_CONFIDENCE = 0.9

_NEIGHBOUR_COUNT = 10
_CAVEAT_DISCOUNT = 0.3  # The factor on the confidence of a pair that would make a poor search rule.


def prepare_candidate_query(queries: TableQueries[DuckDBEngine], options: Options) -> tuple[Runner, Settings]:
    """`prepare_query` under the refined measure, whose scores the weights were fitted to."""
    if (measure := options.get("measure")) not in (None, "refined"):
        log_notice(f"Synonym candidates always use the refined measure, so --measure {measure} is ignored.")
    return queries.prepare_query(options | {"measure": "refined"}, top=TOP_CANDIDATES)


def list_candidates(runner: Runner, settings: Settings, decided_pairs: Collection[Pair], table: str) -> None:
    """Store the `settings.top` best pairs that are not in `decided_pairs`, with their evidence."""
    runner = _bind_weights(bind_features(runner, settings), decided_pairs, 0.0)
    runner = _materialize_model(runner, "ranking")
    if runner.create_table(table, "synonyms/candidates/review_list"):
        return
    if runner.engine.fetch_scalar("select count(*) from candidate_neighbours"):
        log_notice("No undecided candidate is left. Add text, lower --min-contexts, or extend the word list.")
    else:
        log_notice(explain_empty_result(runner, settings))


def rank_confident_pairs(runner: Runner, settings: Settings, table: str) -> int:
    """Store rank, word_a and word_b of the high-confidence pairs as `table`, and return their number."""
    runner = _bind_weights(bind_features(runner, settings), (), HIGH_CONFIDENCE)
    return runner.create_table(table, "synonyms/candidates/ranking", {"top": MAX_INTEGER_OPTION})


def bind_features(runner: Runner, settings: Settings) -> Runner:
    """Return a runner on which the model synonyms/candidates/features can be read."""
    # The features describe the whole corpus, so that a word list does not change a pair's confidence.
    corpus_settings = replace(settings, top=_NEIGHBOUR_COUNT, words=None, headwords=None)
    runner = bind_measure(runner, corpus_settings, is_lookup=False)
    rank_words(runner, corpus_settings, True, "candidate_neighbours")
    return _materialize_model(runner, "words").bind(
        settings,
        tables={"synonyms/neighbours": "candidate_neighbours"},
        parameters={"neighbour_count": _NEIGHBOUR_COUNT},
    )


def has_lexicon(runner: Runner) -> bool:
    return bool(runner.fetch_scalar("synonyms/candidates/has_lexicon"))


def _materialize_model(runner: Runner, name: str) -> Runner:
    runner.create_table(f"candidate_{name}", f"synonyms/candidates/{name}")
    return runner.bind(tables={f"synonyms/candidates/{name}": f"candidate_{name}"})


def _bind_weights(runner: Runner, decided_pairs: Collection[Pair], min_confidence: float) -> Runner:
    index = 0 if has_lexicon(runner) else 1
    parameters = {
        **{f"weight_{name}": weights[index] for name, weights in WEIGHTS.items()},
        "caveat_discount": _CAVEAT_DISCOUNT,
        "pairs": "\n".join(map("\t".join, decided_pairs)),
        "min_confidence": min_confidence,
    }
    return runner.bind(parameters=parameters, features=FEATURES)
