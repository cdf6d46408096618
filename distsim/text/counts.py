"""From documents to summed NCV counts."""

import os
from collections.abc import Sequence
from contextlib import closing

from distsim.core.errors import log_notice
from distsim.core.progress import show_progress
from distsim.engine.result import Result
from distsim.engine.runner import Runner
from distsim.text.documents import ReaderOptions, read_documents
from distsim.text.pipeline import ExtractionOptions, analyze_blocks, explain_missing_occurrences
lazy from distsim.text.tokenizer import get_dictionary_version


def extract_counts(
    runner: Runner, files: Sequence[str], reader_options: ReaderOptions, options: ExtractionOptions
) -> Result:
    """Count the occurrences in `files`, with one worker process for each thread of the engine."""
    engine = runner.engine
    path = engine.directory / engine.generate_unique_name("occurrences")
    total_bytes = sum(map(os.path.getsize, files)) if all(map(os.path.isfile, files)) else None
    has_kana = False
    with show_progress("Extracting", total_bytes) as advance, path.open("wb") as file:
        documents = read_documents(files, reader_options, advance)
        blocks = (block for document in documents for block in document.blocks)
        with closing(analyze_blocks(blocks, options, engine.threads)) as analyses:
            for analysis in analyses:
                file.write(analysis.occurrences)
                has_kana |= analysis.has_kana
    table = engine.generate_unique_name("counts")
    with show_progress("Summing"):
        row_count = runner.create_table(table, "extract/counts", {"path": str(path)})
    path.unlink()
    if not row_count:
        log_notice(explain_missing_occurrences(has_kana))
    metadata = {
        "command": "extract",
        "normalize": options.normalize,
        "aozora": reader_options.aozora,
        "brackets": options.create_cleaner is not None,
        "conllu": options.conllu,
        "relations": options.relations,
        "line_per_sentence": options.line_per_sentence,
        "term_count": len(options.terms),
        "stop_word_count": len(options.stop_words),
        "dictionary": get_dictionary_version(),
    }
    return Result(engine, table, metadata)
