"""The scripts that `distsim sql` prints, on plain DuckDB connections."""

import sys
import unicodedata

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import distsim
from distsim.analysis.scripts import SCRIPTS, render_sql_script
from distsim.core.settings import Settings
from support import oracle
from support.counts import to_tuples, write_ncv
from support.generators import MINIMAL_FLAGS, MINIMAL_THRESHOLDS, NOUNS, corpora, generate_rows, option_sets
from support.lookup_oracle import LookupOracle, transpose_rows
from support.plain_duckdb import run_queries, run_queries_in_old_duckdb

ROWS = generate_rows(7, particle_count=10, max_contexts=40)


def run_script(rows, script):
    """Run a script on a table of the user's own."""
    with duckdb.connect(config={"threads": 1}) as connection:
        columns = "unnest($1) as noun, unnest($2) as particle, unnest($3) as verb, unnest($4) as count"
        connection.execute(
            f"create table counts as select {columns}", list(map(list, zip(*rows, strict=True)))
        )
        return connection.execute(script).fetchall()


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    directory = tmp_path_factory.mktemp("scripts")
    distsim.ingest(write_ncv(directory / "in.ncv", ROWS), db=directory / "counts.duckdb")
    return directory / "counts.duckdb"


@settings(max_examples=settings().max_examples // 4)
@given(rows=corpora, options=option_sets, pos=st.sampled_from(["noun", "noun", "verb"]), data=st.data())
def test_scripts_match_the_oracle(rows, options, pos, data):
    expected = LookupOracle(rows if pos == "noun" else transpose_rows(rows), options)
    word = data.draw(st.sampled_from(expected.nouns))
    triples = [
        (*t, *expected.get_association(t[0], t[1:]))
        for t in sorted(expected.triples)
        if t[0] in expected.listed
    ]
    expected_rows = {
        "load": [triple[:4] for triple in triples],
        "pmi": triples,
        "beta-filter": [triple for triple in triples if triple[1:3] in expected.kept[triple[0]]],
        "signatures": expected.list_signatures(),
        "join": sorted((*pair, *figures) for pair, figures in expected.join_nouns().items()),
        "ranking": oracle.rank_pairs(expected.rows, **options),
        "query": oracle.rank_pairs(expected.rows, **options),
        "thesaurus": oracle.rank_neighbours(expected.rows, **options),
        "similar": expected.list_neighbours(word),
        "profile": expected.list_collocates(word),
        "clusters": expected.list_clusters(),
    }
    for name in SCRIPTS:
        actual = run_script(rows, render_sql_script(name, Settings.from_options(pos=pos, **options), word))
        assert (sorted(actual) if name == "join" else actual) == expected_rows[name], name


def test_decomposed_and_padded_words_are_one_word(cli):
    rows = [
        ("ガス", "が", "出る", 2),
        (*(unicodedata.normalize("NFD", w) for w in ("ガス　", "が", " 出る")), 3),
    ]
    assert run_script(rows, cli("sql", "load").stdout) == [("ガス", "が", "出る", 5)]


@pytest.mark.parametrize("measure", ["simpson-jaccard", "ppmi-cosine", "refined"])
@pytest.mark.parametrize("name", ["query", "thesaurus", "similar"])
def test_script_gives_the_rows_of_the_command(cli, database, tmp_path, name, measure):
    (tmp_path / "words").write_text("\n".join([*NOUNS, "'; --", "$top"]), "utf-8")
    flags = ["--measure", measure, "--words", "words", "--particles", "を", *MINIMAL_FLAGS]
    script = cli("sql", name, "--word", "it's", *flags).stdout
    with distsim.open(db=database) as corpus:
        word = ["it's"] * (name == "similar")
        expected = getattr(corpus, name)(
            *word, measure=measure, words=NOUNS, particles="を", **MINIMAL_THRESHOLDS
        )
    with duckdb.connect(database, read_only=True) as connection:
        assert connection.execute(script).fetchall() == to_tuples(expected) != []


def test_scripts_run_in_old_duckdb(database):
    scripts = [
        render_sql_script(name, Settings.from_options(particles="を", **MINIMAL_THRESHOLDS), "犬")
        for name in SCRIPTS
    ]
    scripts += [
        render_sql_script("query", Settings.from_options(measure=measure, **MINIMAL_THRESHOLDS), "")
        for measure in ("ppmi-cosine", "refined")
    ]
    old, new = run_queries_in_old_duckdb(database, scripts), run_queries(sys.executable, database, scripts)
    assert all(len(result) > 1 for result in old)
    assert [sorted(result[1:]) for result in old] == [sorted(result[1:]) for result in new]


def test_unknown_step_lists_the_steps(cli):
    result = cli("sql", "select")
    assert result.status == 1
    assert "Choose one of: load, pmi," in result.stderr
