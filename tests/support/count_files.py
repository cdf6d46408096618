"""Saving count files in the current directory, in the forms that people have them."""

import csv
import io
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from distsim import DistsimError
from support.counts import HEADER, ROWS, read_counts

# Nouns that a careless reader would alter.
SPECIAL_NOUNS = [
    '"犬',
    '"犬"',
    "#tag",
    "NULL",
    "NaN",
    "1,000円",
    "New York",
    "山 の 上",
    "a;b",
    "\\N",
    "007",
    "名詞",
]


def save_file(content, name="in.ncv"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def save_parquet(name="in.parquet", **replaced_columns):
    """Save ROWS. A column that is replaced by None is left out."""
    columns = dict(zip(HEADER, zip(*ROWS, strict=True), strict=True)) | replaced_columns
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table({column: values for column, values in columns.items() if values}), name)
    return name


def save_workbook(*sheets, name="in.xlsx"):
    workbook = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(name)
    return name


def format_quoted_rows(rows, separator, quoting=csv.QUOTE_ALL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    return text.getvalue()


def get_read_error(*files, **options):
    with pytest.raises(DistsimError) as caught:
        read_counts(*files, **options)
    return str(caught.value)
