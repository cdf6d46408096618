"""`distsim ingest`: adding count files to a database, each line once."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from dataclasses import replace as replace_fields
from functools import partial
from pathlib import Path

from distsim.core.errors import DistsimError, format_count, log_notice
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.runner import Runner
from distsim.io.probe import is_parquet
from distsim.io.streams import STDIN, UTF8, open_binary
from distsim.ncv.loader import load_counts
from distsim.ncv.sources import CountSource, iter_content, resolve_sources, spool_source
from distsim.storage.prefixes import Prefix, PrefixIndex
from distsim.storage.update import CountTables, Update, open_update
from distsim.storage.writer import Hooks


@dataclass
class _Input:
    """A source that can be read repeatedly. `path` is as the database records it."""

    source: CountSource
    path: str
    file_version: tuple[int, int] | None
    sha256: str
    byte_count: int
    known_prefix: Prefix | None = None


def ingest_files(
    runner: Runner,
    files: Iterable[object],
    path: Path,
    hooks: Hooks,
    *,
    replace: bool = False,
    again: bool = False,
    encoding: str = UTF8,
    skip_bad_lines: bool = False,
) -> int:
    """Add `files`, which are paths or tables, to the database at `path`. Return the number of rows added."""
    sources = resolve_sources(files, encoding)
    with open_update(runner, path, hooks, replace) as update:
        inputs = [_digest_source(runner.engine, source) for source in sources]
        if not again and not (inputs := _select_new_inputs(update, inputs)):
            return 0
        sources = [
            replace_fields(item.source, skip_lines=item.known_prefix.line_count if item.known_prefix else 0)
            for item in inputs
        ]
        _, row_counts = load_counts(runner, sources, skip_bad_lines, allow_empty=update.extends_counts)
        for item in inputs:
            if _get_file_version(item.path) != item.file_version:
                raise DistsimError(
                    f"{item.source.name} changed while it was read, so nothing was added. "
                    "Run this command again, or ingest a copy of the file."
                )
        _stage_inputs(update, inputs, row_counts)
        update.recompute_counts(CountTables("nouns", "contexts", "triples"))
        update.commit("\n".join(_summarize_ingest(path, inputs, row_counts)))
        return sum(row_counts)


def _digest_source(engine: DuckDBEngine, source: CountSource) -> _Input:
    """The digest is that of the decoded lines, so compression, encoding and line ends do not change it."""
    readable = spool_source(source, engine.directory / engine.generate_unique_name("stream"))
    is_file = readable is source and isinstance(source.data, str)
    path = os.fsencode(os.path.realpath(source.data)).decode(errors="backslashreplace") if is_file else STDIN
    file_version, digest, byte_count = _get_file_version(path), hashlib.sha256(), 0
    for chunk in iter_content(readable):
        digest.update(chunk)
        byte_count += len(chunk)
    return _Input(readable, path, file_version, digest.hexdigest(), byte_count)


def _get_file_version(path: str) -> tuple[int, int] | None:
    if path == STDIN or not os.path.exists(path):
        return None
    status = os.stat(path)
    return status.st_size, status.st_mtime_ns


def _select_new_inputs(update: Update, inputs: Sequence[_Input]) -> list[_Input]:
    """Return the inputs that have new lines, each with the longest known content that it starts with."""
    sizes = {row["sha256"]: row["byte_count"] for row in update.read_records("ingested_sizes")}
    records = sorted(update.read_records("ingested"), key=lambda row: row["place"])
    latest_digests = {row["path"]: row["sha256"] for row in records if row["path"] != STDIN}
    index = PrefixIndex()
    for row in records:
        if row["sha256"] in sizes:
            index.add_text(row["sha256"], sizes[row["sha256"]])
        else:
            index.add_unsized_text(row["sha256"], row["rows"])
    selected = set()
    # Shortest first, so that the order in which several versions of one file are named does not matter.
    for position, item in sorted(enumerate(inputs), key=lambda entry: entry[1].byte_count):
        if item.sha256 in index or (index.has_unsized_texts and _digest_parquet_bytes(item.source) in index):
            log_notice(
                f"Skipped {item.source.name}: its content is already in the database. "
                "--again adds it once more."
            )
            continue
        prefixes = index.find_prefixes(iter_content(item.source), item.byte_count)
        if latest_digests.get(item.path) not in (None, *(prefix.sha256 for prefix in prefixes)):
            raise DistsimError(
                f"{item.source.name} has changed since it was ingested, and not only by added lines, so its "
                "old lines would count twice. If it holds only new counts, pass --again. Otherwise start "
                "again with --replace and all your files."
            )
        item.known_prefix = prefixes[-1] if prefixes else None
        index.add_text(item.sha256, item.byte_count)
        selected.add(position)
    return [item for position, item in enumerate(inputs) if position in selected]


def _digest_parquet_bytes(source: CountSource) -> str | None:
    """Return the digest by which format 1 recorded a Parquet file."""
    if not isinstance(source.data, str):
        return None
    with open_binary(source.data) as stream:
        if not is_parquet(stream.peek()):
            return None
        digest = hashlib.sha256()
        for chunk in iter(partial(stream.read, 1 << 20), b""):
            digest.update(chunk)
    return digest.hexdigest()


def _stage_inputs(update: Update, inputs: Sequence[_Input], row_counts: Sequence[int]) -> None:
    files = [
        {
            "place": place,
            "path": item.path,
            "sha256": item.sha256,
            "rows": rows,
            "ingested_at": update.timestamp,
        }
        for place, (item, rows) in enumerate(zip(inputs, row_counts, strict=True), 1)
    ]
    contents: list[_Input | Prefix] = [*inputs, *(item.known_prefix for item in inputs if item.known_prefix)]
    sizes = [{"sha256": content.sha256, "byte_count": content.byte_count} for content in contents]
    update.runner.run_script(
        "database/stage_inputs", {"files": json.dumps(files), "sizes": json.dumps(sizes)}
    )


def _summarize_ingest(path: Path, inputs: Sequence[_Input], row_counts: Sequence[int]) -> Iterable[str]:
    for item, row_count in zip(inputs, row_counts, strict=True):
        if item.known_prefix:
            yield (
                f"{item.source.name} starts with {format_count(item.known_prefix.line_count, 'line')} "
                f"already in the database. Added only its {format_count(row_count, 'new row')}. "
                "--again adds a file whole."
            )
    yield f"Added {format_count(sum(row_counts), 'row')} from {format_count(len(inputs), 'file')} to {path}."
