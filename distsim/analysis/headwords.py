"""Choosing the headwords' part of speech, and finding that of a requested word."""

from collections import defaultdict

from distsim.analysis.spelling import suggest_words
from distsim.core.errors import DistsimError, UnknownWordError
from distsim.core.relations import Pos
from distsim.engine.runner import SOURCE_MODELS, Runner


def select_pos(source: Runner, pos: Pos) -> Runner:
    """Return a runner whose source models have words of `pos` in the noun column."""
    if pos == "noun":
        return source
    runner = source.bind(tables={model: f"{pos}_{model}" for model in SOURCE_MODELS if model != "pmi"})
    if not source.engine.fetch_rows("from duckdb_views() where view_name = $name", {"name": f"{pos}_pmi"}):
        source.run_script("lookup/transpose", {"pos": pos}, pos=pos)
        runner.create_view(f"{pos}_pmi", "pmi")
    return runner.bind(tables={"pmi": f"{pos}_pmi"})


def find_pos(source: Runner, word: str, other: str | None = None, pos: Pos | None = None) -> Pos:
    """Return the part of speech in which to look up `word` and `other`, which must be `pos` if that is given.

    An unknown word is an error that suggests known words.
    """
    words = [word] if other is None else [word, other]
    weights = defaultdict[str, dict[Pos, float]](dict)
    for name, word_pos, weight in source.fetch_rows(
        "lookup/word_totals", {"word": word, "other": words[-1]}, has_other=True
    ):
        weights[name][word_pos] = weight
    for name in words:
        if not weights[name]:
            raise UnknownWordError(name, suggest_words(source, name))
    common = [key for key in sorted(weights[word]) if key in weights[words[-1]] and pos in (None, key)]
    if not common:
        found = " and ".join(
            f"{name} is in this corpus as {'/'.join(sorted(weights[name]))}" for name in words
        )
        advice = f"Leave out --pos {pos}" if pos else "Compare words of the same part of speech"
        raise DistsimError(f"{found}. {advice}.")
    return max(common, key=lambda key: min(weights[name][key] for name in words))
