"""The decisions file: a sorted TSV of reviewed pairs, independent of any database."""

import csv
import io
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

lazy import filelock

from distsim.core.errors import DistsimError, format_count, log_notice
from distsim.io.atomic import COMPRESSION_EXTENSIONS, write_file_atomically
from distsim.io.streams import UTF8, open_text
from distsim.io.tables import FORMULA_START
from distsim.synonyms.decision_tables import (
    COLUMNS,
    Decision,
    DecisionTable,
    Entry,
    Pair,
    make_pair,
    read_decision_table,
)

__all__ = ["Decision", "Pair", "make_pair"]

DEFAULT_DECISIONS_PATH = Path("decisions.tsv")
LOCK_TIMEOUT = 30  # Seconds.


def read_decisions(path: Path, missing_ok: bool = True) -> dict[Pair, Decision]:
    return _read_table(path, missing_ok).decisions


def record_decisions(path: Path, changes: Mapping[Pair, Decision | None]) -> dict[Pair, Decision | None]:
    """Merge `changes` into the file, and return the previous decision of each pair. None removes a decision.

    The file is read and replaced under a lock, so concurrent writers merge. Notes and comments are kept.
    """
    changes = {make_pair(*pair): decision for pair, decision in changes.items()}
    if invalid := set(changes.values()) - {"accept", "reject", None}:
        raise DistsimError(f"A decision must be accept or reject, not {invalid.pop()!r}.")
    if path.suffix.lower() in (".csv", ".xlsx", *COMPRESSION_EXTENSIONS):
        raise DistsimError(f"The decisions file is plain TSV. Pass a .tsv file to --decisions, not {path}.")
    with lock_file(path):
        table = _read_table(path, missing_ok=True)
        decisions = table.decisions
        previous = {pair: decisions.get(pair) for pair in changes}
        if previous != changes:
            comments = _read_comments(path, table)
            for pair, decision in changes.items():
                table.entries.setdefault(pair, Entry()).decision = decision
            replace_text(path, "".join(_format_lines(table, comments)))
    return previous


def record_sheet(sheet: str, path: Path = DEFAULT_DECISIONS_PATH, encoding: str = UTF8) -> int:
    """Merge a review sheet into the decisions file. Return the number of new or changed decisions."""
    table = read_decision_table(sheet, encoding)
    decisions = table.decisions
    previous = record_decisions(path, decisions)
    accepted_count = sum(decision == "accept" for decision in decisions.values())
    new_count = sum(decision is None for decision in previous.values())
    changed_count = sum(previous[pair] not in (None, decision) for pair, decision in decisions.items())
    log_notice(
        f"Recorded {format_count(len(decisions), 'decision')} in {path}: {accepted_count:,} accepted and "
        f"{len(decisions) - accepted_count:,} rejected; {new_count:,} new and {changed_count:,} changed. "
        f"{format_count(len(table.entries) - len(decisions), 'pair')} left undecided."
    )
    return new_count + changed_count


@contextmanager
def lock_file(path: Path) -> Iterator[None]:
    """Exclude other threads and processes. The lock is a separate file, since a write replaces `path`."""
    target = path.resolve()
    if not target.parent.is_dir():
        raise DistsimError(f"Cannot write {path}: its directory does not exist. Create it first.")
    try:
        with filelock.FileLock(target.with_name(f".{target.name}.lock"), LOCK_TIMEOUT, poll_interval=0.01):
            yield
    except filelock.Timeout:
        raise DistsimError(f"Another process has locked {path} for {LOCK_TIMEOUT} s. Try again.") from None
    except OSError as error:
        raise DistsimError(f"Cannot write {path}: {error.strerror or error}.") from error


def replace_text(path: Path, text: str) -> None:
    """Replace the file atomically, after its content has reached the disk."""
    with write_file_atomically(path) as temporary_path, temporary_path.open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())


def _read_table(path: Path, missing_ok: bool) -> DecisionTable:
    if missing_ok and not path.exists():
        return DecisionTable()
    try:
        return read_decision_table(str(path))
    except DistsimError as error:
        if "--encoding" not in str(error):
            raise
        raise DistsimError(f"{path} is not UTF-8 text. Save the decisions file as UTF-8.") from error


def _read_comments(path: Path, table: DecisionTable) -> dict[Pair | None, list[str]]:
    """Return the comment lines above each pair's row. The key None has all others."""
    comments = defaultdict[Pair | None, list[str]](list)
    if not path.exists():
        return comments
    pairs_by_line = {entry.line: pair for pair, entry in table.entries.items()}
    first_line = min(table.row_lines, default=0)
    pending: list[str] = []
    with open_text(str(path)) as lines:
        for line_number, line in enumerate(lines, 1):
            text = line.strip()
            if line_number in table.row_lines:
                comments[pairs_by_line.get(line_number)] += pending
                pending = []
            elif text.startswith("#") or (text and line_number < first_line):
                pending.append(f"{'' if text.startswith('#') else '# '}{text}\n")
    comments[None] += pending
    return comments


def _format_lines(table: DecisionTable, comments: Mapping[Pair | None, Sequence[str]]) -> Iterator[str]:
    yield from comments.get(None, ())
    yield _format_row([*COLUMNS, *table.note_columns])
    for pair, entry in sorted(table.entries.items()):
        yield from comments.get(pair, ())
        if entry.decision or entry.notes:
            yield _format_row([*pair, entry.decision or "", *entry.notes])


def _format_row(cells: Iterable[str]) -> str:
    """Quote and escape only the cells that the table reader would otherwise alter."""
    line = io.StringIO()
    escaped_cells = ("'" * bool(re.match(f"'{FORMULA_START}", cell)) + cell for cell in cells)
    csv.writer(line, delimiter="\t", lineterminator="\n").writerow(escaped_cells)
    return line.getvalue()
