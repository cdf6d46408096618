"""Tables that people edit, as delimited text or as a workbook: cell values and column names."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from distsim.core.words import normalize_word
from distsim.io.delimited import Row, iter_delimited_rows
from distsim.io.probe import is_zip
from distsim.io.streams import UTF8, decode, get_display_name, open_binary
from distsim.io.xlsx import iter_workbook_rows

# CSV output puts an apostrophe before text that matches this, so that no spreadsheet evaluates it.
# It includes apostrophes, so that a word that starts like a guarded one can be restored too.
FORMULA_START = r"['\s]*[-+=@－＋＝＠]"
FORMULA_GUARD = f"^'({FORMULA_START})"


class ColumnNames:
    """Maps header cells to columns. `aliases` has each column's accepted names, separated by spaces."""

    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._columns = {alias: column for column, names in aliases.items() for alias in names.split()}

    def get_column(self, cell: str) -> str | None:
        """Return the column that `cell` names, whatever its case, width and word separators."""
        return self._columns.get(_normalize_name(cell))


@lru_cache(256)
def _normalize_name(cell: str) -> str:
    return re.sub(r"[\s_#.-]", "", unicodedata.normalize("NFKC", normalize_word(cell))).casefold()


def remove_formula_guard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and re.match(FORMULA_GUARD, cell, re.ASCII) else cell


def read_table_rows(
    path: str, encoding: str = UTF8, is_header: Callable[[list[str]], bool] = lambda _: False
) -> Iterator[Row]:
    """Yield the normalized cells of each row, up to its last non-empty one. Skip comments and empty rows.

    `is_header` helps to detect the separator, or the sheet of a workbook.
    Title and header rows are yielded like any other.
    """
    name = get_display_name(path)
    with open_binary(path) as stream:
        if is_zip(stream.peek(4)):
            yield from _normalize_rows(iter_workbook_rows(stream, name, is_header), normalize_word)
            return
        with decode(stream, name, encoding) as text:
            rows = iter_delimited_rows(text, name, is_header=is_header)
            yield from _normalize_rows(rows, lambda cell: remove_formula_guard(normalize_word(cell)))


def _normalize_rows(rows: Iterator[Row], normalize_cell: Callable[[str], str]) -> Iterator[Row]:
    for line_number, raw_cells in rows:
        cells = list(map(normalize_cell, raw_cells))
        while cells and not cells[-1]:
            cells.pop()
        # `#12` beside other cells is a value, such as the name of a group.
        if cells and not cells[0].startswith("# " if len(cells) > 1 else "#") and cells[0] != "#":
            yield Row(line_number, cells)
