"""The messages for a word that a threshold removed, and for an empty result."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import distsim
from support.counts import write_ncv
from support.generators import MINIMAL_FLAGS, MINIMAL_THRESHOLDS, corpora

ROWS = [
    *[(noun, "が", verb, 2) for noun in ("犬", "猫") for verb in ("走る", "鳴く")],
    ("犬", "を", "飼う", 2),
    ("雨", "が", "降る", 10),
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    with distsim.open(write_ncv(tmp_path_factory.mktemp("diagnostics") / "in.ncv", ROWS)) as opened:
        yield opened


@pytest.mark.parametrize("lookup", [["similar", "犬"], ["profile", "犬"], ["compare", "犬", "猫"]], ids=str)
def test_particles_without_commas_are_rejected(corpus, lookup):
    with pytest.raises(distsim.DistsimError, match="lacks 1 of the --particles: をに"):
        getattr(corpus, lookup[0])(*lookup[1:], particles="をに")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            {"beta": 9},
            "犬 keeps none of its 3 contexts: its highest PMI is 1.20, below --beta 9. Pass --beta 0.",
        ),
        (
            {"min_count": 3},
            "犬 keeps no context: its highest count is 2, below --min-count 3. Pass --min-count 1.",
        ),
        (
            {"min_contexts": 4},
            "犬 keeps 3 of its 3 contexts, fewer than --min-contexts 4. Pass --min-contexts 1.",
        ),
        ({"words": ["猫"]}, "犬 is in the corpus, but not in the --words list. Leave out --words."),
        (
            {"words": ["犬", "雨"]},
            "No noun among the --words shares --min-shared 1 contexts with 犬. Leave out --words.",
        ),
        ({"min_shared": 3}, "No noun shares --min-shared 3 contexts with 犬. Pass --min-shared 1."),
        (
            {"particles": 4},
            "No noun in the same bucket shares --min-shared 1 contexts with 犬. Pass --particles 0.",
        ),
    ],
)
def test_missing_neighbours_are_explained(corpus, caplog, options, expected):
    assert not corpus.similar("犬", **MINIMAL_THRESHOLDS | options)
    assert caplog.messages == [expected]


@settings(max_examples=settings().max_examples // 3)
@given(
    rows=corpora,
    particles=st.sampled_from([0, 9]),
    measure=st.sampled_from(["jaccard", "ppmi-cosine", "refined"]),
)
def test_advised_options_give_neighbours(cli, tmp_path, rows, particles, measure):
    command = [
        "similar",
        "犬",
        write_ncv(tmp_path / "in.ncv", rows),
        "--particles",
        particles,
        "--measure",
        measure,
    ]
    result = cli(*command)
    if advice := re.search(r"Pass (.*)\.$", result.stderr):
        assert cli(*command, *advice[1].split()).rows
    else:
        assert result.rows or result.stderr.endswith("so add more text.\n")


def test_word_that_shares_no_context_needs_more_text(corpus, caplog):
    assert not corpus.similar("雨")
    assert caplog.messages[0].endswith("It has no neighbour under lower thresholds either, so add more text.")


def test_corpus_of_one_triple(tmp_path, caplog):
    with distsim.open(write_ncv(tmp_path / "in.ncv", [("犬", "が", "走る", 1)])) as corpus:
        assert not corpus.similar("犬", measure="ppmi-cosine")
        assert not corpus.query()
        assert not corpus.query(pos="adjective")
    assert "none has a positive weight under --measure ppmi-cosine" in caplog.messages[0]
    assert caplog.messages[1:] == [
        "Nothing found. The corpus has 1 noun; a pair needs two. Add more counts.",
        "Nothing found. The corpus has 0 adjectives; a pair needs two. Run distsim build on text.",
    ]


@pytest.mark.parametrize(
    ("other", "options", "reason"),
    [
        ("犬", {}, "A word is not its own neighbour."),
        ("雨", {}, "The two share 0 contexts, fewer than --min-shared 1."),
        ("猫", {"particles": 4}, "The two are in different buckets. Use fewer --particles."),
        ("猫", {"min_contexts": 3}, "猫 keeps 2 of its 2 contexts, fewer than --min-contexts 3."),
    ],
)
def test_unranked_pair_is_still_compared(corpus, caplog, other, options, reason):
    assert corpus.compare("犬", other, **MINIMAL_THRESHOLDS | options)
    assert caplog.messages == [f"This pair is in no ranking. {reason}"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"beta": 9}, "Of 3 nouns, 0 keep a context under --beta 9. Lower --beta."),
        ({"min_count": 11}, "0 keep one under --min-count 11. Lower --min-count."),
        ({"min_contexts": 4}, "0 keep --min-contexts 4. The maximum is 3; lower --min-contexts or --beta."),
        ({"words": ["象"]}, "0 are in --words. Check the list and its --encoding."),
        (
            {"headwords": ["雨"]},
            "None of the --headwords has a neighbour. distsim similar names the cause.",
        ),
        (
            {"particles": 4, "min_contexts": 2},
            "Each of the 2 nouns is alone in its bucket. Use fewer --particles.",
        ),
        ({"min_shared": 3}, "no two share --min-shared 3 contexts. Lower --min-shared or --beta."),
        ({"min_score": 0.9}, "The best score is 0.833333, below --min-score 0.9."),
    ],
)
def test_empty_thesaurus_names_the_threshold(corpus, caplog, options, expected):
    assert not corpus.thesaurus(**MINIMAL_THRESHOLDS | options)
    assert caplog.messages[-1].endswith(expected)


@pytest.mark.parametrize("command", [["similar", "犬"], ["thesaurus"], ["clusters"]], ids=str)
def test_empty_result_has_exit_status_0(cli, tmp_path, command):
    result = cli(*command, write_ncv(tmp_path / "in.ncv", ROWS), *MINIMAL_FLAGS, "--beta", 9)
    assert (result.status, result.rows) == (0, [])
    assert "--beta 9" in result.stderr
