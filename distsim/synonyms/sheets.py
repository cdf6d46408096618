"""Spreadsheets of word pairs that a person fills in."""

from collections.abc import Sequence

from distsim.core.errors import DistsimError
from distsim.io.delimited import Row
from distsim.io.destination import Destination
from distsim.io.tables import ColumnNames

PAIR_COLUMN_ALIASES = {"word_a": "worda word1 単語a 単語1", "word_b": "wordb word2 単語b 単語2"}


def locate_columns(
    header: Row, names: ColumnNames, columns: Sequence[str], file_name: str
) -> tuple[int, ...]:
    """Return the index of each of `columns` in `header`, which must name each of them only once."""
    header_columns = [names.get_column(cell) for cell in header.cells]
    for column in columns:
        if header_columns.count(column) > 1:
            cells = " and ".join(cell for cell in header.cells if names.get_column(cell) == column)
            raise DistsimError(
                f"{file_name}, line {header.line}: {cells} could each be the {column}. Rename one."
            )
    return tuple(map(header_columns.index, columns))


def select_cells(cells: list[str], indexes: Sequence[int]) -> list[str]:
    """Return the cells at `indexes`. A row omits its trailing empty cells."""
    return [cells[index] if index < len(cells) else "" for index in indexes]


def check_sheet_format(destination: Destination) -> None:
    if destination.path and destination.format not in ("csv", "tsv", "xlsx"):
        raise DistsimError(
            f"A sheet in {destination.format} format cannot be read back. Name a .csv, .tsv or .xlsx file."
        )
