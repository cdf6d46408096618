"""Synonym files for search engines, from accepted pairs, from ranked candidates or from a thesaurus."""

from os import PathLike
from pathlib import Path

from distsim.analysis.tables import TableQueries
from distsim.core.errors import DistsimError, format_count, format_sample, log_notice
from distsim.core.settings import Options
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.runner import Runner
from distsim.synonyms.candidates import HIGH_CONFIDENCE, prepare_candidate_query, rank_confident_pairs
from distsim.synonyms.decisions import read_decisions
from distsim.synonyms.formats import FILE_NAMES, SynonymFormat
from distsim.synonyms.group_numbers import assign_group_numbers

MAX_ELASTICSEARCH_RULES = 10_000  # Per synonyms set, in Elasticsearch 8.
MAX_GROUPS_PER_WORD = 255  # chikkarpy stores the number in one byte.


def export_synonyms(
    queries: TableQueries[DuckDBEngine],
    format: SynonymFormat,
    decisions: str | PathLike[str] | None,
    min_score: float | None,
    previous_export: str | PathLike[str] | None,
    options: Options,
) -> str:
    """Return the text of a synonym file. Sudachi groups keep their numbers in the file `previous_export`."""
    if format not in FILE_NAMES:
        raise DistsimError(f"format must be one of {', '.join(FILE_NAMES)}, not {format!r}.")
    previous_export = None if previous_export is None else Path(previous_export)
    if decisions is not None:
        check_decisions_options(min_score, options)
        return export_decisions(Path(decisions), format, previous_export)
    if options.get("top") is not None or min_score is not None:
        thesaurus = queries.thesaurus(min_score=min_score, **options)
        runner = queries.source.bind(parameters={"pos": thesaurus.metadata["settings"]["pos"]})
        return _render_rules(runner, thesaurus.table, format, False, previous_export)
    runner, settings = prepare_candidate_query(queries, options)
    pair_count = rank_confident_pairs(runner, settings, "confident_pairs")
    text = _render_rules(runner, "confident_pairs", format, True, previous_export)
    log_notice(
        f"Exported the {format_count(pair_count, 'candidate')} with a confidence of at least "
        f"{HIGH_CONFIDENCE}, unreviewed. To review these and more, run `distsim review list -o sheet.csv` on "
        "the same source, fill in the sheet, run `distsim review record sheet.csv`, and export with "
        "--decisions decisions.tsv. For every word's neighbours, pass --top 10."
    )
    return text


def check_decisions_options(min_score: float | None, options: Options) -> None:
    """Reject the options that select rows, since an export of decisions has exactly the accepted pairs."""
    values = {"min-score": min_score, **{name: options.get(name) for name in ("top", "words", "headwords")}}
    for name, value in values.items():
        if value is not None:
            raise DistsimError(
                f"--{name} does not apply with --decisions, which exports every accepted pair."
            )


def export_decisions(path: Path, format: SynonymFormat, previous_export: Path | None = None) -> str:
    """Return the synonym file of the pairs that the decisions file at `path` accepts."""
    decisions = read_decisions(path, missing_ok=False)
    pairs = ["\t".join(pair) for pair, decision in decisions.items() if decision == "accept"]
    if not pairs:
        log_notice(f"{path} has no accepted pair, so the export has no rules.")
    with DuckDBEngine() as engine:
        runner = Runner(engine).bind(parameters={"pairs": "\n".join(pairs), "pos": "noun"})
        runner.create_table("accepted_pairs", "synonyms/decided_pairs")
        registry = path.with_suffix(".groups.tsv")
        return _render_rules(runner, "accepted_pairs", format, True, previous_export, registry)


def _render_rules(
    runner: Runner,
    table: str,
    format: SynonymFormat,
    symmetric: bool,
    previous_export: Path | None,
    registry: Path | None = None,
) -> str:
    """`table` has rank, word_a and word_b if `symmetric`, and otherwise the columns of a thesaurus."""
    runner = runner.bind(
        parameters={"max_groups": MAX_GROUPS_PER_WORD}, source=table, format=format, symmetric=symmetric
    )
    runner = runner.materialize("synonyms/export/links").materialize("synonyms/export/rules")
    keys = [key for (key,) in runner.engine.fetch_rows("select rule_key from rules order by rule_index")]
    if format == "elasticsearch" and len(keys) > MAX_ELASTICSEARCH_RULES:
        raise DistsimError(
            f"An Elasticsearch synonyms set has at most {MAX_ELASTICSEARCH_RULES:,} rules, and this export "
            f"has {len(keys):,}. Export fewer words, or load the output of `export solr` with synonyms_path."
        )
    numbers = assign_group_numbers(keys, previous_export, registry) if format == "sudachi" else []
    template = f"synonyms/export/{format.replace('-', '_')}"
    text: str = runner.fetch_scalar(template, {"group_numbers": ",".join(map(str, numbers))})
    if words := [word for (word,) in runner.fetch_rows("synonyms/export/unsupported_words")]:
        log_notice(
            f"Left out {format_count(len(words), 'word')} that the {format} format cannot hold: "
            f"{format_sample(words, 20)}"
        )
    if link_count := runner.engine.fetch_scalar("select count(*) from links where exceeds_group_limit"):
        log_notice(
            f"Left out {format_count(link_count, 'link')} to words that would be in more than "
            f"{MAX_GROUPS_PER_WORD} groups."
        )
    runner.engine.drop_tables("links", "rules")
    return text
