"""Parsing the tables that hold decisions: filled-in review sheets, and the decisions file."""

import itertools
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from distsim.core.errors import DistsimError
from distsim.core.words import validate_word
from distsim.io.delimited import SAMPLE_LINE_COUNT, Row
from distsim.io.encodings import get_codec
from distsim.io.streams import UTF8, get_display_name
from distsim.io.tables import ColumnNames, read_table_rows
from distsim.synonyms.sheets import PAIR_COLUMN_ALIASES, locate_columns, select_cells

type Decision = Literal["accept", "reject"]
type Pair = tuple[str, str]  # In code-point order.

COLUMNS = ("word_a", "word_b", "decision")
SHEET_COLUMNS = ("rank", "word_a", "word_b", "confidence", "evidence", "decision")

_COLUMN_NAMES = ColumnNames({**PAIR_COLUMN_ALIASES, "decision": "decision 判定 判断 採否"})
_SPELLINGS: dict[Decision, str] = {
    "accept": "accept accepted y yes 1 1.0 true ok o ○ ◯ 〇 ◎ ⭕ ✓ ✔ はい 採用",
    "reject": "reject rejected n no 0 0.0 false ng x × ✕ ✖ ✗ ☓ ❌ いいえ 不採用",
}
_DECISIONS = {text: decision for decision, texts in _SPELLINGS.items() for text in texts.split()}


@dataclass
class Entry:
    """The row of one pair. `notes` are its cells in any other columns."""

    decision: Decision | None = None
    line: int = 0
    notes: list[str] = field(default_factory=list)


@dataclass
class DecisionTable:
    entries: dict[Pair, Entry] = field(default_factory=dict)
    note_columns: list[str] = field(default_factory=list)
    row_lines: set[int] = field(default_factory=set)  # The line numbers of the header and the pairs.

    @property
    def decisions(self) -> dict[Pair, Decision]:
        return {pair: entry.decision for pair, entry in self.entries.items() if entry.decision}


def make_pair(word_a: str, word_b: str) -> Pair:
    """Return two different words, normalized and sorted."""
    first, second = validate_word(word_a, "word_a"), validate_word(word_b, "word_b")
    for column, word in {"word_a": first, "word_b": second}.items():
        if not word:
            raise DistsimError(f"{column} is empty.")
        if re.search(r"[\x00-\x1f\x7f-\x9f]|^#( |$)", word):
            raise DistsimError(
                f"{column} has a control character, or would be read as a comment: {word[:40]!r}."
            )
    if first == second:
        raise DistsimError(f"word_a and word_b are the same word: {first[:40]}.")
    return min(first, second), max(first, second)


def read_decision_table(path: str, encoding: str = UTF8) -> DecisionTable:
    """Read a table with the columns word_a, word_b and decision. Any invalid row is an error."""
    name = get_display_name(path)
    table = DecisionTable()
    is_legacy_encoding = not get_codec(encoding).startswith("utf")
    rows = read_table_rows(path, encoding, lambda cells: _is_header(cells) or _is_sheet_row(cells))
    sample = list(itertools.islice(rows, SAMPLE_LINE_COUNT))
    header = _find_header(sample)
    indexes = locate_columns(header, _COLUMN_NAMES, COLUMNS, name)
    table.note_columns = _select_notes(header.cells, indexes)
    for line, cells in itertools.chain(sample, rows):
        if line >= header.line:
            table.row_lines.add(line)
        if line < header.line or _is_header(cells):
            continue
        try:
            word_a, word_b, text = select_cells(cells, indexes)
            entry = Entry(_parse_decision(text), line, _select_notes(cells, indexes))
            if not entry.decision and any(map(_DECISIONS.get, cells[len(header.cells) :])):
                raise DistsimError("the decision is to the right of the decision column. Move it there.")
            if is_legacy_encoding and "?" in word_a + word_b:
                if not entry.decision:
                    continue
                raise DistsimError(
                    f"? in {word_a} / {word_b} replaces a character that {encoding} does not have. "
                    "Restore the word, and save the sheet as CSV UTF-8 or xlsx."
                )
            _add_entry(table, make_pair(word_a, word_b), entry)
        except DistsimError as error:
            advice = "" if header.line else f" Without a header, the columns are {', '.join(header.cells)}."
            raise DistsimError(f"{name}, line {line}: {error}{advice}") from None
    return table


def check_sheet_is_replaceable(path: Path) -> None:
    """Refuse to replace a file that could be a sheet, unless it is one in which nothing was entered."""
    if path.suffix in (".json", ".parquet") or not path.is_file() or not path.stat().st_size:
        return
    try:
        rows = [cells for _, cells in read_table_rows(str(path), UTF8, _is_header)]
    except DistsimError:
        rows = []
    if rows[:1] != [list(SHEET_COLUMNS)] or any(len(cells) != len(SHEET_COLUMNS) - 1 for cells in rows[1:]):
        raise DistsimError(
            f"{path} exists, and may hold your decisions. Run `distsim review record {path}`, "
            "and pass a new name to --output."
        )


def _is_header(cells: list[str]) -> bool:
    return set(map(_COLUMN_NAMES.get_column, cells)).issuperset(COLUMNS)


def _is_sheet_row(cells: list[str]) -> bool:
    return len(cells) >= len(SHEET_COLUMNS) - 1 and cells[0].isdecimal()


def _find_header(sample: list[Row]) -> Row:
    """Return the header or, on line 0, the one that a table without a header implies."""
    is_sheet = sample and all(_is_sheet_row(cells) for _, cells in sample)
    implied_header = Row(0, list(SHEET_COLUMNS if is_sheet else COLUMNS))
    return next((row for row in sample if _is_header(row.cells)), implied_header)


def _select_notes(cells: list[str], indexes: tuple[int, ...]) -> list[str]:
    return [cell for index, cell in enumerate(cells) if index not in indexes]


def _parse_decision(cell: str) -> Decision | None:
    text = unicodedata.normalize("NFKC", cell).casefold().removesuffix("\N{VARIATION SELECTOR-16}")
    if text and text not in _DECISIONS:
        raise DistsimError(
            f"the decision must be accept or reject (y/n, 1/0, ○/×) or empty, not {cell[:40]!r}."
        )
    return _DECISIONS.get(text)


def _add_entry(table: DecisionTable, pair: Pair, entry: Entry) -> None:
    """Add `entry`, merging it with an earlier row of the same pair unless their decisions conflict."""
    earlier = table.entries.setdefault(pair, entry)
    if earlier.decision and entry.decision and earlier.decision != entry.decision:
        raise DistsimError(
            f"{' / '.join(pair)} is {entry.decision}ed here, but {earlier.decision}ed "
            f"on line {earlier.line}. Delete one of the rows."
        )
    if entry.decision and not earlier.decision:
        earlier.decision, earlier.line = entry.decision, entry.line
    earlier.notes += [note for note in entry.notes if note not in earlier.notes]
