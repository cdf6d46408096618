"""`thesaurus --save` and `--words`."""

import json

import duckdb
import pytest

from support import oracle
from support.counts import write_ncv
from support.generators import MINIMAL_FLAGS, MINIMAL_THRESHOLDS, NOUNS, generate_rows

ROWS = generate_rows(5)


@pytest.fixture
def count_file(tmp_path):
    return write_ncv(tmp_path / "in.ncv", ROWS)


def read_table(table):
    with duckdb.connect("distsim.duckdb", read_only=True) as connection:
        return connection.sql(f"from {table}").fetchall()


def format_fields(rows):
    return [[str(field) for field in row] for row in rows]


def test_save_stores_the_rows_and_their_settings(cli, count_file):
    cli("ingest", count_file)
    save = ["thesaurus", "--db", "distsim.duckdb", "--save", *MINIMAL_FLAGS]
    result = cli(*save)
    assert read_table("neighbours") == (rows := oracle.rank_neighbours(ROWS, **MINIMAL_THRESHOLDS))
    assert (result.stdout, result.stderr) == ("", f"Saved {len(rows)} rows as the table neighbours.\n")

    result = cli(*save, "--top", 2, "--particles", "を", "--min-score", 0.4, "--format", "tsv")
    rows = [
        row
        for row in oracle.rank_neighbours(ROWS, top=2, particles=["を"], **MINIMAL_THRESHOLDS)
        if row[3] >= 0.4
    ]
    assert read_table("neighbours") == rows != []
    assert result.rows == format_fields(rows)
    [(settings,)] = read_table("neighbours_settings")
    assert (
        json.loads(settings).items()
        >= (MINIMAL_THRESHOLDS | {"top": 2, "particles": ["を"], "min_score": 0.4}).items()
    )


def test_save_requires_a_database(cli, count_file):
    result = cli("thesaurus", count_file, "--save")
    assert result.status == 1
    assert "--save requires a database" in result.stderr


def test_words_restrict_the_nouns_before_the_top_is_taken(cli, count_file, tmp_path):
    words = NOUNS[:8]
    (tmp_path / "words.txt").write_bytes("\r\n".join(["\ufeff象", "", *words, ""]).encode())
    result = cli("thesaurus", count_file, "--words", "words.txt", "--top", 2, *MINIMAL_FLAGS)
    rows = oracle.rank_neighbours(ROWS, top=2, words=words, **MINIMAL_THRESHOLDS)
    assert result.rows == format_fields(rows)
    assert not set(rows) <= set(oracle.rank_neighbours(ROWS, top=2, **MINIMAL_THRESHOLDS))
    assert result.stderr == "The corpus lacks 1 of the --words: 象\n"
