"""Explaining why a result is empty, or why a word or a pair is not in it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from distsim.core.errors import DistsimError, format_count, format_sample, log_notice
from distsim.core.relations import PARTICLES
from distsim.core.settings import Settings
from distsim.engine.runner import Runner

_BELOW_ANY_PMI = -40.0  # Counts sum to less than 2^53, so no PMI is below -ln(2^53).


def check_listed_values(runner: Runner[Any], settings: Settings) -> None:
    """Report the listed particles and words that the corpus lacks, which are likely mistakes."""
    other_particles = [particle for particle in settings.particles if particle not in PARTICLES]
    for option, model, column, values in [
        ("--particles", "contexts", "particle", other_particles),
        ("--words", "nouns", "noun", settings.words),
        ("--headwords", "nouns", "noun", settings.headwords),
    ]:
        if not values:
            continue
        rows = runner.fetch_rows(
            "lookup/missing_words", {"listed": "\n".join(values)}, model=model, column=column
        )
        if rows:
            message = (
                f"The corpus lacks {len(rows):,} of the {option}: {format_sample(row[0] for row in rows)}"
            )
            if option == "--particles":
                raise DistsimError(f"{message}. Separate particles with commas, as in を,に,へ.")
            log_notice(message)


def explain_empty_result(runner: Runner[Any], settings: Settings) -> str:
    """Name the threshold that emptied a result over all words."""
    [counts] = runner.bind(settings).fetch_rows("lookup/threshold_counts")
    total, above_beta, above_min_count, above_min_contexts, max_contexts, eligible, bucket_count = counts
    words = f"{settings.pos}s"
    if total < 2:
        source = "Run distsim build on text" if settings.pos == "adjective" else "Add more counts"
        return (
            f"Nothing found. The corpus has {format_count(total, settings.pos)}; a pair needs two. {source}."
        )
    stages = [(above_beta, f"keep a context under --beta {settings.beta:g}", "Lower --beta")]
    if settings.min_count > 1:
        stages.append(
            (above_min_count, f"keep one under --min-count {settings.min_count}", "Lower --min-count")
        )
    advice = f"The maximum is {max_contexts}; lower --min-contexts or --beta"
    stages.append((above_min_contexts, f"keep --min-contexts {settings.min_contexts}", advice))
    if settings.words is not None:
        stages.append((eligible, "are in --words", "Check the list and its --encoding"))
    steps = []
    for remaining, condition, advice in stages:
        steps.append(f"{remaining:,} {condition}")
        if remaining < 2:
            return f"Nothing found. Of {total:,} {words}, {', '.join(steps)}. {advice}."
    if bucket_count == eligible:
        return (
            f"Nothing found. Each of the {eligible:,} {words} is alone in its bucket. Use fewer --particles."
        )
    if settings.headwords is not None:
        return "Nothing found. None of the --headwords has a neighbour. distsim similar names the cause."
    return (
        f"Nothing found. {eligible:,} of {total:,} {words} are eligible, but no two "
        f"{_format_bucket(settings)}share --min-shared {settings.min_shared} contexts. "
        "Lower --min-shared or --beta."
    )


def explain_ineligible_word(runner: Runner, settings: Settings, word: str) -> str | None:
    """Name the threshold that makes a known word ineligible, if one does."""
    if settings.words is not None and word not in settings.words:
        return f"{word} is in the corpus, but not in the --words list."
    total, above_beta, max_pmi, max_count, kept = _fetch_threshold_counts(runner, settings, word)
    if kept >= settings.min_contexts:
        return None
    contexts = format_count(total, "context")
    if not above_beta:
        return (
            f"{word} keeps none of its {contexts}: its highest PMI is {max_pmi:.2f}, "
            f"below --beta {settings.beta:g}."
        )
    if max_count < settings.min_count:
        return (
            f"{word} keeps no context: its highest count is {max_count:,}, "
            f"below --min-count {settings.min_count}."
        )
    if not kept:
        return f"{word} keeps no context: none has a positive weight under --measure {settings.measure}."
    return f"{word} keeps {kept:,} of its {contexts}, fewer than --min-contexts {settings.min_contexts}."


def explain_missing_neighbours(runner: Runner, settings: Settings, word: str) -> str:
    """Name the cause of a word's empty list, and options under which the list is verified to have rows."""
    among = "among the --words " * (settings.words is not None)
    cause = explain_ineligible_word(runner, settings, word) or (
        f"No {settings.pos} {among}{_format_bucket(settings)}shares --min-shared {settings.min_shared} "
        f"contexts with {word}."
    )
    for relaxed in _relax_settings(runner, settings, word):
        parameters = {"word": word, "top": 1}
        if runner.bind(relaxed).fetch_rows(
            "ranking", parameters, per_word=True, headword_scope="lookup/word"
        ):
            return f"{cause} {_format_changes(settings, relaxed)}"
    return f"{cause} It has no neighbour under lower thresholds either, so add more text."


def _relax_settings(runner: Runner, settings: Settings, word: str) -> Iterator[Settings]:
    """Yield settings with more and more thresholds lowered, each time with `word` eligible."""
    if settings.words is not None and word not in settings.words:
        settings = replace(settings, words=None)
    seen = {settings} if settings.words is not None else set()
    changes: list[dict[str, Any]] = [
        {},
        {"particles": ()},
        {"min_count": 1},
        {"beta": min(settings.beta, 1.0)},
        {"min_shared": 1},
        {"min_contexts": 1},
        {"words": None},
        {"beta": min(settings.beta, 0.0)},
        {"beta": _BELOW_ANY_PMI},
    ]
    for change in changes:
        settings = replace(settings, **change)
        if kept := _fetch_threshold_counts(runner, settings, word)[-1]:
            relaxed = replace(settings, min_contexts=min(kept, settings.min_contexts))
            if relaxed not in seen:
                seen.add(relaxed)
                yield relaxed


def _format_changes(settings: Settings, relaxed: Settings) -> str:
    changed = {name: value for name, value in vars(relaxed).items() if value != getattr(settings, name)}
    flags = [
        f"--{name.replace('_', '-')} {value or 0:g}" for name, value in changed.items() if name != "words"
    ]
    steps = [f"pass {' '.join(flags)}"] * bool(flags) + ["leave out --words"] * ("words" in changed)
    return f"{' and '.join(steps).capitalize() or 'Try another --measure'}."


def explain_unranked_pair(runner: Runner, settings: Settings, word: str, other: str, table: str) -> list[str]:
    """Name each threshold that keeps a pair out of the rankings, given its comparison in `table`."""
    [(kept_a, kept_b, shared, in_different_buckets)] = runner.fetch_rows(
        "lookup/compare_summary", source=table
    )
    reasons = [
        explain_ineligible_word(runner, settings, name)
        for name, kept in {word: kept_a, other: kept_b}.items()
        if kept < settings.min_contexts or settings.words is not None
    ]
    if word == other:
        reasons.append("A word is not its own neighbour.")
    if shared < settings.min_shared:
        reasons.append(
            f"The two share {format_count(shared, 'context')}, fewer than --min-shared {settings.min_shared}."
        )
    if in_different_buckets and settings.particles:
        reasons.append("The two are in different buckets. Use fewer --particles.")
    return [reason for reason in reasons if reason]


def _fetch_threshold_counts(runner: Runner, settings: Settings, word: str) -> tuple[Any, ...]:
    return runner.bind(settings).fetch_rows("lookup/word_threshold_counts", {"word": word})[0]


def _format_bucket(settings: Settings) -> str:
    return "in the same bucket " if settings.particles else ""
