import csv
import io
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from distsim.core.errors import DistsimError

ROWS = [["id", "題", "本文"], ["1", "猫が", '鳴く, "大声"で\n鳴く'], ["2", "", "犬が走る"]]


def create_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def create_workbook(sheets):
    workbook, buffer = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(buffer)
    return buffer.getvalue()


def create_parquet(table):
    buffer = io.BytesIO()
    pq.write_table(table, buffer, row_group_size=200)
    return buffer.getvalue()


@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.CSV", ";"), ("a.tsv", "\t")])
def test_each_cell_is_a_segment(read_file, name, delimiter):
    expected = [(1, "題"), (1, "本文"), (2, "猫が"), (2, ROWS[1][2]), (4, "犬が走る")]
    assert read_file(name, create_csv(ROWS, delimiter)) == expected


def test_tsv_without_quoting_keeps_commas_and_quotation_marks(read_file):
    assert read_file("a.tsv", '"猫"が,鳴く\n"犬が,走る\n') == [(1, '"猫"が,鳴く'), (2, '"犬が,走る')]


def test_column_is_found_below_a_title_row(read_file):
    content = create_csv([["調査の結果"], [], ["ID", " Ｔｅｘｔ"], ["猫", "犬が走る"], ["鳥"]])
    assert read_file("a.csv", content, column="text") == [(4, "犬が走る")]


def test_column_position_selects_from_a_file_without_a_header(read_file):
    assert read_file("a.csv", "猫,犬が走る\n2,鳥が飛ぶ\n", column="2") == [(1, "犬が走る"), (2, "鳥が飛ぶ")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", create_csv(ROWS)),
        ("a.xlsx", create_workbook({"表": ROWS})),
        ("a.jsonl", json.dumps(dict(zip(*ROWS[:2], strict=True)))),
        ("a.parquet", create_parquet(pa.table({"id": [1], "題": ["猫"], "本文": ["犬"]}))),
    ],
    ids=["csv", "xlsx", "jsonl", "parquet"],
)
def test_unknown_column_error_lists_the_columns(read_file, name, content):
    with pytest.raises(DistsimError, match=f"{name} has no column text. .*題, 本文"):
        read_file(name, content, column="text")


def test_column_applies_only_to_formats_that_have_columns(read_files):
    documents = read_files({"a.txt": "猫", "b.csv": "x,y\n犬,鳥\n"}, column="y")
    assert documents == {"a.txt": [(1, "猫", "lines")], "b.csv": [(2, "鳥", "cell")]}
    with pytest.raises(DistsimError, match="--column y requires CSV"):
        read_files({"a.txt": "猫"}, column="y")


def test_each_worksheet_is_a_document(read_files):
    content = create_workbook({"表紙": [[3.5, "猫"]], "回答": [[], ["本文"], ["犬が\n走る"]]})
    answer = (3, "犬が\n走る", "cell")
    assert read_files({"a.xlsx": content}) == {
        "a.xlsx": [(1, "猫", "cell")],
        "a.xlsx/回答": [(2, "本文", "cell"), answer],
    }
    assert read_files({"a.xlsx": content}, column="本文") == {"a.xlsx/回答": [answer]}


JSON_VALUES = st.recursive(
    st.none() | st.floats() | st.text('猫"\\\n😀a', max_size=3),
    lambda values: (
        st.lists(values, max_size=3) | st.dictionaries(st.text('犬"', max_size=2), values, max_size=3)
    ),
)


def list_strings(value):
    if isinstance(value, list | dict):
        return [
            text
            for item in (value.values() if isinstance(value, dict) else value)
            for text in list_strings(item)
        ]
    return [value] if isinstance(value, str) and not value.isascii() else []


@given(JSON_VALUES, st.booleans())
def test_json_strings_are_read_with_their_lines(read_file, value, ensure_ascii):
    content = json.dumps(value, indent=1, ensure_ascii=ensure_ascii)
    segments = read_file("a.json", content)
    assert [text for _, text in segments] == list_strings(value)
    for line, text in segments:
        assert content.split("\n")[line - 1].rstrip(",").endswith(json.dumps(text, ensure_ascii=ensure_ascii))


RECORDS = """\
{"id": 1, "text": "猫", "text": "鳥", "user": {"name": "森", "text": ["犬"]}}

{"context": "馬", "text": null}
{"text": "牛\\ud83d"}
"""


@pytest.mark.parametrize("name", ["a.jsonl", "a.ndjson", "a.json"])
@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("text", [(1, "猫"), (1, "鳥"), (1, "犬"), (4, "牛\ufffd")]),
        ("user", [(1, "森"), (1, "犬")]),
        ("user.name", [(1, "森")]),
        ("id", []),
    ],
)
def test_json_column_is_a_key_at_any_depth(read_file, name, column, expected):
    assert read_file(name, RECORDS, column=column) == expected


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    ("record", "message"),
    [
        ('{"a": 猫}', "invalid JSON"),
        ('{"a":', "invalid JSON"),
        ("[" * 200 + "]" * 200, "nested"),
        ("[" * 200_000, "nested"),
    ],
    ids=["unquoted", "truncated", "deep", "very deep"],
)
def test_invalid_json_is_reported_with_its_line(read_file, name, record, message):
    with pytest.raises(DistsimError, match=f"{name}, line 2: .*{message}"):
        read_file(name, f'"猫"\n{record}\n')


def test_indented_json_is_read_under_the_jsonl_extension(read_file):
    assert read_file("a.jsonl", '[\n  {"text": "猫"}\n]\n') == [(2, "猫")]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_empty_file_has_no_segments(read_file, name):
    assert read_file(name, "", column="text") == []


def test_parquet_strings_are_read_with_their_rows(read_file):
    table = pa.table(
        {
            "id": [1, 2],
            "text": pa.array(["猫", None], pa.large_string()),
            "label": pa.array(["犬", "犬"]).dictionary_encode(),
            "turns": [[{"role": "森", "content": "鳥"}], []],
            "tags": pa.array([[], [("色", "赤")]], pa.map_(pa.string(), pa.string())),
            "image": [b"\xff", b"\xff"],
        }
    )
    content = create_parquet(table)
    expected = [(1, "猫"), (1, "犬"), (1, "森"), (1, "鳥"), (2, "犬"), (2, "赤")]
    assert read_file("a.parquet", content) == expected
    assert read_file("a.parquet", content, column="text") == [(1, "猫")]
    assert read_file("a.parquet", content, column="turns.content") == [(1, "鳥")]


def test_parquet_rows_are_numbered_across_row_groups(read_file):
    expected = [(row, f"猫{row}") for row in range(1, 701)]
    table = pa.table({"text": [text for _, text in expected], "items": [[{"a": "x"}]] * 700})
    assert read_file("a.parquet", create_parquet(table)) == expected
