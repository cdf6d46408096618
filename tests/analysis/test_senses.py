import math
import random
from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings

import distsim
from distsim.api import Queries
from support.counts import sum_rows, to_tuples, write_ncv
from support.generators import MINIMAL_THRESHOLDS, corpora, generate_rows

BIRDS = [f"鳥{index}" for index in range(12)]
MACHINES = [f"機{index}" for index in range(7)]
BIRD_CONTEXTS = [("が", "鳴く"), ("が", "飛ぶ"), ("を", "撃つ")]
MACHINE_CONTEXTS = [("を", "動かす"), ("で", "吊る")]
# 鶴 has the contexts of both groups. 石 makes every other PMI positive.
AMBIGUOUS_ROWS = [
    *((noun, *context, 5) for noun in ["鶴", *BIRDS] for context in BIRD_CONTEXTS),
    *((noun, *context, 5) for noun in ["鶴", *MACHINES] for context in MACHINE_CONTEXTS),
    ("鶴", "が", "鳴く", 3),
    ("石", "を", "投げる", 5000),
]


def find_word_senses(path, rows, word, **options):
    with Queries(write_ncv(path, rows)) as queries:
        return queries.senses(word, **MINIMAL_THRESHOLDS | options).word_senses


def list_members(word_senses):
    return [{neighbour.word for neighbour in sense.neighbours} for sense in word_senses.senses]


@pytest.mark.parametrize("measure", ["simpson-jaccard", "ppmi-cosine"])
def test_ambiguous_word_has_one_sense_per_group_largest_first(tmp_path, measure):
    word_senses = find_word_senses(tmp_path / "a.ncv", AMBIGUOUS_ROWS, "鶴", measure=measure)
    assert list_members(word_senses) == [set(BIRDS), set(MACHINES)]
    assert [[context.phrase for context in sense.contexts] for sense in word_senses.senses] == [
        ["鶴が鳴く", "鶴が飛ぶ", "鶴を撃つ"],
        ["鶴で吊る", "鶴を動かす"],
    ]


def test_unambiguous_word_has_one_sense(tmp_path):
    word_senses = find_word_senses(tmp_path / "a.ncv", AMBIGUOUS_ROWS, "鳥0")
    assert list_members(word_senses) == [{"鶴", *BIRDS[1:]}]


def test_verb_senses_have_nouns_as_contexts(tmp_path):
    groups = {("に", "壁"): {"吊る", "飾る", "貼る"}, ("を", "電話"): {"切る", "受ける"}}
    rows = [
        (noun, particle, verb, 5) for (particle, noun), verbs in groups.items() for verb in {*verbs, "掛ける"}
    ]
    word_senses = find_word_senses(tmp_path / "a.ncv", [*rows, ("石", "を", "投げる", 500)], "掛ける")
    assert list_members(word_senses) == list(groups.values())
    assert [sense.contexts[0].phrase for sense in word_senses.senses] == ["壁に掛ける", "電話を掛ける"]


def test_word_without_neighbours_has_no_senses_and_a_notice(tmp_path, caplog):
    with distsim.open(write_ncv(tmp_path / "a.ncv", AMBIGUOUS_ROWS)) as corpus:
        table = corpus.senses("石", **MINIMAL_THRESHOLDS)
    assert table.num_rows == 0
    assert table.column_names[:4] == ["sense", "rank", "neighbour", "score"]
    assert "石" in caplog.text


def test_minor_sense_is_found_behind_a_hundred_better_neighbours(tmp_path):
    birds = [f"鳥{index}" for index in range(150)]
    rows = [*AMBIGUOUS_ROWS, *((noun, *context, 5) for noun in birds[12:] for context in BIRD_CONTEXTS)]
    rows += [("石", "を", "投げる", 10**7)]
    assert list_members(find_word_senses(tmp_path / "a.ncv", rows, "鶴"))[1] == set(MACHINES)


def test_sense_count_is_limited(tmp_path):
    rows = [
        (noun, "を", f"動{group}", 5)
        for group in range(9)
        for noun in ["鶴", *(f"{group}{c}" for c in "abcdefg")]
    ]
    rows += [("石", "を", "投げる", 5000)]
    assert list(map(len, list_members(find_word_senses(tmp_path / "a.ncv", rows, "鶴")))) == [
        28,
        7,
        7,
        7,
        7,
        7,
    ]


def compute_unit_vectors(rows):
    noun_totals, context_totals = Counter(), Counter()
    for noun, particle, verb, count in rows:
        noun_totals[noun] += count
        context_totals[particle, verb] += count
    vectors = defaultdict(dict)
    for noun, particle, verb, count in sum_rows(rows):
        expected_count = noun_totals[noun] * context_totals[particle, verb] / noun_totals.total()
        if count > expected_count * (1 + 1e-8):
            vectors[noun][particle, verb] = math.ceil(1e4 * math.log((count + 0.2) / (expected_count + 0.2)))
    for vector in vectors.values():
        norm = math.hypot(*vector.values())
        vector.update({context: weight / norm for context, weight in vector.items()})
    return vectors


@settings(max_examples=12)
@given(rows=corpora)
def test_senses_partition_the_rows_of_similar_and_edges_match_the_oracle(tmp_path, rows):
    word, options = rows[0][0], MINIMAL_THRESHOLDS | {"top": 100}
    with Queries(write_ncv(tmp_path / "a.ncv", rows)) as queries:
        expected = [row[2:] for row in queries.similar(word, **options).fetch_rows()]
        min_score = 0.05 * min((score for _, score, _ in expected[:5]), default=0)
        expected[10:] = [row for row in expected[10:] if row[1] >= min_score]
        result = queries.senses(word, **options)
        actual = result.fetch_rows()
    assert sorted(row[2:5] for row in actual) == sorted(expected)
    assert actual == sorted(actual, key=lambda row: (row[0], -row[3], row[2]))
    sizes = [row[5] for row in actual if row[1] == 1]
    assert sizes == sorted(Counter(row[0] for row in actual).values(), reverse=True)

    vectors, graph = compute_unit_vectors(rows), result.word_senses.graph
    for a in graph:
        for b in graph.keys() - {a}:
            similarity = sum(vectors[a].get(c, 0) * vectors[b].get(c, 0) for c in vectors[word])
            assert graph[a].get(b, 0) == pytest.approx(similarity, abs=2e-3)


def test_rows_do_not_depend_on_the_row_order_or_the_thread_count(tmp_path):
    rows = generate_rows(0, noun_count=400, verb_count=15, max_contexts=30)
    tables = []
    for thread_count in (1, 4):
        random.Random(thread_count).shuffle(rows)
        with distsim.open(write_ncv(tmp_path / "a.ncv", rows), threads=thread_count) as corpus:
            tables.append(to_tuples(corpus.senses("犬", top=100, **MINIMAL_THRESHOLDS)))
    assert len(tables[0]) == 100
    assert tables[0] == tables[1]


def test_sample_separates_the_mouth_from_openings():
    with distsim.open(distsim.SAMPLE) as corpus:
        sense_of = {neighbour: sense for sense, _, neighbour, *_ in to_tuples(corpus.senses("口"))}
    assert sense_of["唇"] == sense_of["くちびる"] != sense_of["隙間"] == sense_of["すきま"]
