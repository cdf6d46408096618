"""Splitting delimited text into rows, and detecting its separator and quoting."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

from distsim.core.errors import DistsimError
from distsim.core.words import PADDING
from distsim.io.streams import MAX_LINE_LENGTH, TextStream

# The number of lines that a layout is detected from.
SAMPLE_LINE_COUNT = 200
_MAX_SAMPLE_LENGTH = 1_000_000

_BLANK = " \t\u3000"


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Dialect:
    """A `separator` of " " stands for any run of spaces, tabs and full-width spaces."""

    separator: str
    quoted: bool = False  # Whether a cell may be enclosed in quotation marks, as in CSV.
    multiline: bool = False  # Whether a quoted cell may hold line breaks. Quoting is then strict.

    def split(self, line: str) -> list[str]:
        """Return the cells of one line, which has no line end."""
        if self.quoted and '"' in line:
            text = line.strip(_BLANK) if self.separator == " " else line
            cells = self._cell_pattern.findall(text + self.separator)
            return [bare or quoted.replace('""', '"') for quoted, bare in cells]
        return re.findall(f"[^{_BLANK}]+", line) if self.separator == " " else line.split(self.separator)

    @cached_property
    def _cell_pattern(self) -> re.Pattern[str]:
        """Match a quoted cell or a bare cell, and the separator after it."""
        separators = _BLANK if self.separator == " " else self.separator
        padding = f"[{''.join(set(PADDING) - set(separators))}]*+"
        # In CSV, a quotation mark that is never closed takes the rest of the line.
        unclosed = f'{padding}"[^"]*(?=.$)|' if self.separator in ",;" else ""
        terminator = f"[{separators}]{'+' if self.separator == ' ' else ''}"
        return re.compile(
            f'(?:{padding}"((?:[^"]|"")*+)"{padding}|({unclosed}[^{separators}]*+)){terminator}'
        )


# Ties go to the first. A file with semicolons can have commas too, as decimal separators.
CSV_DIALECTS = (
    Dialect("\t", quoted=True, multiline=True),
    Dialect("\t", quoted=True),
    Dialect(";", quoted=True, multiline=True),
    Dialect(",", quoted=True, multiline=True),
)
TABLE_DIALECTS = (*CSV_DIALECTS, Dialect(" ", quoted=True))


def iter_rows(
    lines: Iterable[str],
    dialect: Dialect,
    name: str,
    max_row_length: int = MAX_LINE_LENGTH,
    strict: bool = True,
) -> Iterator[Row]:
    """Yield the cells of each row as they are written, with the number of its first line."""
    if not dialect.multiline:
        for line_number, line in enumerate(lines, 1):
            yield Row(line_number, dialect.split(line.removesuffix("\n")))
        return
    line_number, row_length = 1, 0

    def limit_row_length() -> Iterator[str]:
        nonlocal row_length
        for line in lines:
            row_length += len(line)
            if row_length > max_row_length + 1:
                raise csv.Error(f"the row is longer than the limit of {max_row_length:,} characters")
            yield line

    csv.field_size_limit(max(csv.field_size_limit(), max_row_length))
    reader = csv.reader(limit_row_length(), delimiter=dialect.separator, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            yield Row(line_number, cells)
            line_number, row_length = reader.line_num + 1, 0
    except csv.Error as error:
        raise DistsimError(f"{name}, line {line_number}: {error}. Check its quotation marks.") from error


def count_split_rows(rows: Sequence[Row]) -> float:
    """Return the share of the rows that have several cells. All majorities tie, so that order decides."""
    widths = [sum(bool(cell.strip(PADDING)) for cell in cells) for _, cells in rows]
    widths = [width for width, (_, cells) in zip(widths, rows, strict=True) if width and cells[0][:2] != "# "]
    return min(sum(width > 1 for width in widths) / (len(widths) + 1), 0.5)


def detect_dialect(
    lines: Sequence[str],
    dialects: Iterable[Dialect] = TABLE_DIALECTS,
    is_header: Callable[[list[str]], bool] = lambda _: False,
    score_rows: Callable[[Sequence[Row]], Any] = count_split_rows,
) -> Dialect:
    """Return the dialect under which `lines` have a header and, among those, the highest `score_rows`."""

    def rank_dialect(dialect: Dialect) -> tuple[bool, bool, Any]:
        rows: list[Row] = []
        # Invalid quoting is reported if this dialect is chosen. The sample may also end inside a cell.
        with suppress(DistsimError):
            rows.extend(iter_rows(lines, dialect, "", sum(map(len, lines)), strict=dialect.separator == "\t"))
        # Most TSV has no quoting, so a quotation mark spans lines only if the sample shows one that does.
        is_plausible = (dialect.separator, dialect.multiline) != ("\t", True) or any(
            "\n" in cell for _, cells in rows for cell in cells
        )
        return is_plausible, any(is_header(cells) for _, cells in rows), score_rows(rows)

    return max(dialects, key=rank_dialect)


def iter_delimited_rows(
    text: TextStream,
    name: str,
    dialects: Iterable[Dialect] = TABLE_DIALECTS,
    is_header: Callable[[list[str]], bool] = lambda _: False,
) -> Iterator[Row]:
    """Yield the rows of `text` in the dialect of its first lines. A row has the length limit of a line."""
    sample, sample_length = [], 0
    for line in islice(text, SAMPLE_LINE_COUNT):
        sample.append(line)
        if (sample_length := sample_length + len(line)) > _MAX_SAMPLE_LENGTH:
            break
    dialect = detect_dialect(sample, dialects, is_header)
    return iter_rows(chain(sample, text), dialect, name, text.max_line_length)
