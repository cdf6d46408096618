"""`distsim build`: from documents to a database with their counts, sentences and neighbours."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace as replace_fields
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from distsim.core.errors import DistsimError, format_count, format_sample, log_notice, require_extra
from distsim.core.progress import show_progress
from distsim.core.relations import RELATIONS
from distsim.engine.runner import Runner
from distsim.storage.files import get_shared_mode
from distsim.storage.names import DocumentName, update_names
from distsim.storage.plan import AnalysisSettings, Plan, StoredDocument
from distsim.storage.scan import DocumentSpool, SpooledBlock
from distsim.storage.update import Update, open_update
from distsim.storage.writer import TEXT_VIEWS, Hooks, check_names_free
from distsim.text.documents import ReaderOptions, get_total_size, read_documents
from distsim.text.pipeline import ExtractionOptions, analyze_blocks
lazy from distsim.text.lexicon import describe_word

BUILT_MEASURE = "refined"


class _PendingBlock(NamedTuple):
    block: SpooledBlock
    has_examples: bool


def build_database(
    runner: Runner,
    files: Sequence[str],
    path: Path,
    hooks: Hooks,
    *,
    reader_options: ReaderOptions,
    extraction_options: ExtractionOptions,
    replace: bool = False,
    examples: bool | None = None,
) -> int:
    """Add the documents in `files` to the database at `path`, all or none. Return how many were analysed.

    With `examples=None`, a changed document keeps its setting, and a new one takes that of the last build.
    """
    with (
        open_update(runner, path, hooks, replace) as update,
        (runner.engine.directory / "documents").open("w+b") as spool_file,
    ):
        check_names_free(update.objects, TEXT_VIEWS)
        [stored_properties] = update.read_records("properties")
        properties = _merge_properties(stored_properties, extraction_options, examples)
        options = replace_fields(
            extraction_options,
            relations=RELATIONS,
            normalize=properties["normalize"],
            terms=frozenset(properties["terms"]),
            stop_words=frozenset(),  # They are applied when counting, and so to the earlier documents too.
            include_sentences=True,
            include_lexicon=True,
        )
        spool = DocumentSpool(spool_file)
        with show_progress("Reading", get_total_size(files)) as advance:
            documents = map(spool.add_document, read_documents(files, reader_options, advance))
            scanned = [document for document in documents if document.byte_count]

        stored_names = [DocumentName(**record) for record in update.read_records("document_names")]
        name_update = update_names(stored_names, files, scanned, path.resolve().parent)
        names = [name for group in name_update.names_by_text.values() for name in group]
        blocks = defaultdict[int, list[dict[str, Any]]](list)
        for record in update.read_records("blocks"):
            blocks[record["document_id"]].append(record)
        plan = Plan(
            [StoredDocument(**record) for record in update.read_records("documents")],
            {document_id: {row["sha256"] for row in rows} for document_id, rows in blocks.items()},
            scanned,
            name_update,
            AnalysisSettings(
                _digest_options(options), examples, properties["stores_examples"], update.timestamp
            ),
            spool.read_canonical_text,
        )
        _check_same_vocabulary(plan, stored_properties, properties)
        if plan.skipped:
            log_notice(
                f"Skipped {format_count(len(plan.skipped), 'document')} whose text is already in the "
                f"database: {format_sample(text.source for text in plan.skipped)}"
            )
        if not plan.documents:
            raise DistsimError(f"Found no text in {format_sample(files)}, so nothing was stored.")

        update.stage_records("properties", [properties])
        update.stage_records("documents", map(vars, plan.documents.values()))
        update.stage_records("document_names", (name._asdict() for name in names))
        if plan.analyzed or plan.removed or properties["stop_words"] != stored_properties["stop_words"]:
            _stage_analysis(update, plan, blocks, spool, options)
            update.recompute_counts()
            update.commit(_summarize_build(update, plan), get_shared_mode(files))
        elif properties != stored_properties or set(names) != set(stored_names):
            update.commit(None)
        return len(plan.analyzed)


def _merge_properties(
    stored: dict[str, Any], options: ExtractionOptions, examples: bool | None
) -> dict[str, Any]:
    """Return the options that apply to the whole database. One that is not given keeps its stored value."""
    normalize = options.normalize or stored["normalize"]
    stop_words = set(options.stop_words or stored["stop_words"])
    if normalize and (options.stop_words or not stored["normalize"]):
        with require_extra("text"):
            stop_words |= {describe_word(word)[1] for word in stop_words}
    return stored | {
        "default_measure": BUILT_MEASURE,
        "stores_examples": stored["stores_examples"] if examples is None else examples,
        "normalize": normalize,
        "terms": sorted(options.terms) or stored["terms"],
        "stop_words": sorted(stop_words),
    }


def _digest_options(options: ExtractionOptions) -> str:
    flags = [options.normalize, options.conllu, options.line_per_sentence, options.create_cleaner is not None]
    return hashlib.sha256(json.dumps([flags, sorted(options.terms)]).encode()).hexdigest()


def _check_same_vocabulary(plan: Plan, stored: dict[str, Any], current: dict[str, Any]) -> None:
    """Refuse to count one word as two, as documents that were tokenised differently would."""
    sources = [document.source for sha256, document in plan.documents.items() if sha256 not in plan.analyzed]
    for option in ("terms", "normalize"):
        if sources and stored[option] != current[option]:
            raise DistsimError(
                f"--{option} differs from the earlier builds, so every document must be analysed again. "
                f"Also name {format_count(len(sources), 'document')} ({format_sample(sources)}), "
                f"leave out --{option}, or start again with --replace."
            )


def _stage_analysis(
    update: Update,
    plan: Plan,
    stored_blocks: dict[int, list[dict[str, Any]]],
    spool: DocumentSpool,
    options: ExtractionOptions,
) -> None:
    """Stage the blocks of the plan, and the sentences, words and occurrences of those that are new."""
    runner = update.runner
    first_block_id = max((row["block_id"] for rows in stored_blocks.values() for row in rows), default=0) + 1
    pending, has_removed_blocks = _stage_blocks(update, plan, stored_blocks, first_block_id)
    paths = {
        name: runner.engine.directory / f"{name}.tsv" for name in ("sentences", "occurrences", "lexicon")
    }
    analyses = analyze_blocks(
        (spool.read_block(block) for block, _ in pending), options, runner.engine.threads
    )
    with (
        show_progress("Analysing", sum(block.character_count for block, _ in pending)) as advance,
        closing(analyses),
        paths["sentences"].open("wb") as sentences,
        paths["occurrences"].open("wb") as occurrences,
        paths["lexicon"].open("wb") as lexicon,
    ):
        for (block, has_examples), analysis in zip(pending, analyses, strict=True):
            if has_examples:
                sentences.write(analysis.sentences)
            occurrences.write(analysis.occurrences)
            lexicon.write(analysis.lexicon)
            advance(block.character_count)
    with show_progress("Indexing"):
        parameters = {f"{name}_path": str(path) for name, path in paths.items()}
        runner.run_script("build/stage_analysis", parameters | {"first_block_id": first_block_id})
        if not all(has_examples for _, has_examples in pending):
            runner.run_script("build/aggregate_occurrences")
        if has_removed_blocks:
            runner.run_script("build/prune_words")
    for path in paths.values():
        path.unlink()


def _stage_blocks(
    update: Update, plan: Plan, stored_blocks: dict[int, list[dict[str, Any]]], first_block_id: int
) -> tuple[list[_PendingBlock], bool]:
    """Return the blocks to analyse, whose ids are consecutive, and whether any stored block is removed.

    A changed document takes over the unchanged blocks of its earlier version, so appending to it is cheap.
    """
    reusable_ids = defaultdict[tuple[str, str, bool], list[int]](list)
    for document in plan.removed:
        for row in stored_blocks[document.document_id]:
            reusable_ids[row["sha256"], document.options_digest, document.has_examples].append(
                row["block_id"]
            )
    records = [row for document in plan.documents.values() for row in stored_blocks[document.document_id]]
    pending, new_ids = [], count(first_block_id)
    for sha256, text in plan.analyzed.items():
        document = plan.documents[sha256]
        for block in text.blocks:
            if not (ids := reusable_ids[block.sha256, document.options_digest, document.has_examples]):
                ids.append(next(new_ids))
                pending.append(_PendingBlock(block, document.has_examples))
            records.append(
                {"block_id": ids.pop(), "document_id": document.document_id, "sha256": block.sha256}
            )
    update.stage_records("blocks", records)
    return pending, any(reusable_ids.values())


def _summarize_build(update: Update, plan: Plan) -> str:
    [(noun_count, total)] = update.runner.engine.fetch_rows(
        "select count(*), sum(total) from staged.noun_totals"
    )
    messages = []
    if plan.analyzed:
        messages.append(f"Added {format_count(len(plan.analyzed), 'document')} to {update.path}.")
    if plan.removed:
        sources = format_sample(document.source for document in plan.removed)
        messages.append(
            f"Replaced the earlier version of {format_count(len(plan.removed), 'document')}: {sources}"
        )
    if plan.uncovered_sources:
        messages.append(
            "A replaced version started with the text of other documents, which is no longer counted. "
            f"To count it, build from them again: {format_sample(plan.uncovered_sources)}"
        )
    if private_count := sum(not plan.documents[sha256].has_examples for sha256 in plan.analyzed):
        messages.append(
            f"Left out the sentences of {format_count(private_count, 'document')} (--no-examples)."
        )
    messages.append(
        f"The database has {format_count(len(plan.documents), 'document')}, "
        f"{format_count(noun_count, 'noun')} "
        f"and {format_count(int(total), 'collocation')}."
    )
    return "\n".join(messages)
