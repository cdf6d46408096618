"""Every output format holds the exact rows."""

import csv
import gzip
import io
import json
import os
import subprocess
import unicodedata
from contextlib import suppress
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import distsim
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.io import writers
from distsim.io.destination import Destination
from support.counts import HEADER, format_rows, read_counts, sum_rows, to_tuples, write_ncv
from support.generators import MINIMAL_FLAGS, MINIMAL_THRESHOLDS, generate_rows
from support.processes import COMMAND, posix_only, run_process

ROWS = generate_rows(1)
QUERY = ["query", "a.ncv", *MINIMAL_FLAGS]
COLUMNS = ["rank", "word_a", "word_b", "score", "shared"]
GUARDED_NOUNS = ["=1+1", "+81", "-er", "@home", "＝A1", "'-er", "''=x"]
OTHER_NOUNS = ['"犬', "a,b", "a\\b", "NULL", "a=b", "𠮟\u2028る", "'tis", "'"]
SPECIAL_ROWS = [(noun, "を", "見る", 1) for noun in GUARDED_NOUNS + OTHER_NOUNS]


@pytest.fixture(autouse=True)
def count_files(cli, monkeypatch):
    write_ncv(Path("a.ncv"), ROWS)
    write_ncv(Path("special.ncv"), SPECIAL_ROWS)
    monkeypatch.setattr(writers, "FETCH_SIZE", 7)


def get_expected_pairs():
    with distsim.open("a.ncv") as corpus:
        return to_tuples(corpus.query(**MINIMAL_THRESHOLDS))


def write_batches(rows, format, names=("text", "number")):
    schema = pa.schema(zip(names, [pa.string(), pa.int64()], strict=True))
    batches = [pa.Table.from_pylist([dict(zip(names, row, strict=True))], schema) for row in rows]
    with DuckDBEngine() as engine:
        writers.write_batches(
            engine, schema, [schema.empty_table(), *batches], Destination(Path("o"), format)
        )
    return Path("o").read_bytes()


def test_every_format_has_the_exact_rows(cli):
    expected = get_expected_pairs()
    for name in ("o.tsv", "o.tsv.gz", "o.CSV", "o.json", "o.parquet", "o.xlsx"):
        assert cli(*QUERY, "--output", name) == (0, "", "")
    lines = format_rows([COLUMNS, *expected])
    assert cli(*QUERY).stdout == Path("o.tsv").read_text() == lines
    assert gzip.decompress(Path("o.tsv.gz").read_bytes()).decode() == lines
    with open("o.CSV", encoding="utf-8-sig", newline="") as file:
        assert format_rows(csv.reader(file)) == lines
    assert json.loads(Path("o.json").read_bytes()) == [
        dict(zip(COLUMNS, row, strict=True)) for row in expected
    ]
    assert to_tuples(pq.read_table("o.parquet")) == expected
    assert json.loads(pq.read_metadata("o.parquet").metadata[b"distsim"])["settings"]["beta"] == 0
    assert list(openpyxl.load_workbook("o.xlsx").active.values) == [
        tuple(COLUMNS),
        *map(pytest.approx, expected),
    ]


@pytest.mark.parametrize("name", ["o.tsv", "o.csv", "o.parquet", "o.xlsx"])
def test_exported_counts_read_back_unchanged(cli, name):
    cli("export", "counts", "special.ncv", "--output", name)
    assert read_counts(name) == sum_rows(SPECIAL_ROWS)


def test_spreadsheet_formats_hold_no_formula(cli):
    cli("export", "associations", "special.ncv", "--output", "o.csv")
    content = Path("o.csv").read_bytes().decode()
    assert content.startswith("\ufeffnoun,particle,verb,count,pmi\r\n")
    nouns = [row[0] for row in csv.reader(io.StringIO(content))][1:]
    assert nouns == ["'" * (noun in GUARDED_NOUNS) + noun for noun, *_ in sum_rows(SPECIAL_ROWS)]
    cli("export", "counts", "special.ncv", "--output", "o.xlsx")
    assert {cell.data_type for cell in openpyxl.load_workbook("o.xlsx").active["A"]} == {"s"}


def test_result_too_long_for_a_sheet_is_refused(cli, monkeypatch):
    monkeypatch.setattr(writers, "MAX_ROW_COUNT", 15)
    assert (
        "has 15 rows, and an xlsx sheet holds 14"
        in cli("export", "counts", "special.ncv", "-o", "o.xlsx").stderr
    )
    assert not Path("o.xlsx").exists()


def test_table_aligns_full_width_characters(cli):
    write_ncv(Path("wide.ncv"), [*ROWS, ("𩸽の長い長い名前ｱｲ", "を", "見る", 123456)])
    lines = cli("export", "counts", "wide.ncv", "--format", "table", "-o", "-").stdout.splitlines()

    def get_width(text):
        return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)

    assert len(lines) == len(sum_rows(ROWS)) + 3
    assert len(set(map(get_width, lines))) == 1
    assert len({get_width(line.split("動く")[0]) for line in lines if "動く" in line}) == 1


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("tsv", 'text\tnumber\na b "c"\u202e\x1b\t1\n\t\n'),
        ("csv", '\ufefftext,number\r\n"a\tb\n""c""\u202e\x1b",1\r\n,\r\n'),
        ("json", '[\n{"text":"a\\tb\\n\\"c\\"\u202e\\u001B","number":1},\n{"text":null,"number":null}\n]\n'),
        ("table", 'text               number\n-----------------  ------\na b "c"\\u202e\\x1b       1\n\n'),
    ],
)
def test_free_text_and_nulls_in_batches(format, expected):
    assert write_batches([('a\tb\n"c"\u202e\x1b', 1), (None, None)], format).decode() == expected


def test_batches_form_one_parquet_file():
    rows = [("犬", 1), ("猫", None)]
    assert to_tuples(pq.read_table(io.BytesIO(write_batches(rows, "parquet")))) == rows


def test_empty_result_is_a_valid_file(cli):
    assert cli("query", "a.ncv").stdout == format_rows([COLUMNS])
    assert json.loads(cli("query", "a.ncv", "--format", "json").stdout) == []


def test_exported_counts_are_sorted_by_their_words(cli):
    assert cli("export", "counts", "a.ncv", "-o", "-").stdout == format_rows([HEADER, *sum_rows(ROWS)])


@posix_only
def test_terminal_gets_a_table_and_a_progress_bar(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    controller, terminal = os.openpty()
    output = b""
    with subprocess.Popen([*COMMAND, *QUERY], stdin=terminal, stdout=terminal, stderr=terminal):
        os.close(terminal)
        with suppress(OSError):  # Linux reports a closed terminal as an error.
            while block := os.read(controller, 4096):
                output += block
    os.close(controller)
    assert b"Reading a.ncv" in output
    assert b"rank  word_a" in output


def test_pipe_gets_utf8_tsv_and_no_progress_bar_in_any_environment():
    process = run_process(*QUERY, env=os.environ | {"FORCE_COLOR": "1", "PYTHONIOENCODING": "ascii"})
    assert (process.stdout.decode(), process.stderr) == (format_rows([COLUMNS, *get_expected_pairs()]), "")
