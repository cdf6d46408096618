"""The block join against the oracle, with limits that split small corpora into many waves and blocks."""

import random
from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import distsim
from distsim.analysis.block_join import (
    column_filter,
    column_plan,
    counting,
    counting_plan,
    index,
    lanes,
    search,
)
from support import oracle
from support.counts import to_tuples, write_ncv
from support.generators import MINIMAL_THRESHOLDS, corpora, option_sets

ORACLES = {"query": oracle.rank_pairs, "thesaurus": oracle.rank_neighbours}
SET_MEASURES = ["simpson-jaccard", "jaccard", "simpson"]
KEEP_ALL_CONTEXTS = {"beta": -20, "min_contexts": 1}

TUNED_MODULES = [column_filter, column_plan, counting, counting_plan, index, lanes]

COUNTING = {
    "MAX_TOP": 0,
    "PAIR_WAVES": (3, 3),
    "NEIGHBOUR_WAVES_PER_RANK": (1, 3),
    "MIN_SPLIT_ROWS": 0,
}
COUNTING_PLANS = {
    "narrow_tiles": {**COUNTING, "MAX_TILE_NOUNS": 14, "MIN_PARTITION_NOUNS": 4},
    "short_dense_blocks": {**COUNTING, "DENSE_CELL_BITS": 9, "MIN_DENSE_ROWS_PER_CELL": 0, "MAX_LANES": 3},
    "sparse_blocks": {**COUNTING, "MIN_DENSE_ROWS_PER_CELL": 1e9},
    "small_batches": {**COUNTING, "MAX_TILE_NOUNS": 20, "MAX_BATCH_CELLS": 0},
}
FILTER = {"UNFILTERED_ROWS": 30, "MIN_BUDGET": 1e15}
FILTER_PLANS = {
    "single_partners": {**FILTER, "HIT_RATE_WEIGHT": 1e9, "MAX_WORDS": 2, "MIN_PARTITION_NOUNS": 4},
    "shared_columns": {
        **FILTER,
        "INITIAL_LOAD_FACTOR": 20,
        "MIN_LOAD_FACTOR": 20,
        "MAX_WORDS": 2,
        "MAX_LANES": 2,
    },
    "colliding_slots": {**FILTER, "SLOT_COUNTS": (31,)},
    "exhausted_budget": {**FILTER, "MIN_BUDGET": 20_000_000, "MAX_WORDS": 1},
    "too_many_candidates": {**FILTER, "MAX_CANDIDATES": 0, "INITIAL_LOAD_FACTOR": 10},
}
PLANS = {"default": {}, **COUNTING_PLANS, **FILTER_PLANS}


@pytest.fixture
def assert_matches_oracle(tmp_path):
    """Assert that a query returns the oracle's rows under one of PLANS, and return those rows."""

    def compare_rows(query, rows, plan_name="default", threads=2, **options):
        with pytest.MonkeyPatch.context() as patch:
            for name, value in PLANS[plan_name].items():
                for module in TUNED_MODULES:
                    if hasattr(module, name):
                        patch.setattr(module, name, value)
            with distsim.open(write_ncv(tmp_path / "in.ncv", rows), threads=threads) as corpus:
                actual = to_tuples(getattr(corpus, query)(**options))
        assert actual == ORACLES[query](rows, **options)
        return actual

    return compare_rows


def generate_similar_sets(seed, noun_count=48):
    """Return rows in which most nouns copy a part of an earlier noun's contexts, so that scores are high."""
    rng = random.Random(seed)
    context_sets = []
    for _ in range(noun_count):
        source = rng.choice(context_sets) if context_sets else []
        copied = rng.sample(source, rng.randint(0, len(source)))
        added = (int(400 * rng.random() ** 2) for _ in range(rng.choice([4, 10, 25, 70])))
        context_sets.append(sorted({*copied, *added}))
    return [
        (f"名詞{index}", "を", f"動く{verb}", 1) for index, verbs in enumerate(context_sets) for verb in verbs
    ]


def test_every_plan_sets_existing_limits():
    names = {name for limits in PLANS.values() for name in limits}
    assert names <= {name for module in TUNED_MODULES for name in vars(module)}


@given(
    query=st.sampled_from(list(ORACLES)),
    rows=corpora,
    options=option_sets,
    measure=st.sampled_from(SET_MEASURES),
    plan_name=st.sampled_from(list(PLANS)),
    threads=st.integers(1, 3),
)
def test_any_corpus_and_options(assert_matches_oracle, query, rows, options, measure, plan_name, threads):
    assert_matches_oracle(query, rows, plan_name, threads, **options | {"measure": measure})


@pytest.mark.parametrize("plan_name", PLANS)
@settings(max_examples=max(settings.default.max_examples // 13, 3))
@given(
    seed=st.integers(0, 2**32),
    measure=st.sampled_from(SET_MEASURES),
    top=st.sampled_from([8, 2, 30]),
    min_shared=st.sampled_from([3, 1, 9]),
)
def test_threshold_loses_no_pair(assert_matches_oracle, plan_name, seed, measure, top, min_shared):
    options = {"measure": measure, "top": top, "min_shared": min_shared, **KEEP_ALL_CONTEXTS}
    assert assert_matches_oracle("query", generate_similar_sets(seed), plan_name, **options)


@pytest.mark.parametrize("measure", SET_MEASURES)
def test_thresholds_of_both_nouns_lose_no_neighbour(assert_matches_oracle, measure):
    options = {"measure": measure, "top": 2, **KEEP_ALL_CONTEXTS}
    assert assert_matches_oracle("thesaurus", generate_similar_sets(1), "narrow_tiles", **options)


@pytest.mark.parametrize(
    ("query", "plan_name"),
    [("query", "small_batches"), ("query", "single_partners"), ("thesaurus", "small_batches")],
)
@pytest.mark.parametrize(("top", "min_shared"), [(1, 1), (4, 3), (25, 2)])
def test_ties_at_the_threshold_are_ordered_by_word(assert_matches_oracle, query, plan_name, top, min_shared):
    """All pairs have the same score, and the first words have the largest sets, so they are joined last."""
    rows = [
        (f"{9 - size}{copy}", "を", f"{size}-{verb}" if verb < 2 * size else f"{size}{copy}{verb}", 1)
        for size in range(2, 8)
        for copy in "abc"
        for verb in range(3 * size)
    ]
    options = {"top": top, "min_shared": min_shared, **KEEP_ALL_CONTEXTS}
    actual = assert_matches_oracle(query, rows, plan_name, **options)
    assert len({row[3] for row in actual}) == 1


@pytest.mark.parametrize("measure", SET_MEASURES)
@pytest.mark.parametrize("plan_name", ["single_partners", "shared_columns", "colliding_slots"])
def test_upper_bound_equal_to_the_threshold_passes(assert_matches_oracle, plan_name, measure):
    """All pairs tie, and the first has the largest sets, so it is joined under the final threshold."""
    rows = [
        (f"{9 - pair}{copy}", "を", f"{pair}-{verb}" if verb < 3 * pair else f"{pair}{copy}{verb}", 1)
        for pair in range(1, 9)
        for copy in "ab"
        for verb in range(5 * pair)
    ]
    actual = assert_matches_oracle("query", rows, plan_name, top=1, measure=measure, **KEEP_ALL_CONTEXTS)
    assert [(word_a, word_b, shared) for _, word_a, word_b, _, shared in actual] == [("1a", "1b", 24)]


@pytest.mark.parametrize(
    ("query", "plan_name"),
    [("query", "single_partners"), ("query", "narrow_tiles"), ("thesaurus", "default")],
)
@pytest.mark.parametrize("size", [1, 7, 8, 63, 64])
def test_identical_sets_fill_their_lanes_without_overflow(assert_matches_oracle, query, plan_name, size):
    rows = [(f"名詞{noun}", "を", f"動く{verb}", 1) for noun in range(40) for verb in range(size)]
    actual = assert_matches_oracle(query, rows, plan_name, top=3, min_shared=1, **KEEP_ALL_CONTEXTS)
    assert {row[3:] for row in actual} == {(1.0, size)}


@pytest.mark.parametrize(
    ("plan_name", "expected"),
    [
        ("shared_columns", []),
        ("exhausted_budget", ["counted"]),
        ("too_many_candidates", ["counted"]),
        ("narrow_tiles", ["counted"]),
    ],
)
def test_query_counts_every_pair_only_if_the_filter_is_skipped_or_aborted(
    assert_matches_oracle, monkeypatch, plan_name, expected
):
    calls = []

    def record_call(*arguments):
        calls.append("counted")
        counting.rank_by_counting(*arguments)

    monkeypatch.setattr(search, "rank_by_counting", record_call)
    assert_matches_oracle("query", generate_similar_sets(1), plan_name, top=8, **KEEP_ALL_CONTEXTS)
    assert calls == expected


@pytest.mark.parametrize("plan_name", ["single_partners", "narrow_tiles"])
@pytest.mark.parametrize("lane_bits", range(9, 17))
def test_large_sets_do_not_overflow_a_parameter_type(assert_matches_oracle, plan_name, lane_bits):
    """DuckDB binds a packed constant as the smallest integer type that holds it."""
    sizes = [5, 6, 7, 8, 2 ** (lane_bits - 1)]
    rows = [(f"名詞{size}", "を", f"動く{verb}", 1) for size in sizes for verb in range(size)]
    assert assert_matches_oracle("query", rows, plan_name, top=6, **KEEP_ALL_CONTEXTS)


def test_pmi_equal_to_beta_is_kept(assert_matches_oracle):
    rows = [("犬", "が", "走る", 1), ("猫", "が", "走る", 1), ("雨", "が", "降る", 2)]
    assert assert_matches_oracle("query", rows, **MINIMAL_THRESHOLDS | {"beta": log(2)})
    assert not assert_matches_oracle("query", rows, **MINIMAL_THRESHOLDS | {"beta": log(2) + 1e-15})


def test_empty_signature_is_a_bucket(assert_matches_oracle):
    rows = [("東", "へ", "向く", 1), ("西", "へ", "向く", 1), ("雨", "が", "降る", 2)]
    assert assert_matches_oracle("query", rows, particles=4, **MINIMAL_THRESHOLDS)


def test_repeated_triples_are_summed_before_min_count(assert_matches_oracle):
    rows = [("犬", "が", "走る", 1)] * 2 + [("猫", "が", "走る", 2), ("雨", "が", "降る", 2)]
    assert assert_matches_oracle("query", rows, min_count=2, **MINIMAL_THRESHOLDS)
