"""Detecting the layout of a count file: its dialect, its title and header lines, and its columns."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from distsim.core.errors import DistsimError
from distsim.core.relations import COLLOCATE_POS
from distsim.core.words import normalize_word
from distsim.io.delimited import Dialect, Row, detect_dialect
from distsim.ncv.columns import VERB_ENDING, check_word_order, find_misplaced_name, is_header, locate_columns
from distsim.ncv.fields import COLUMN_NAMES, COLUMNS, WORD_COLUMNS, describe_non_ncv

# `uniq -c` puts the number of occurrences, padded with spaces, before each line. A spreadsheet may then quote
# it with the noun. The pattern matches every line once.
REPEAT_PREFIX = '(?:^(?!")|(?<=^")) *([0-9]*)(?: |\u00a0)?'

_MAX_TITLE_LINE_COUNT = 10  # Above a file that has no header.
_SHORT_SAMPLE_LINE_COUNT = 6
_MAX_SAMPLE_CELL_COUNT = 1_000
_HIRAGANA = re.compile("[ぁ-ん]+")
_PARTICLE = re.compile(rf"\b({'|'.join(COLLOCATE_POS)})\b")
_NUMBERED_LINE = re.compile('"? *[0-9]+[ \u00a0]')


class _TabDialect(Dialect):
    def split(self, line: str) -> list[str]:
        """Accept a line that was typed with spaces into a tab-separated file."""
        if "\t" not in line and any(map(_may_be_particle, cells := _BLANKS.split(line))):
            return cells
        return line.split("\t")


_TABS = _TabDialect("\t")
_BLANKS = Dialect(" ")
# Ties go to the first, so quotation marks between tabs or spaces are text unless the particles have them too.
_DIALECTS = (_TABS, *(Dialect(separator, quoted=True) for separator in ",;\t|"), _BLANKS, Dialect(" ", True))


@dataclass(frozen=True)
class Layout:
    dialect: Dialect
    positions: Mapping[str, int]  # The index of each column. Without "count", each line counts 1.
    ignored_positions: frozenset[int] = frozenset()  # Every other field must be empty.
    preamble_line_count: int = 0
    header: str = ""  # A header with unknown names, as it is written.
    title: str = ""  # The first title line of a file that has no header.
    has_repeat_prefix: bool = False

    @property
    def field_count(self) -> int:
        return max(*self.positions.values(), *self.ignored_positions) + 1


STANDARD_LAYOUT = Layout(_TABS, {column: index for index, column in enumerate(COLUMNS)})


def detect_layout(lines: Sequence[str], name: str) -> Layout:
    """Return the layout of the file that starts with `lines`, which have no line ends."""
    if _has_repeat_prefix(lines):
        remainders = [re.sub(REPEAT_PREFIX, "", line, count=1) for line in lines]
        return replace(_detect_table_layout(remainders, name), has_repeat_prefix=True)
    # A few complete rows settle the layout, which matters when there are thousands of files.
    with suppress(DistsimError):
        layout = _detect_table_layout(short_sample := lines[:_SHORT_SAMPLE_LINE_COUNT], name)
        rows = [layout.dialect.split(line) for line in short_sample[layout.preamble_line_count :]]
        if len(rows) > 2 and all(_is_complete_row(cells, layout) for cells in rows):
            return layout
    return _detect_table_layout(lines, name)


def _is_complete_row(cells: Sequence[str], layout: Layout) -> bool:
    return len(cells) == layout.field_count and cells[layout.positions["particle"]] in COLLOCATE_POS


def _has_repeat_prefix(lines: Sequence[str]) -> bool:
    """Return whether most lines that may be data start with a number and a space."""
    if not any(map(_NUMBERED_LINE.match, lines[: 2 * _MAX_TITLE_LINE_COUNT])):
        return False
    numbered_lines = list(filter(_NUMBERED_LINE.match, lines))
    if 2 * len(numbered_lines) <= sum(bool(_PARTICLE.search(line)) for line in lines):
        return False
    # Without the padding, the number is a count only if the line has no other. `3 月` may be a noun.
    last_line = numbered_lines[-1]
    return any(line.lstrip('"').startswith(" ") for line in numbered_lines) or any(
        last_line.rstrip(separator).count(separator) == len(WORD_COLUMNS) - 1 for separator in "\t,;"
    )


def _may_be_particle(cell: str) -> bool:
    return cell in COLLOCATE_POS or bool(_HIRAGANA.fullmatch(normalize_word(cell)))


def _list_filled_cells(cells: Sequence[str]) -> list[str]:
    return list(filter(None, map(normalize_word, cells[:_MAX_SAMPLE_CELL_COUNT])))


def _score_rows(rows: Sequence[Row]) -> tuple[int, int]:
    """Count the rows that have three cells and a particle or, failing that, three cells."""
    filled_rows = [_list_filled_cells(cells) for _, cells in rows]
    wide_rows = [cells for cells in filled_rows if len(cells) >= len(WORD_COLUMNS)]
    particle_row_count = sum(any(map(_may_be_particle, cells)) for cells in wide_rows)
    return particle_row_count, 0 if particle_row_count else len(wide_rows)


def _has_particle(cells: Sequence[str]) -> bool:
    """Return whether `cells` are a row of counts, even an invalid one, rather than a title."""
    filled = _list_filled_cells(cells)
    if len(filled) > len(COLUMNS) and not any(map(str.isdecimal, filled)):
        return False  # A sentence.
    return any(cell in COLLOCATE_POS for cell in filled) or any(map(_may_be_particle, filled[1:-1]))


def _resembles_data(cells: Sequence[str], data: Sequence[Row]) -> bool:
    """Return whether `cells`, in which no particle is recognized, are more like `data` than like a title."""
    filled = _list_filled_cells(cells)
    if not 1 < len(filled) <= len(COLUMNS) or any(map(COLUMN_NAMES.get_column, filled[1:])):
        return False
    return (
        any(map(VERB_ENDING.fullmatch, filled[1:3]))
        or (len(filled) == len(COLUMNS) and filled[-1].isdecimal() and not filled[1].isdecimal())
        or any(row.cells[1:2] == filled[1:2] for row in data if row.cells != cells)
    )


def _list_possible_dialects(text: str) -> list[Dialect]:
    return [
        dialect
        for dialect in _DIALECTS
        if (dialect.separator in text or dialect.separator == " ")
        and not (dialect.quoted and dialect.separator in " \t" and '"' not in text)
    ]


def _detect_table_layout(lines: Sequence[str], name: str) -> Layout:
    dialects = _list_possible_dialects("".join(lines))
    sample = [line.rstrip("\t,;| ") for line in lines]
    has_particle = (any(_has_particle(dialect.split(line)) for dialect in dialects) for line in sample)
    data_start = next((index for index, is_data in enumerate(has_particle) if is_data), len(sample))
    dialect = detect_dialect(sample, dialects, is_header, _score_rows)
    rows = [
        Row(line_number, list(map(normalize_word, dialect.split(line)[:_MAX_SAMPLE_CELL_COUNT])))
        for line_number, line in enumerate(sample, 1)
    ]
    preamble, data = (
        [row for row in part if any(row.cells)] for part in (rows[:data_start], rows[data_start:])
    )
    if headers := [row for row in preamble if is_header(row.cells)]:
        return _create_layout_from_header(dialect, headers[-1], data, name)

    is_title = data and len(preamble) <= _MAX_TITLE_LINE_COUNT
    while preamble and (not is_title or any(_resembles_data(row.cells, data) for row in preamble)):
        data.insert(0, preamble.pop())
    if not preamble:
        return _create_layout_from_data(dialect, None, data, name)
    if len(_list_filled_cells(preamble[-1].cells)) < len(WORD_COLUMNS):
        layout = replace(
            _create_layout_from_data(dialect, None, data, name), title=lines[preamble[0].line - 1]
        )
    else:
        layout = _create_layout_from_data(dialect, preamble[-1], data, name)
        layout = replace(layout, header=lines[preamble[-1].line - 1])
    return replace(layout, preamble_line_count=preamble[-1].line)


def _find_particle_position(rows: Sequence[Row]) -> int | None:
    """Return the index of the column with the most known particles. A tie goes to the standard one."""
    counts = Counter(index for _, cells in rows for index, cell in enumerate(cells) if cell in COLLOCATE_POS)
    return max(counts, key=lambda index: (counts[index], index == 1), default=None)


def _create_layout_from_header(dialect: Dialect, header: Row, data: Sequence[Row], name: str) -> Layout:
    names = header.cells[1:] if header.cells[0] == "#" and dialect.separator == " " else header.cells
    positions = locate_columns(names, f"{name}, line {header.line}")
    # R's write.table has no name for its first column, the row names.
    if _find_particle_position(data) == positions["particle"] + 1 and len(data[0].cells) == len(names) + 1:
        names, positions = ["", *names], {column: index + 1 for column, index in positions.items()}
    # Without a count column, a later one might hold the counts.
    field_count = len(names) if "count" in positions else min(positions.values())
    return Layout(dialect, positions, frozenset(range(field_count)) - set(positions.values()), header.line)


def _create_layout_from_data(dialect: Dialect, header: Row | None, rows: Sequence[Row], name: str) -> Layout:
    """Locate the noun and the verb on either side of the particle, and the count after or before them."""
    start, leading_numbers = _locate_noun(rows, name)
    # One count shows that the others are missing. Counting those lines as 1 would hide it.
    has_count = any(any(cells[start + len(WORD_COLUMNS) : start + len(COLUMNS)]) for _, cells in rows)
    positions = {column: start + index for index, column in enumerate(COLUMNS if has_count else WORD_COLUMNS)}
    names = header.cells if header else []
    if leading_numbers and len(names) == len(rows[0].cells) - 1:
        names = ["", *names]
    # The leading numbers are row numbers if there is a count column, or if the header leaves them unnamed.
    if leading_numbers and not has_count and names[start - 1 : start] != [""]:
        if _may_be_row_numbers(leading_numbers):
            raise DistsimError(
                f"{name}, line {rows[0].line}: column {start} may hold counts or row numbers. "
                "Remove it, or add the header: count, noun, particle, verb."
            )
        positions["count"] = start - 1
    if header and (misplaced_name := find_misplaced_name(names, positions)):
        raise DistsimError(
            f"{name}, line {header.line}: the column {misplaced_name!r} is not where noun, particle, verb, "
            "count would put it. Reorder the columns, or give all of them these names."
        )
    check_word_order(rows, positions, f"{name}, line")
    return Layout(dialect, positions, frozenset(range(start)) - set(positions.values()))


def _may_be_row_numbers(numbers: Sequence[int]) -> bool:
    """Counts repeat before long, whereas the row numbers of even a filtered table keep increasing."""
    steps = [following - number for number, following in pairwise(numbers)]
    return set(steps) == {1} or (len(numbers) >= _SHORT_SAMPLE_LINE_COUNT and min(steps) > 0)


def _locate_noun(rows: Sequence[Row], name: str) -> tuple[int, list[int]]:
    """Return the index of the noun column, and the numbers before it. Only those or empty cells may be."""
    particle_position = _find_particle_position(rows)
    if particle_position in (None, 1):
        return 0, []
    start = particle_position - 1
    particle_rows = [row for row in rows if any(map(_may_be_particle, row.cells[particle_position:][:1]))]
    prefixes = ["\t".join(filter(None, cells[:start])) for _, cells in particle_rows]
    numbers = [int(prefix) for prefix in prefixes if prefix.isdecimal() and len(prefix) < 20]
    if start > 0 and (not any(prefixes) or 2 * len(numbers) > len(prefixes)):
        return start, numbers
    line_number, cells = particle_rows[0]
    if len(cells) in (len(WORD_COLUMNS), len(COLUMNS)):
        reason = f"line {line_number} has its particle in column {particle_position + 1}"
        raise DistsimError(
            f"{describe_non_ncv(name, reason)}\nReorder the columns, or name them in a header."
        )
    return 0, []
