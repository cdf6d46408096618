"""The lookups and listings against the oracle."""

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import distsim
from support import oracle
from support.counts import to_tuples, write_ncv
from support.generators import MINIMAL_FLAGS, MINIMAL_THRESHOLDS, corpora, generate_rows, option_sets
from support.lookup_oracle import LookupOracle, transpose_rows

ROWS = generate_rows(3)


def check_comparison(rows, expected, a, b):
    def get_section(name):
        return [row[1:] for row in rows if row[0] == name]

    options, kept = expected.options, expected.kept
    measures = dict.fromkeys([options["measure"], "jaccard", "simpson"])
    assert [row[:2] for row in get_section("score")] == [
        (m, expected.compute_score(a, b, m)) for m in measures
    ]
    shared_count = len(kept[a].keys() & kept[b].keys())
    assert [row[2:4] for row in get_section("contexts")] == [
        (len(kept[a]), len(kept[b])),
        (shared_count,) * 2,
    ]
    assert [(row[0], row[-1]) for row in get_section("signature")] == [
        (noun, expected.get_signature(noun, options["particles"] or 9)) for noun in (a, b)
    ]
    assert [row[-1] == "parted" for row in get_section("buckets")] == [
        expected.get_signature(a, particles) != expected.get_signature(b, particles)
        for particles in ([options["particles"]] if options["particles"] else [4, 6, 9])
    ]
    for name, kept_by, top in [
        ("shared", [a, b], None),
        ("only_a", [a], options["top"]),
        ("only_b", [b], options["top"]),
    ]:
        actual = [(*row[0].split(" ", 1), *row[2:6]) for row in get_section(name)]
        assert actual == expected.list_contexts(a, b, kept_by)[:top]


@given(rows=corpora, options=option_sets, pos=st.sampled_from(["noun", "noun", "verb"]), data=st.data())
def test_lookups_match_the_oracle(tmp_path, caplog, rows, options, pos, data):
    expected = LookupOracle(rows if pos == "noun" else transpose_rows(rows), options)
    a, b = (data.draw(st.permutations(expected.nouns)) * 2)[:2]
    with distsim.open(write_ncv(tmp_path / "in.ncv", rows), threads=1) as corpus:
        assert to_tuples(corpus.similar(a, **options)) == expected.list_neighbours(a)
        assert to_tuples(corpus.profile(a, **options)) == expected.list_collocates(a)
        assert to_tuples(corpus.signatures(pos=pos, **options)) == expected.list_signatures()
        assert to_tuples(corpus.clusters(pos=pos, **options)) == expected.list_clusters()
        file_row, *statistics = to_tuples(corpus.stats(pos=pos, **options))
        assert file_row[:3] == ("file", str(tmp_path / "in.ncv"), len(rows))
        assert statistics == expected.list_statistics()
        if a != b:
            caplog.clear()
            check_comparison(to_tuples(corpus.compare(a, b, **options)), expected, a, b)
            assert ("in no ranking" in caplog.text) == ((a, b) not in expected.join_nouns())


@pytest.mark.parametrize("measure", ["simpson-jaccard", "jaccard", "simpson"])
def test_score_formula_evaluates_to_score(tmp_path, measure):
    with distsim.open(write_ncv(tmp_path / "in.ncv", ROWS)) as corpus:
        a, b = oracle.rank_pairs(ROWS, **MINIMAL_THRESHOLDS)[20][1:3]
        rows = to_tuples(corpus.compare(a, b, measure=measure, **MINIMAL_THRESHOLDS))
    scores = [row for row in rows if row[0] == "score"]
    assert scores[0][2] > 0
    assert [eval(row[-1]) for row in scores] == pytest.approx([row[2] for row in scores])


@pytest.mark.parametrize("measure", ["simpson-jaccard", "jaccard", "simpson", "ppmi-cosine", "refined"])
def test_pair_has_the_same_score_in_every_command(cli, tmp_path, measure):
    file = write_ncv(tmp_path / "in.ncv", ROWS)
    cli("ingest", file)
    flags = ["--measure", measure, *MINIMAL_FLAGS]
    _, a, b, score, _ = cli("query", file, "--top", 9, *flags).rows[-1]
    cli("export", "pairs", "--db", "distsim.duckdb", "-o", "pairs.parquet", *flags)
    flags += ["--db", "distsim.duckdb", "--top", 50]
    cli("export", "thesaurus", "-o", "all.parquet", *flags)
    scores = [row[3] for row in to_tuples(pq.read_table("pairs.parquet")) if row[1:3] == (a, b)]
    for rows in [to_tuples(pq.read_table("all.parquet")), cli("similar", b, *flags).rows]:
        scores += [row[3] for row in rows if {row[0], row[2]} == {a, b}]
    scores.append(cli("compare", b, a, *flags).rows[0][2])
    assert [float(value) for value in scores] == [float(score)] * 5


def test_word_is_found_as_soon_as_it_is_ingested(cli, tmp_path):
    cli("ingest", write_ncv(tmp_path / "old.ncv", ROWS))
    cli("ingest", write_ncv(tmp_path / "new.ncv", [("ポチ", *row[1:]) for row in ROWS if row[0] == "犬"]))
    # Padded and decomposed, as a word is when it is pasted from a file name.
    rows = cli("similar", "　ホ\u309aチ ", "--db", "distsim.duckdb", *MINIMAL_FLAGS).rows
    assert rows[0][:4] == ["ポチ", "1", "犬", "1.0"]


def test_profile_lists_a_frequent_collocate_below_beta(tmp_path):
    rows = [("手", "を", "出す", 60), ("声", "を", "出す", 40), ("手", "を", "こまねく", 1)]
    with distsim.open(write_ncv(tmp_path / "in.ncv", rows)) as corpus:
        [strongest] = corpus.profile("手", top=1).to_pylist()
    assert strongest == pytest.approx(
        {"particle": "を", "verb": "出す", "count": 60, "pmi": -0.006579, "log_dice": 13.575974}, abs=1e-6
    )


def test_similar_has_the_schema_of_thesaurus(tmp_path):
    with distsim.open(write_ncv(tmp_path / "in.ncv", ROWS)) as corpus:
        assert (
            corpus.similar("犬", **MINIMAL_THRESHOLDS).schema == corpus.thesaurus(**MINIMAL_THRESHOLDS).schema
        )
