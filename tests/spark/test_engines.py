"""The same tests on DuckDB and on Spark, against the oracle."""

import gzip
from contextlib import contextmanager
from math import inf, log, nextafter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import distsim
import distsim.spark
from support import oracle
from support.counts import to_tuples, write_ncv
from support.generators import MINIMAL_THRESHOLDS, NOUNS, generate_rows
from support.lookup_oracle import transpose_rows

# Words that Spark's parser, or its substitution of variables, could misinterpret.
SPECIAL_WORDS = ["a\\tb", "${spark.app.name}", "''", ":top", "--", "$beta;"]
ROWS = generate_rows(1, noun_count=45, particle_count=10, verb_count=3, max_contexts=25) + [
    (noun, "を", f"動く{verb}", 1 + verb) for noun in SPECIAL_WORDS for verb in range(3)
]
pytestmark = pytest.mark.xdist_group("spark")
JOBS = {"query": oracle.rank_pairs, "thesaurus": oracle.rank_neighbours}


@pytest.fixture
def open_corpus(engine, monkeypatch):
    """Open files, and yield a function that runs a query and returns its rows."""

    @contextmanager
    def open_files(*files):
        if engine == "duckdb":
            with distsim.open(*files) as corpus:
                yield lambda name, **options: to_tuples(getattr(corpus, name)(**options))
            return
        monkeypatch.setattr("distsim.spark.search.TILE_NOUNS", 20)
        with distsim.spark.open(*files) as corpus:
            yield lambda name, **options: list(map(tuple, getattr(corpus, name)(**options).collect()))

    return open_files


def test_measures_and_options(open_corpus, tmp_path):
    with open_corpus(write_ncv(tmp_path / "in.ncv", ROWS)) as run_query:
        for job, options in [
            ("query", MINIMAL_THRESHOLDS | {"top": 2**31 - 1}),
            ("thesaurus", MINIMAL_THRESHOLDS | {"particles": 4, "top": 3}),
            (
                "query",
                {"measure": "jaccard", "beta": 0.3, "min_count": 2, "min_contexts": 4, "min_shared": 2},
            ),
            ("thesaurus", MINIMAL_THRESHOLDS | {"measure": "simpson", "words": NOUNS + SPECIAL_WORDS}),
            ("thesaurus", {"measure": "ppmi-cosine", "min_contexts": 2, "particles": ["まで", "に"]}),
            ("query", MINIMAL_THRESHOLDS | {"headwords": NOUNS[:3]}),
        ]:
            assert run_query(job, **options) == JOBS[job](ROWS, **options) != [], options
        expected = oracle.rank_pairs(transpose_rows(ROWS), **MINIMAL_THRESHOLDS)
        assert run_query("query", pos="verb", **MINIMAL_THRESHOLDS) == expected


def test_ties_go_by_code_point(open_corpus, tmp_path):
    tied_nouns = [*NOUNS, *(f"語{number}" for number in range(30))]
    rows = [(noun, "が", "走る", 1) for noun in tied_nouns] + [("雨", "が", "降る", 9)]
    with open_corpus(write_ncv(tmp_path / "in.ncv", rows)) as run_query:
        assert run_query("query", top=50, **MINIMAL_THRESHOLDS) == oracle.rank_pairs(
            rows, top=50, **MINIMAL_THRESHOLDS
        )
        actual = run_query("thesaurus", top=42, **MINIMAL_THRESHOLDS)
    assert actual == oracle.rank_neighbours(rows, top=42, **MINIMAL_THRESHOLDS)
    assert list(dict.fromkeys(row[0] for row in actual))[-3:] == ["ｱ", "𠮟", "𩸽"]


def test_pmi_is_the_same_to_the_last_bit(open_corpus, tmp_path):
    rows = generate_rows(2, noun_count=60, max_count=1000)
    with open_corpus(write_ncv(tmp_path / "in.ncv", rows)) as run_query:
        assert run_query("associations") == sorted(
            (*key, *v) for key, v in oracle.compute_associations(rows).items()
        )


def test_pmi_exactly_at_beta_is_kept(open_corpus, tmp_path):
    """Java's ln(3) is one bit below the C library's."""
    rows = [("犬", "が", "走る", 1), ("猫", "が", "走る", 1), ("雨", "が", "降る", 4)]
    with open_corpus(write_ncv(tmp_path / "in.ncv", rows)) as run_query:
        assert run_query("signatures", beta=log(3), min_contexts=1) == [("犬", "が", 1), ("猫", "が", 1)]
        assert run_query("signatures", beta=nextafter(log(3), inf), min_contexts=1) == []


def test_irregular_files_read_as_clean_ones(open_corpus, tmp_path):
    directory = tmp_path / "a b [1] {x,y} 100%"
    directory.mkdir()
    text = directory / "名詞 [2]*.ncv"
    text.write_bytes(
        "\ufeffnoun\tparticle\tverb\tcount\r\n"
        "\r\n"
        "カ\u3099ス\tか\u3099\t出る\t1,200\r\n"
        " ガス\u3000\tが\t出る \t３\t\r\n"
        "\ufeff名詞\t格助詞\t動詞\t頻度\n"
        '"雨\tが\t降る\t2.0\n'
        "雪\tが\t降る\t0".encode()
    )
    compressed = directory / "compressed.ncv.gz"
    compressed.write_bytes(gzip.compress("犬\tが\t走る\t5\n".encode()))
    table = directory / "[table].parquet"
    pq.write_table(
        pa.table({"頻度": [1e7], "動詞": ["走る"], "名詞": ["猫 "], "格助詞": ["が"], "id": [1]}), table
    )
    with open_corpus(text, compressed, compressed, table) as run_query:
        assert run_query("counts") == [
            ('"雨', "が", "降る", 2),
            ("ガス", "が", "出る", 1203),
            ("犬", "が", "走る", 5),
            ("猫", "が", "走る", 10**7),
        ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("猫\tが\t鳴く", "the count is missing"),
        ("猫\tが\t鳴く\t2.5", "the count must be"),
        ("\tが\t鳴く\t1", "the noun is missing"),
    ],
)
def test_a_bad_line_fails_with_its_text(cli, engine, tmp_path, line, message):
    (tmp_path / "in.ncv").write_text(f"犬\tが\t走る\t1\n{line}\n", "utf-8")
    status, stdout, stderr = cli("query", "in.ncv", "--engine", engine)
    assert (status, stdout) == (1, "")
    assert "in.ncv" in stderr and message in stderr and line in stderr and "Traceback" not in stderr


def test_another_encoding_is_named(cli, engine, tmp_path):
    (tmp_path / "in.ncv").write_text("犬\tが\t走る\t1\n", "cp932")
    status, _, stderr = cli("query", "in.ncv", "--engine", engine)
    assert status == 1 and "is not UTF-8 text" in stderr


def test_an_empty_result_names_the_threshold(cli, engine, tmp_path):
    write_ncv(tmp_path / "in.ncv", ROWS)
    (tmp_path / "words.txt").write_text("犬\n猫\n麒麟\n", "utf-8")
    status, stdout, stderr = cli("query", "in.ncv", "--engine", engine, "--beta", 0, "--words", "words.txt")
    assert (status, stdout) == (0, "rank\tword_a\tword_b\tscore\tshared\n")
    assert "lacks 1 of the --words: 麒麟" in stderr and "0 keep --min-contexts 20" in stderr
