"""The `refined` measure against its oracle, and the agreement of all its queries."""

import itertools
import random

import duckdb
import pytest
from hypothesis import given, settings

import distsim
from support import weighted_oracle
from support.counts import to_tuples, write_ncv
from support.generators import NOUNS, corpora, generate_rows, option_sets

REFINED = {"measure": "refined", "min_contexts": 2}
# More words share a context than either posting limit admits, and some words are coordinated.
ROWS = [
    *generate_rows(1, noun_count=330, verb_count=9, max_contexts=30, max_count=20),
    *((a, "coordinate", b, 2) for a, b in itertools.pairwise(NOUNS)),
    ("犬", "coordinate", "犬", 1),
]
ROWS += [(noun, "を", "見る", 40) for noun in sorted({row[0] for row in ROWS})] + [
    ("他", "が", "ある", 90_000)
]


@pytest.fixture(scope="module")
def counts_path(tmp_path_factory):
    return write_ncv(tmp_path_factory.mktemp("refined") / "in.ncv", ROWS)


@pytest.fixture(scope="module")
def corpus(counts_path):
    with distsim.open(counts_path) as corpus:
        yield corpus


@pytest.fixture(scope="module")
def expected_pairs():
    return weighted_oracle.score_words(ROWS, min_contexts=2)


@settings(max_examples=settings().max_examples // 3)
@given(rows=corpora, options=option_sets)
def test_small_corpora_equal_oracle(tmp_path, rows, options):
    options = options | {"measure": "refined"}
    pairs = weighted_oracle.score_words(
        rows, **{k: v for k, v in options.items() if k not in ("measure", "top")}
    )
    with distsim.open(write_ncv(tmp_path / "in.ncv", rows)) as corpus:
        assert to_tuples(corpus.thesaurus(**options)) == weighted_oracle.rank_neighbours(
            pairs, options["top"]
        )
        assert to_tuples(corpus.query(**options)) == weighted_oracle.rank_pairs(pairs, options["top"])


@pytest.mark.parametrize("top", [10, 300])
def test_corpus_beyond_the_posting_limits_equals_oracle(corpus, expected_pairs, top):
    actual = to_tuples(corpus.thesaurus(**REFINED, top=top))
    assert actual == weighted_oracle.rank_neighbours(expected_pairs, top)
    assert max(row[1] for row in actual) == top
    assert to_tuples(corpus.query(**REFINED, top=top)) == weighted_oracle.rank_pairs(expected_pairs, top)


def test_word_list_selects_pairs_without_changing_their_scores(corpus, expected_pairs):
    words = NOUNS[:4]
    listed_pairs = {pair: value for pair, value in expected_pairs.items() if set(pair) <= set(words)}
    assert len(listed_pairs) == 12
    assert to_tuples(corpus.thesaurus(**REFINED, words=words)) == weighted_oracle.rank_neighbours(
        listed_pairs
    )


def test_lookups_give_the_scores_of_the_thesaurus(corpus, expected_pairs):
    expected = [row for row in weighted_oracle.rank_neighbours(expected_pairs, 300) if row[0] == "子犬"]
    assert to_tuples(corpus.similar("子犬", **REFINED, top=300)) == expected
    for _, _, neighbour, score, _ in (expected[0], expected[-1]):
        assert corpus.compare(neighbour, "子犬", **REFINED)["value"][0].as_py() == score


def test_row_order_and_threads_do_not_change_rows(tmp_path, corpus):
    path = write_ncv(tmp_path / "shuffled.ncv", random.Random(0).sample(ROWS, len(ROWS)))
    with distsim.open(path, threads=1) as shuffled:
        assert shuffled.thesaurus(**REFINED) == corpus.thesaurus(**REFINED)


def test_printed_sql_gives_the_rows_of_the_command(cli, corpus, counts_path):
    script = cli("sql", "thesaurus", "--measure", "refined", "--min-contexts", 2).stdout
    with duckdb.connect() as connection:
        counts = corpus.counts()
        connection.register("counts", counts)
        assert connection.execute(script).fetchall() == to_tuples(corpus.thesaurus(**REFINED))


def test_changed_thresholds_do_not_reuse_earlier_vectors(tmp_path):
    rows = generate_rows(4, max_contexts=20)
    with distsim.open(write_ncv(tmp_path / "in.ncv", rows)) as corpus:
        for thresholds in ({}, {"beta": 0.5}, {"min_count": 2}, {"min_contexts": 3}):
            expected = weighted_oracle.rank_pairs(weighted_oracle.score_words(rows, **thresholds))
            assert to_tuples(corpus.query(measure="refined", **thresholds)) == expected
