"""The search with the sparse product gives exactly the rows of ppmi-cosine's definition."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import distsim
from distsim.analysis.weighted import product, search
from support import oracle
from support.counts import to_tuples, write_ncv
from support.generators import MINIMAL_THRESHOLDS, NOUNS, corpora, generate_rows, option_sets

COSINE = MINIMAL_THRESHOLDS | {"measure": "ppmi-cosine"}


def assert_rankings_equal_oracle(path, rows, threads=None, **options):
    with distsim.open(write_ncv(path / "in.ncv", rows), threads=threads) as corpus:
        assert to_tuples(corpus.thesaurus(**options)) == oracle.rank_neighbours(rows, **options)
        assert to_tuples(corpus.query(**options)) == oracle.rank_pairs(rows, **options)


@settings(max_examples=settings().max_examples // 2)
@given(rows=corpora, options=option_sets, threads=st.sampled_from([1, 3]))
def test_rankings_equal_oracle(tmp_path, rows, options, threads):
    assert_rankings_equal_oracle(tmp_path, rows, threads, **options | {"measure": "ppmi-cosine"})


def test_batch_sizes_do_not_change_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "_MAX_BATCH_PRODUCTS", 150)
    monkeypatch.setattr(product, "_ROWS_PER_CALL", 7)
    monkeypatch.setattr(product, "_CELLS_PER_CALL", 300)
    assert_rankings_equal_oracle(tmp_path, generate_rows(1, 45), **COSINE | {"top": 3, "min_shared": 2})


def test_ties_beyond_the_first_candidates_are_ordered_by_word(tmp_path):
    rows = [(f"名{index * 37 % 70}", "を", verb, 2) for index in range(70) for verb in ("見る", "買う")]
    assert_rankings_equal_oracle(tmp_path, [*rows, ("他", "が", "ある", 500)], **COSINE, top=2)


def test_scores_that_float32_cannot_distinguish_are_ordered_exactly(tmp_path):
    rows = [(f"名{index}", "を", "見る", 10**7 + 1500 * (index * 7 % 40)) for index in range(40)]
    rows += [(f"名{index}", "を", "買う", 10**7) for index in range(40)]
    rows += [("他", "が", "ある", 10**11)]
    scores = {row[3] for row in oracle.rank_neighbours(rows, **COSINE, top=5)}
    assert len(scores) > 1 and max(scores) - min(scores) < 2**-24
    assert_rankings_equal_oracle(tmp_path, rows, **COSINE, top=5)


def test_min_shared_finds_a_neighbour_behind_many_better_scores(tmp_path):
    rows = [(f"名{index}", "を", "見る", 9) for index in range(60)]
    rows += [("犬", "を", "見る", 90), ("犬", "を", "飼う", 1), ("犬", "が", "走る", 1)]
    rows += [
        ("猫", "が", "鳴く", 90),
        ("猫", "を", "飼う", 1),
        ("猫", "が", "走る", 1),
        ("他", "が", "ある", 5000),
    ]
    with distsim.open(write_ncv(tmp_path / "in.ncv", rows)) as corpus:
        actual = to_tuples(corpus.thesaurus(**COSINE | {"min_shared": 2, "top": 1}))
    assert [(word, neighbour, shared) for word, _, neighbour, _, shared in actual] == [
        ("犬", "猫", 2),
        ("猫", "犬", 2),
    ]


def test_many_headwords_get_neighbours_from_all_words(tmp_path):
    headwords = [*NOUNS[:4], *(f"不在{index}" for index in range(600))]
    assert_rankings_equal_oracle(tmp_path, generate_rows(2), **COSINE, top=4, headwords=headwords)


@pytest.mark.parametrize("measure", ["ppmi-cosine", "refined"])
def test_corpus_without_eligible_words_gives_no_rows(tmp_path, measure):
    with distsim.open(write_ncv(tmp_path / "in.ncv", generate_rows(3))) as corpus:
        assert to_tuples(corpus.thesaurus(measure=measure, min_contexts=1000)) == []
        assert to_tuples(corpus.query(measure=measure, pos="adjective")) == []
