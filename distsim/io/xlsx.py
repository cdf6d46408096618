"""Reading and writing Excel workbooks, one row at a time."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import IO, Any

lazy import openpyxl
lazy from openpyxl.cell import WriteOnlyCell
lazy from openpyxl.utils.escape import unescape

from distsim.core.errors import DistsimError, escape_controls, log_notice
from distsim.io.delimited import SAMPLE_LINE_COUNT, Row

MAX_WORKBOOK_SIZE = 500_000_000  # Bytes of XML, after decompression.
MAX_CELL_COUNT = 50_000_000  # Per sheet, with the empty cells before the last one of each row.
MAX_ROW_COUNT = 1_048_576  # Excel's own limit.


@contextmanager
def _convert_errors(name: str) -> Iterator[None]:
    try:
        yield
    except DistsimError, MemoryError:
        raise
    except Exception as error:  # openpyxl passes on the errors of its zip and XML parsers.
        raise DistsimError(f"Cannot read {name} as an xlsx workbook: {error}.") from error


def iter_sheets(stream: IO[bytes], name: str) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield the title and the non-empty rows of each worksheet. A formula reads as its stored value."""
    with _open_worksheets(stream, name) as sheets:
        for sheet in sheets:
            yield sheet.title, _iter_sheet_rows(sheet, name)


def iter_workbook_rows(
    stream: IO[bytes], name: str, is_table_row: Callable[[list[str]], bool]
) -> Iterator[Row]:
    """Yield the rows of the only sheet that has a table row near its top or, failing that, any row."""
    with _open_worksheets(stream, name) as sheets:
        has_table = {}
        for sheet in sheets:
            rows = islice(_iter_sheet_rows(sheet, name), SAMPLE_LINE_COUNT)
            if matches := [is_table_row(cells) for _, cells in rows]:
                has_table[sheet] = any(matches)
        candidates = [sheet for sheet in has_table if has_table[sheet]] or list(has_table)
        if len(candidates) > 1:
            raise DistsimError(
                f"{name} has tables in the sheets {candidates[0].title} and {candidates[1].title}. "
                "Save each as a file of its own."
            )
        for sheet in candidates:
            if len(has_table) > 1:
                log_notice(f"Reading only the sheet {sheet.title} of {name}.")
            yield from _iter_sheet_rows(sheet, name)


@contextmanager
def _open_worksheets(stream: IO[bytes], name: str) -> Iterator[list[Any]]:
    with _convert_errors(name):
        if not stream.seekable():
            stream = io.BytesIO(stream.read(MAX_WORKBOOK_SIZE))
        with zipfile.ZipFile(stream) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise DistsimError(
                    f"{name} is a zip archive, but not an xlsx workbook. Unpack it or, if it holds text, "
                    "pass it to distsim build or distsim extract."
                )
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_SIZE:
                raise DistsimError(
                    f"{name} expands to more than the limit of {MAX_WORKBOOK_SIZE:,} bytes. Save it as CSV."
                )
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
            workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    with closing(workbook):
        yield workbook.worksheets


def _iter_sheet_rows(sheet: Any, name: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs write wrong dimensions, which would truncate the rows.
    cell_count = text_length = 0
    with _convert_errors(name):
        for row_number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cell_count += len(values)
            if cell_count > MAX_CELL_COUNT or row_number > MAX_ROW_COUNT:
                raise DistsimError(
                    f"{name}, row {row_number}: past the limit of {MAX_ROW_COUNT:,} rows "
                    f"or {MAX_CELL_COUNT:,} cells. Save the sheet as CSV."
                )
            if values.count(None) < len(values):
                cells = ["" if value is None else _decode_escapes(str(value)) for value in values]
                # Any number of cells can refer to one long shared string.
                if (text_length := text_length + sum(map(len, cells))) > MAX_WORKBOOK_SIZE:
                    raise DistsimError(
                        f"{name}, row {row_number}: past the limit of {MAX_WORKBOOK_SIZE:,} characters."
                    )
                yield Row(row_number, cells)


def _decode_escapes(text: str) -> str:
    """Excel stores a control character as `_x000D_`. An escaped surrogate must be one of a pair."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16") if "_x" in text else text


def write_workbook(stream: IO[bytes], rows: Iterable[Sequence[Any]]) -> None:
    """Write `rows` as one worksheet, in which no string is a formula."""
    workbook = openpyxl.Workbook(write_only=True)
    workbook.properties.creator = "distsim"
    sheet = workbook.create_sheet()

    def create_cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, escape_controls(value))
        cell.data_type = "s"
        return cell

    for row in rows:
        sheet.append(list(map(create_cell, row)))
    workbook.save(stream)
