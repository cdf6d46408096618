"""Compressed text, other encodings, Parquet, xlsx, tables in memory and pipes."""

import os
import unicodedata
import zipfile
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from xopen import xopen

from distsim import DistsimError
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.runner import Runner
from distsim.ncv.loader import load_counts
from distsim.ncv.sources import iter_content, resolve_sources
from support.count_files import get_read_error, save_file, save_parquet, save_workbook
from support.counts import HEADER, ROWS, format_rows, read_counts, sum_rows
from support.processes import run_process

CLEAN = format_rows()
COLUMNS = dict(zip(HEADER, map(list, zip(*ROWS, strict=True)), strict=True))


def save_compressed(name):
    with xopen(name, "wb", threads=0) as file:
        file.write(CLEAN.encode())
    return name


@pytest.mark.parametrize("extension", ["gz", "bz2", "xz", "zst"])
def test_compression_is_detected_by_content_and_damage_is_reported(extension):
    name = save_compressed(f"in.ncv.{extension}")
    content = Path(name).read_bytes()
    assert read_counts(name, save_file(content)) == sum_rows(ROWS * 2)
    for damaged in (content[:-9], content[:20] + b"\xff" * 20 + content[40:]):
        assert get_read_error(save_file(damaged, name)).startswith(f"Cannot decompress {name}: ")


@pytest.mark.parametrize(
    ("encoding", "content"),
    [
        ("cp932", "髙㈱①\tを\t見る\t1".encode("cp932")),
        ("Shift_JIS", "髙㈱①\tを\t見る\t1".encode("cp932")),
        ("utf-16", "髙㈱①\tを\t見る\t1".encode("utf-16")),
        ("euc-jp", b"\xfc\xe2\xad\xea\xad\xa1" + "\tを\t見る\t1".encode("euc-jp")),  # CP51932
        ("euc-jp", b"\x8f\xf4\xfb\xad\xea\xad\xa1" + "\tを\t見る\t1".encode("euc-jp")),  # eucJP-ms
    ],
)
def test_encodings(encoding, content):
    assert read_counts(save_file(content), encoding=encoding) == [("髙㈱①", "を", "見る", 1)]
    assert get_read_error("in.ncv", skip_bad_lines=True).startswith("in.ncv, line 1, is not UTF-8 text.")


def test_wrong_or_unknown_encoding():
    assert get_read_error(save_file(CLEAN), encoding="euc-jp").startswith(
        "in.ncv, line 1, is not EUC-JP text"
    )
    assert get_read_error("in.ncv", encoding="klingon").startswith("Unknown --encoding klingon")


def test_binary_format_is_named():
    with zipfile.ZipFile("in.zip", "w") as archive:
        archive.writestr("in.ncv", CLEAN)
    assert get_read_error("in.zip").startswith("in.zip is a zip archive, but not an xlsx workbook.")
    assert get_read_error(save_file(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")).startswith("in.ncv is a pdf file")


@pytest.mark.parametrize("count_type", [int, float, Decimal, str])
def test_parquet_column_types(count_type, small_chunks):
    nouns = pa.array([unicodedata.normalize("NFD", noun) for noun in COLUMNS["noun"]]).dictionary_encode()
    name = save_parquet(noun=nouns, count=list(map(count_type, COLUMNS["count"])), pmi=[0.5] * 5)
    assert read_counts(name) == sum_rows(ROWS)


@pytest.mark.parametrize("encoding", ["PLAIN", "DELTA_LENGTH_BYTE_ARRAY", "DELTA_BYTE_ARRAY"])
def test_parquet_encodings(encoding):
    options = {"use_dictionary": False, "column_encoding": {"noun": encoding}, "row_group_size": 3}
    pq.write_table(pa.table(COLUMNS).select([3, 2, 0, 1]), "in.parquet", **options)
    assert read_counts("in.parquet") == sum_rows(ROWS)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"verb": ["a", None, "b", "c", "d"]}, "in.parquet, row 2: the verb is missing"),
        ({"verb": [None] * 5}, "in.parquet, row 1: the verb is missing"),
        ({"count": [1, 2, 3, 4, 0.5]}, "in.parquet, row 5: the count must be"),
        ({"noun": [b"a", b"b", b"\xff", b"c", b"d"]}, "in.parquet, row 3: the line is not UTF-8 text"),
        (
            {"noun": ["a", "b", "c", "d" * 65_537, "e"]},
            "in.parquet, row 4: the noun is longer than the limit",
        ),
        ({"noun": [["a"]] * 5}, "Cannot read in.parquet as Parquet"),
        ({"verb": None}, "in.parquet is not an NCV table: it needs the columns noun, particle, verb, count"),
    ],
)
def test_invalid_parquet(columns, message, small_chunks):
    assert get_read_error(save_parquet(**columns)).startswith(message)


def test_truncated_parquet():
    assert get_read_error(save_file(Path(save_parquet()).read_bytes()[:-20])).startswith(
        "Cannot read in.ncv as"
    )


@pytest.mark.parametrize("preamble", [[], [HEADER], [("共起表",), (), ("名詞", "助詞", "動詞", "頻度")]])
def test_workbook(preamble):
    assert read_counts(save_workbook([], [("Notes", "Counted in 2024")], [*preamble, *ROWS])) == sum_rows(
        ROWS
    )


def test_invalid_workbook():
    assert get_read_error(save_workbook([HEADER, (), *ROWS, ("犬\n猫", "を", "見る", 1)])).startswith(
        "in.xlsx, row 8: the noun holds a control character"
    )
    assert "has tables in the sheets Sheet and Sheet1" in get_read_error(save_workbook(ROWS, ROWS))
    assert get_read_error(save_file(Path("in.xlsx").read_bytes()[:-30])).startswith(
        "Cannot read in.ncv as an xlsx"
    )


TABLES = {
    "Arrow": lambda: pa.table(COLUMNS),
    "Arrow reader": lambda: pa.table(COLUMNS).to_reader(2),
    "pandas": lambda: pd.DataFrame(COLUMNS, index=[5, 3, 9, 1, 0]),
    "pandas with default names": lambda: pd.DataFrame(ROWS, index=[5, 3, 9, 1, 0]),
    "pandas with a MultiIndex": lambda: pd.DataFrame(COLUMNS).groupby(list(HEADER[:3])).sum(),
    "pandas categories": lambda: pd.DataFrame(COLUMNS).astype("category"),
    "Polars": lambda: pl.DataFrame(COLUMNS),
    "Polars with default names": lambda: pl.DataFrame(ROWS, orient="row"),
    "Polars categories": lambda: pl.DataFrame(COLUMNS).cast({"noun": pl.Categorical}),
}


@pytest.mark.parametrize("name", TABLES)
def test_table_in_memory(name):
    assert read_counts(TABLES[name](), save_file(CLEAN)) == sum_rows(ROWS * 2)


def test_invalid_table():
    assert get_read_error(pd.DataFrame([("犬", "を", None, 1)])).startswith(
        "table 1, row 1: the verb is missing"
    )
    assert get_read_error(pd.DataFrame([("飼う", "を", "犬", 1)])).startswith(
        "table 1, row 1: the first column holds"
    )
    assert get_read_error(pd.DataFrame({"noun": ["犬", 1]})).startswith(
        "Cannot read table 1 as a table of counts"
    )
    assert get_read_error(pd.Series([1])).startswith("Cannot read table 1 as a table of counts")
    assert get_read_error(ROWS) == "A source must be a path or a pandas, Polars or Arrow table, not list."


def test_files_of_several_kinds_with_special_names():
    save_file("名詞\tを\t読まない\t1\n", "a1.ncv")
    files = [
        save_file(CLEAN, "a[1].ncv"),
        save_file(format_rows([HEADER, *ROWS], ","), "it's 表 *.csv"),
        save_parquet("$x {y}"),
        save_file(CLEAN, os.fsdecode("犬".encode("cp932"))),
    ]
    assert read_counts(*files) == sum_rows(ROWS * 4)
    assert get_read_error(*files, save_file(CLEAN + "犬\n", "b.ncv")).startswith("b.ncv, line 6:")


@pytest.mark.parametrize(
    "save", [lambda: save_compressed("in.gz"), save_parquet, lambda: save_workbook(ROWS)]
)
def test_standard_input(save):
    process = run_process("export", "counts", "-", "-o", "-", input=Path(save()).read_bytes())
    assert process.stdout.decode() == format_rows([HEADER, *sum_rows(ROWS)])


def test_content_is_independent_of_the_container():
    inputs = [
        save_file("\ufeff" + format_rows(end="\r\n")[:-2]),
        save_compressed("in.xz"),
        save_parquet(),
        save_workbook(ROWS),
        pl.DataFrame(COLUMNS),
    ]
    sources = [
        *resolve_sources(inputs),
        *resolve_sources([save_file(CLEAN.encode("cp932"), "sjis")], "cp932"),
    ]
    assert [b"".join(iter_content(source)).decode() for source in sources] == [CLEAN] * 6


def load_new_lines(name, skip_lines):
    sources = [replace(source, skip_lines=skip_lines) for source in resolve_sources([name])]
    with DuckDBEngine() as engine:
        runner, row_counts = load_counts(Runner(engine), sources, allow_empty=True)
        return row_counts, sorted(
            runner.fetch_rows("export/counts", model="triples", has_words=False, ordered=False)
        )


@pytest.mark.parametrize("known_row_count", [0, 3, 97, 100])
def test_skipped_lines_still_give_the_layout(known_row_count, small_chunks):
    rows = ROWS * 20
    save_file(format_rows([("題",), *(row[::-1] for row in [HEADER, *rows])], ","))
    pq.write_table(pa.concat_tables([pa.table(COLUMNS)] * 20), "in.parquet")
    expected = [100 - known_row_count], sum_rows(rows[known_row_count:])
    assert load_new_lines("in.ncv", 2 + known_row_count) == expected
    assert load_new_lines("in.parquet", known_row_count) == expected


def test_skipped_lines_are_not_validated_but_are_numbered():
    with pytest.raises(DistsimError, match=r"^in\.ncv, line 12: the particle is missing"):
        load_new_lines(save_file(f"{CLEAN}犬\n{CLEAN}猫\n"), 6)
