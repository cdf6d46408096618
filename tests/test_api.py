"""The Python API accepts what callers really pass, and raises DistsimError for the rest."""

import numpy as np
import pyarrow as pa
import pytest

import distsim
from support import oracle
from support.counts import to_tuples, write_ncv
from support.generators import MINIMAL_THRESHOLDS, generate_rows

ROWS = generate_rows(1)


@pytest.fixture
def count_file(tmp_path):
    return write_ncv(tmp_path / "in.ncv", ROWS)


@pytest.fixture
def corpus(count_file):
    with distsim.open(count_file, threads=np.int64(1)) as opened:
        yield opened


def test_numpy_and_arrow_values_are_options(corpus):
    options = {
        "beta": np.float32(0),
        "min_contexts": np.int64(1),
        "min_shared": np.uint8(1),
        "top": np.int32(2),
    }
    words = ["犬", "猫", "a", "B"]
    expected = oracle.rank_neighbours(ROWS, top=2, words=words, **MINIMAL_THRESHOLDS)
    for column in (np.array(words), pa.array(words), iter(words)):
        actual = corpus.thesaurus(words=column, particles=np.int64(0), min_score=np.float32(0), **options)
        assert to_tuples(actual) == expected != []
    assert to_tuples(corpus.similar(np.str_("犬"), words=iter(words), **options)) == [
        r for r in expected if r[0] == "犬"
    ]


@pytest.mark.parametrize(
    ("word", "options", "message"),
    [
        (["犬"], {}, "word must be a string, not list."),
        (None, {}, "word must be a string, not NoneType."),
        ("犬".encode("cp932").decode(errors="surrogateescape"), {}, "word is not valid Unicode."),
        ("犬", {"words": "犬"}, "words must be a collection of strings, not str."),
        ("犬", {"words": [1]}, "Each of words must be a string, not int."),
        ("犬", {"beta": "high"}, "--beta must be a finite number"),
        ("犬", {"top": 1.5}, "--top must be an integer"),
        ("犬", {"measure": ["jaccard"]}, "--measure must be one of"),
        ("犬", {"particles": 1.5}, "--particles must be"),
        ("犬", {"tpo": 3}, "Unknown option tpo."),
    ],
    ids=range(10),
)
def test_invalid_argument_is_named(corpus, word, options, message):
    with pytest.raises(distsim.DistsimError) as error:
        corpus.similar(word, **options)
    assert str(error.value).startswith(message)


@pytest.mark.parametrize("arguments", [{"files": [3]}, {"files": [None]}, {"db": 3}], ids=str)
def test_invalid_source_is_named(arguments):
    with pytest.raises(distsim.DistsimError, match="must be a path"):
        distsim.open(*arguments.get("files", ()), db=arguments.get("db"))


def test_closed_corpus_is_rejected(corpus):
    corpus.close()
    with pytest.raises(distsim.DistsimError, match="This corpus is closed"):
        corpus.similar("犬")


def test_out_of_memory_is_a_distsim_error():
    with pytest.raises(distsim.DistsimError, match=r"Out of memory\. Raise --memory-limit"):
        distsim.open(distsim.SAMPLE, memory_limit="1MB")


def test_database_path_opens_the_database(count_file, tmp_path):
    distsim.ingest(count_file, db=tmp_path / "x.duckdb")
    with distsim.open(str(tmp_path / "x.duckdb")) as corpus:
        assert to_tuples(corpus.query(**MINIMAL_THRESHOLDS)) == oracle.rank_pairs(ROWS, **MINIMAL_THRESHOLDS)


def test_signatures_default_to_all_nine_particles(corpus):
    kept = oracle.filter_contexts(ROWS, beta=0)
    expected = [(noun, oracle.compute_signature(kept[noun], 9), len(kept[noun])) for noun in sorted(kept)]
    assert to_tuples(corpus.signatures(beta=0, min_contexts=1)) == expected
