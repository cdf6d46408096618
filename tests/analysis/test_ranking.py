"""`--pos`, `--headwords` and the scores of given pairs, against the oracle."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import distsim
from distsim.analysis import ranking
from distsim.api import Queries
from support import oracle
from support.counts import to_tuples, write_ncv
from support.generators import MINIMAL_THRESHOLDS, NOUNS, corpora, option_sets
from support.lookup_oracle import LookupOracle, transpose_rows

fewer_examples = settings(max_examples=settings().max_examples // 3)
RELATION_ROWS = [
    ("犬", "adjective_modifier", "白い", 3),
    ("猫", "adjective_modifier", "白い", 2),
    ("犬", "adjective_modifier", "黒い", 3),
    ("頭", "adjective_predicate", "痛い", 4),
    ("犬", "no_head", "散歩", 2),
    ("犬", "が", "走る", 2),
    ("犬", "が", "歩く", 2),
    ("映画", "topic", "見る", 5),
    ("元気", "を", "出す", 2),
    ("犬", "adjective_modifier", "元気", 1),
    ("黒い", "が", "ある", 1),
    ("猫", "adjective_predicate", "黒い", 30),
]


@fewer_examples
@given(rows=corpora, options=option_sets, max_scoped=st.sampled_from([0, 500]))
def test_headwords_restrict_only_the_headwords(tmp_path, monkeypatch, rows, options, max_scoped):
    monkeypatch.setattr(ranking, "_MAX_SCOPED_HEADWORDS", max_scoped)
    options = options | {"headwords": NOUNS[1:6]}
    with distsim.open(write_ncv(tmp_path / "in.ncv", rows), threads=1) as corpus:
        assert to_tuples(corpus.thesaurus(**options)) == oracle.rank_neighbours(rows, **options)
        assert to_tuples(corpus.query(**options)) == oracle.rank_pairs(rows, **options)


@fewer_examples
@given(rows=corpora, options=option_sets)
def test_verbs_have_particle_and_noun_as_context(tmp_path, rows, options):
    options = options | {"words": None}
    with distsim.open(write_ncv(tmp_path / "in.ncv", rows), threads=1) as corpus:
        assert to_tuples(corpus.query(pos="verb", **options)) == oracle.rank_pairs(
            transpose_rows(rows), **options
        )
        assert to_tuples(corpus.thesaurus(**options)) == oracle.rank_neighbours(rows, **options)


@fewer_examples
@given(rows=corpora, options=option_sets)
def test_given_pairs_are_scored_whatever_their_buckets(tmp_path, monkeypatch, rows, options):
    monkeypatch.setattr(ranking, "_PAIR_BATCH_SIZE", 12)
    expected, pairs = LookupOracle(rows, options), list(permutations(NOUNS[:5], 2))
    with Queries(write_ncv(tmp_path / "in.ncv", rows), threads=1) as queries:
        parameters = dict(zip("ab", map(list, zip(*pairs, strict=True)), strict=True))
        queries.engine.create_table("given", "select unnest($a) as word, unnest($b) as neighbour", parameters)
        ranking.score_pairs(*queries.prepare_query(options), "given", "scores")
        actual = queries.engine.fetch_rows("select word, neighbour, score from scores order by all")
    assert actual == [
        (a, b, expected.compute_score(a, b)) for a, b in sorted(pairs) if {a, b} <= set(expected.eligible)
    ]


@pytest.fixture
def corpus(tmp_path):
    with distsim.open(write_ncv(tmp_path / "in.ncv", RELATION_ROWS)) as opened:
        yield opened


@pytest.mark.parametrize(
    ("pos", "expected"),
    [("verb", ["ある", "出す", "歩く", "見る", "走る"]), ("adjective", ["元気", "痛い", "白い", "黒い"])],
)
def test_relation_decides_the_part_of_speech_of_its_collocate(corpus, pos, expected):
    assert corpus.signatures(pos=pos, beta=-9, min_contexts=1)["noun"].to_pylist() == expected


@pytest.mark.parametrize(
    ("word", "options", "expected"),
    [
        ("走る", {}, ["犬"]),
        ("元気", {}, ["出す"]),
        ("元気", {"pos": "adjective"}, ["犬"]),
        ("黒い", {}, ["犬", "猫"]),  # A single noun occurrence is a parsing error.
    ],
)
def test_lookup_finds_the_part_of_speech(corpus, word, options, expected):
    assert corpus.profile(word, **options)["verb"].to_pylist() == expected


def test_mismatched_parts_of_speech_are_named(corpus):
    with pytest.raises(
        distsim.DistsimError, match="犬 is in this corpus as noun and 走る is in this corpus as verb"
    ):
        corpus.compare("犬", "走る")
    with pytest.raises(
        distsim.DistsimError, match=r"走る is in this corpus as verb\. Leave out --pos noun\."
    ):
        corpus.similar("走る", pos="noun", **MINIMAL_THRESHOLDS)
