"""`ingest` counts each line once."""

import gzip
import hashlib
import os
import sys
from itertools import permutations
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from distsim import DistsimError
from distsim.storage import ingest as ingest_module
from distsim.storage.prefixes import Prefix, PrefixIndex
from support import oracle
from support.counts import HEADER, ROWS, format_rows, read_counts, sum_rows, write_ncv
from support.generators import MINIMAL_FLAGS, generate_rows

DB = Path("distsim.duckdb")
A, B = generate_rows(1), generate_rows(2, noun_count=45, verb_count=9, particle_count=10)


@pytest.fixture(autouse=True)
def count_files(cli):
    write_ncv(Path("a.ncv"), A)
    write_ncv(Path("b.ncv"), B)


def create_table(rows):
    return pa.table(list(zip(*rows, strict=True)), HEADER)


def test_two_ingests_equal_the_files_themselves(cli, sql):
    database = "it's [one].db"
    assert (
        cli("ingest", "a.ncv", "--db", database).stderr == f"Added {len(A)} rows from 1 file to {database}.\n"
    )
    cli("ingest", "b.ncv", "--db", database)
    expected = cli("query", "a.ncv", "b.ncv", *MINIMAL_FLAGS).rows
    assert cli("query", "--db", database, *MINIMAL_FLAGS).rows == expected != []
    assert sorted(sql("from counts", database)) == sum_rows(A + B)
    expected_pmi = {triple: pmi for triple, (_, pmi) in oracle.compute_associations(A + B).items()}
    assert {row[:3]: row[4] for row in sql("from associations", database)} == pytest.approx(expected_pmi)
    assert sql("select place, path, rows from distsim_store.ingested", database) == [
        (1, os.path.realpath("a.ncv"), len(A)),
        (2, os.path.realpath("b.ncv"), len(B)),
    ]


def test_known_content_is_skipped_without_a_write(ingest):
    ingest("a.ncv")
    Path("copy.gz").write_bytes(gzip.compress(format_rows(A, end="\r\n").encode("utf-8-sig")))
    content = DB.read_bytes()
    assert ingest("a.ncv", "copy.gz").count("its content is already in the database") == 2
    assert DB.read_bytes() == content


def test_grown_file_adds_only_its_new_lines_under_any_name(ingest, monkeypatch):
    rows = [HEADER, *A]
    Path("log.csv").write_text(format_rows(rows, "\t").rstrip("\n"))
    ingest("log.csv")
    for name, row in zip(["log.csv", "renamed.csv", "log.csv.gz", "-"], ROWS, strict=False):
        rows.append(row)
        content = format_rows(rows, end="\r\n").encode()
        Path(name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
        with open(name) as stream:
            monkeypatch.setattr(sys, "stdin", stream)
            notices = ingest(name)
        assert (
            f"starts with {len(rows) - 1} lines already in the database. Added only its 1 new row." in notices
        )
    assert read_counts(db=DB) == sum_rows(rows[1:])


def test_skipped_copy_that_grows_adds_only_its_new_lines(ingest):
    ingest("a.ncv", write_ncv(Path("copy.ncv"), A))
    ingest(write_ncv(Path("copy.ncv"), A + ROWS))
    assert read_counts(db=DB) == sum_rows(A + ROWS)


@pytest.mark.parametrize("order", list(permutations(range(3)))[::2])
def test_versions_in_one_run_count_once_in_any_order(ingest, order):
    versions = [A, A + ROWS, A + ROWS + B]
    ingest(*(write_ncv(Path(f"{index}.ncv"), versions[index]) for index in order))
    assert read_counts(db=DB) == sum_rows(versions[-1])


def test_grown_parquet_file_and_table(ingest):
    pq.write_table(create_table(A), "a.parquet")
    ingest("a.parquet")
    pq.write_table(create_table(A + ROWS), "a.parquet")
    ingest("a.parquet")
    ingest(create_table(A + ROWS + B))
    assert read_counts(db=DB) == sum_rows(A + ROWS + B)


def test_new_lines_are_validated_with_their_own_numbers(ingest):
    ingest("a.ncv")
    Path("a.ncv").write_text(format_rows(A) + "\n")
    assert "Added only its 0 new rows" in ingest("a.ncv")
    Path("a.ncv").write_text(format_rows(A) + "\n犬\tを\n")
    with pytest.raises(DistsimError, match=f"a.ncv, line {len(A) + 2}"):
        ingest("a.ncv")
    assert read_counts(db=DB) == sum_rows(A)


@pytest.mark.parametrize("edited", [A[1:] + ROWS, A + ROWS[1:] + B], ids=["first version", "added lines"])
def test_edited_file_is_refused_under_any_of_its_names(ingest, edited):
    ingest("a.ncv")
    ingest(write_ncv(Path("a.ncv"), A + ROWS))
    write_ncv(Path("a.ncv"), edited)
    Path("link.ncv").symlink_to("a.ncv")
    for name in ("a.ncv", "link.ncv"):
        with pytest.raises(DistsimError, match=f"{name} has changed since it was ingested.*--again"):
            ingest("b.ncv", name)
    assert read_counts(db=DB) == sum_rows(A + ROWS)


def test_file_that_grows_while_it_is_read_is_refused(ingest, monkeypatch):
    load_counts = ingest_module.load_counts

    def append_and_load(*arguments, **options):
        write_ncv(Path("a.ncv"), A + ROWS)
        return load_counts(*arguments, **options)

    monkeypatch.setattr(ingest_module, "load_counts", append_and_load)
    with pytest.raises(DistsimError, match=r"a\.ncv changed while it was read"):
        ingest("a.ncv")
    assert not DB.exists()


def test_again_adds_a_file_whole_and_replace_starts_again(ingest, sql):
    ingest("a.ncv")
    ingest(write_ncv(Path("a.ncv"), A + ROWS), again=True)
    assert read_counts(db=DB) == sum_rows(A + A + ROWS)
    ingest(write_ncv(Path("a.ncv"), B), replace=True)
    assert read_counts(db=DB) == sum_rows(B)
    assert sql("select place, rows from distsim_store.ingested") == [(1, len(B))]


def test_total_above_the_limit_is_refused(ingest):
    ingest(write_ncv(Path("a.ncv"), [("犬", "が", "走る", 10**12)] * 5000))
    with pytest.raises(DistsimError, match="more than the limit of 9,007,199,254,740,991"):
        ingest(write_ncv(Path("b.ncv"), [("猫", "が", "走る", 10**12)] * 5000))


@given(st.lists(st.text("ab", max_size=3), min_size=1, max_size=12), st.data())
def test_prefix_index_finds_every_known_proper_prefix(lines, data):
    lines = [f"{line}\n".encode() for line in lines]
    text, index, expected = b"".join(lines), PrefixIndex(), []
    index.add_text(hashlib.sha256(b"c\n").hexdigest(), 2)
    for line_count in range(1, len(lines)):
        prefix = b"".join(lines[:line_count])
        sha256, kind = (
            hashlib.sha256(prefix).hexdigest(),
            data.draw(st.sampled_from(["", "sized", "unsized"])),
        )
        if kind == "sized":
            index.add_text(sha256, len(prefix))
        elif kind == "unsized":
            index.add_unsized_text(sha256, data.draw(st.integers(0, line_count)))
        expected += [Prefix(len(prefix), line_count, sha256)] * bool(kind)
    chunk_size = data.draw(st.integers(1, len(text)))
    chunks = [text[start : start + chunk_size] for start in range(0, len(text), chunk_size)]
    assert index.find_prefixes(chunks, len(text)) == expected
