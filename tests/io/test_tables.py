"""Delimited tables and workbooks as editors and spreadsheets save them."""

import io
import zipfile

import openpyxl
import pytest

from distsim import DistsimError
from distsim.io import xlsx
from distsim.io.delimited import CSV_DIALECTS, iter_delimited_rows
from distsim.io.streams import decode
from distsim.io.tables import ColumnNames, read_table_rows
from support.count_files import save_file, save_workbook


def read_rows(content, **options):
    return [tuple(row) for row in read_table_rows(save_file(content), **options)]


@pytest.mark.parametrize("separator", ["\t", ";", ",", " ", "\u3000", " , "])
def test_separator_is_detected(separator):
    content = "# a, b; c\n犬|猫|7\n\n#note\n#1|山|\n'-er|''=x|'tis".replace("|", separator)
    assert read_rows(content) == [(2, ["犬", "猫", "7"]), (5, ["#1", "山"]), (6, ["-er", "'=x", "'tis"])]


@pytest.mark.parametrize("separator", ["\t", ";", ","])
def test_quoted_cell_spans_lines(separator):
    content = '犬|"a\n""b""|c"\n猫|d\n'.replace("|", separator)
    assert read_rows(content) == [(1, ["犬", f'a\n"b"{separator}c']), (3, ["猫", "d"])]


@pytest.mark.parametrize("separator", ["\t", ";"])
def test_decimal_comma_is_not_a_separator(separator):
    assert read_rows("犬|猫|7,5\n山|川|2,5\n".replace("|", separator))[1] == (2, ["山", "川", "2,5"])


def test_unpaired_quotation_mark_between_tabs_is_text():
    assert read_rows('"犬\t猫\n"山"\t川\n') == [(1, ['"犬', "猫"]), (2, ["山", "川"])]


def test_header_decides_the_separator():
    rows = read_rows("a;b\na,b;c\nword,group\n", is_header=lambda cells: "word" in cells)
    assert rows[2] == (3, ["word", "group"])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('"犬"x,猫', "line 3: ',' expected after"),
        ('"犬,猫\n' + "a,b\n" * 20_000, "line 3: the row is longer than the limit"),
    ],
    ids=["stray", "unclosed"],
)
def test_invalid_quoting_is_reported_with_its_line(row, message):
    with pytest.raises(DistsimError, match=message):
        read_rows(f"a,b\nc,d\n{row}\n")


def test_cell_has_the_length_limit_of_its_stream():
    cell = "犬 が\n" * 100_000
    with decode(io.BytesIO(f'a,"{cell}"\n'.encode()), "in", max_line_length=10**6) as text:
        assert list(iter_delimited_rows(text, "in", CSV_DIALECTS)) == [(1, ["a", cell])]


def test_column_names_ignore_case_width_and_separators():
    names = ColumnNames({"word_a": "worda 単語1"})
    assert list(map(names.get_column, [" Word_A", "word a", "単語１", "word"])) == ["word_a"] * 3 + [None]


def test_workbook_rows_keep_their_numbers():
    name = save_workbook([("# note",), (), (None, " 犬", 7.5, 3, None), ("'-er", "a_x000D_b")])
    assert list(read_table_rows(name)) == [(3, ["", "犬", "7.5", "3"]), (4, ["'-er", "a\rb"])]


def test_distant_cell_is_read_without_the_cells_before_it():
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["XFD100000"] = "犬", "猫"
    workbook.save("in.xlsx")
    assert [(line, cells[-1]) for line, cells in read_table_rows("in.xlsx")] == [(1, "犬"), (100_000, "猫")]


def test_workbook_limits(monkeypatch):
    name = save_workbook([range(10)] * 3)
    monkeypatch.setattr(xlsx, "MAX_CELL_COUNT", 25)
    with pytest.raises(DistsimError, match=r"^in\.xlsx, row 3: past the limit of 1,048,576 rows or 25 cells"):
        list(read_table_rows(name))
    monkeypatch.setattr(xlsx, "MAX_WORKBOOK_SIZE", 10**6)
    with zipfile.ZipFile(name, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", " " * 10**6)
    with pytest.raises(DistsimError, match=r"^in\.xlsx expands to more than the limit of 1,000,000 bytes"):
        list(read_table_rows(name))
