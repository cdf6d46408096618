"""`distsim review list`, and the default synonym export."""

import math
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings

import distsim
from distsim.api import Queries
from distsim.io.tables import read_table_rows
from distsim.io.xlsx import write_workbook
from distsim.synonyms.candidates import bind_features, prepare_candidate_query
from distsim.synonyms.weights import FEATURES, WEIGHTS
from support import oracle
from support.counts import to_tuples, write_ncv
from support.generators import corpora
from support.synonym_files import PARSERS

# The two words of a pair have the same six contexts, which no other word has.
PAIRS = [
    ("りんご", "リンゴ"),
    ("チョコ", "チョコレート"),
    ("警官", "警察官"),
    ("友人", "友達"),
    ("夕食", "朝食"),
    ("お母さん", "母"),
    ("YouTube", "youtube"),
    ("こと", "コト"),
    ("=1+x", "＠印"),
    ("007", "4月1日"),
]
ROWS = [
    *(
        (word, "を", f"動く{index}{verb}", 9)
        for index, pair in enumerate(PAIRS)
        for word in pair
        for verb in "abcdef"
    ),
    ("夕食", "coordinate", "朝食", 7),
    ("朝食", "coordinate", "夕食", 7),
]


@pytest.fixture
def review(cli):
    write_ncv(Path("in.ncv"), ROWS)
    return lambda *flags: cli("review", "list", "in.ncv", "--threads", 1, *flags)


def get_pairs(result):
    return [(word_a, word_b) for _, word_a, word_b, *_ in result.rows]


def test_count_file_gives_ranked_candidates_with_evidence(review):
    result = review()
    assert result.stdout.startswith("rank\tword_a\tword_b\tconfidence\tevidence\tdecision\n")
    assert [(row[0], row[5]) for row in result.rows] == [(str(rank), "") for rank in range(1, 10)]
    labels = ["spelling variant", "abbreviation", "abbreviation", "shared kanji", "shared kanji", "affix"]
    labels += ["spelling variant; case or width only", "spelling variant; formal noun", None]
    expected = {}
    for index, (pair, label) in enumerate(zip(PAIRS, labels, strict=False)):
        contexts = f"6 shared contexts (動く{index}a 動く{index}b 動く{index}c)"
        coordination = "coordinated 7 times" if "朝食" in pair else "never coordinated"
        expected[pair] = "; ".join(filter(None, [label, contexts, coordination]))
    assert {(row[1], row[2]): row[4] for row in result.rows} == expected
    assert set(get_pairs(result)[:4]) == set(PAIRS[:4])


@settings(max_examples=settings().max_examples // 13)
@given(rows=corpora)
def test_distributional_features_and_confidence_match_oracle(tmp_path, rows):
    nouns = sorted({row[0] for row in rows})
    coordinations = {(a, b): 1 + len(a) for a, b in zip(nouns[::2], nouns[1::2], strict=False)}
    coordinations |= {(b, a): count for (a, b), count in coordinations.items()}
    rows = [*rows, *((a, "coordinate", b, count) for (a, b), count in coordinations.items())]
    totals = Counter()
    for (noun, *_), (count, _) in oracle.compute_associations(rows).items():
        totals[noun] += count
    with Queries(write_ncv(tmp_path / "in.ncv", rows), threads=1) as queries:
        thesaurus = queries.thesaurus(measure="refined").fetch_rows()
        confidences = {row[1:3]: row[3] for row in queries.review_list(top=10_000).fetch_rows()}
        bind_features(*prepare_candidate_query(queries, {})).create_table("f", "synonyms/candidates/features")
        features = queries.engine.connection.sql("from f").to_arrow_table().to_pylist()
    neighbours = {(a, b): (rank, score, shared) for a, rank, b, score, shared in thesaurus}

    def compute_coordination_rate(word):
        pairs = [pair for pair in neighbours if pair[0] == word]
        return sum(pair in coordinations for pair in pairs) / len(pairs)

    assert set(confidences) == {tuple(sorted(pair)) for pair in neighbours}
    for row in features:
        a, b = row["word_a"], row["word_b"]
        links = sorted(neighbours.get(pair, (20, 0, 0)) for pair in [(a, b), (b, a)])
        expected = {
            "score": links[0][1],
            "log_shared": math.log1p(links[0][2]),
            "log_best_rank": math.log(links[0][0]),
            "log_worst_rank": math.log(links[1][0]),
            "log_count": math.log(min(max(totals[a], totals[b]), 1000)),
            "log_coordinations": math.log1p(coordinations.get((a, b), 0)),
            "coordination_rate": compute_coordination_rate(a) + compute_coordination_rate(b),
        }
        assert {name: row[name] for name in expected} == pytest.approx(expected)
        logit = WEIGHTS["intercept"][1] + sum(WEIGHTS[name][1] * row[name] for name in FEATURES)
        expected_confidence = (0.3 if row["caveat"] else 1) / (1 + math.exp(-logit))
        assert confidences[a, b] == pytest.approx(min(expected_confidence, 0.999), abs=0.00051)


def test_built_database_adds_readings_and_sets_the_default_measure(tmp_path, cli):
    pytest.importorskip("sudachipy")
    predicates = {
        ("子供", "子ども"): "が遊ぶ が泣く が笑う を育てる と歩く に教える",
        ("機会", "機械"): "を作る を使う がある を選ぶ が動く に頼る",
        ("犬", "猫"): "を飼う が鳴く を撫でる が眠る を抱く が走る",
        ("のり", "海苔", "糊"): "を巻く を買う を切る を焼く を貼る を配る",
    }
    sentences = [
        f"{word}{text}。" for words, texts in predicates.items() for word in words for text in texts.split()
    ]
    (tmp_path / "text.txt").write_text("\n\n".join([*sentences, "犬と猫が走る。"] * 3))
    distsim.build(tmp_path / "text.txt", db=tmp_path / "text.duckdb", threads=1)
    with distsim.open(tmp_path / "text.duckdb") as corpus:
        rows = {row[1:3]: row for row in to_tuples(corpus.review_list())}
    assert next(iter(rows)) == ("子ども", "子供") and rows["子ども", "子供"][3] > 0.99
    assert rows["子ども", "子供"][4].startswith("spelling variant; same reading; 6 shared contexts")
    assert rows["機会", "機械"][4].startswith("same reading; 6 shared contexts")
    assert rows["犬", "猫"][4].endswith("; coordinated 3 times") and rows["犬", "猫"][3] < 0.1
    assert "; ambiguous kana; " in rows["のり", "海苔"][4]
    Path("groups.tsv").write_text("g\t子供\ng\t子ども\n")
    for command in (["export", "solr", "--top", 1, "-o", "-"], ["evaluate", "--gold", "groups.tsv"]):
        default, refined, jaccard = (
            cli(*command, "--db", "text.duckdb", *flags).stdout
            for flags in ([], ["--measure", "refined"], ["--measure", "jaccard"])
        )
        assert default == refined != jaccard


@pytest.mark.parametrize(("option", "expected"), [("--words", PAIRS[1:2]), ("--headwords", PAIRS[1:3])])
def test_word_list_selects_pairs_without_changing_them(review, option, expected):
    Path("terms.txt").write_text("チョコ\nチョコレート\n警察官\n")
    assert [row[1:] for row in review(option, "terms.txt").rows] == [
        row[1:] for row in review().rows if (row[1], row[2]) in expected
    ]


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.tsv", "sheet.xlsx"])
def test_review_round_trip(review, cli, name):
    review("-o", name)
    assert review("-o", name).status == 0  # Nothing has been entered yet.
    header, *rows = (cells for _, cells in read_table_rows(name, is_header=lambda cells: cells[0] == "rank"))
    undecided_pairs = [(row[1], row[2]) for row in rows[:2]]
    rows = [[*row, "○" if "=1+x" in row else "×"] for row in rows[2:]]
    if name.endswith(".xlsx"):
        with open(name, "wb") as stream:
            write_workbook(stream, [header, *rows])
    else:
        separator = "," if name.endswith(".csv") else "\t"
        Path(name).write_text("".join(separator.join(row) + "\r\n" for row in [header, *rows]))
    content = Path(name).read_bytes()
    assert cli("review", "record", name).status == 0
    assert "may hold your decisions" in review("-o", name).stderr and Path(name).read_bytes() == content
    assert get_pairs(review()) == undecided_pairs
    assert cli("export", "solr", "--decisions", "decisions.tsv", "-o", "-").stdout == "=1+x, ＠印\n"


def test_list_does_not_replace_the_decisions_file_or_an_unreadable_sheet(review):
    Path("sheet.csv").write_bytes("word_a,word_b,decision\n犬,猫,○\n".encode("cp932"))
    assert "may hold your decisions" in review("-o", "sheet.csv").stderr
    assert "--output and --decisions are the same path" in review("-o", "decisions.tsv").stderr


def test_empty_list_is_explained(review):
    assert "--min-contexts 99" in review("--min-contexts", 99).stderr
    Path("decisions.tsv").write_text("".join(f"{a}\t{b}\treject\n" for a, b in PAIRS))
    result = review()
    assert result.rows == [] and "No undecided candidate is left" in result.stderr


@pytest.mark.parametrize("format", PARSERS)
def test_default_export_has_only_the_high_confidence_candidates(review, cli, format):
    expected = [(row[1], row[2]) for row in review().rows if float(row[3]) >= 0.9]
    assert PAIRS[0] in expected and set(expected) <= set(PAIRS[:3])
    result = cli("export", format, "in.ncv", "-o", "-")
    assert list(PARSERS[format](result.stdout).items()) == [
        item for a, b in expected for item in [(a, [b]), (b, [a])]
    ]
    assert result.stderr.startswith(f"Exported the {len(expected)} candidate")
    assert "`distsim review list" in result.stderr


def test_python_api_runs_the_whole_review(review):
    with distsim.open("in.ncv") as corpus:
        Path("sheet.csv").write_text("word_a,word_b,decision\nりんご,リンゴ,n\n朝食,夕食,y\n")
        assert distsim.review_record("sheet.csv", decisions="mine.tsv") == 2
        assert corpus.review_list(decisions="mine.tsv").num_rows == corpus.review_list().num_rows - 2
        assert corpus.export_synonyms("solr", decisions="mine.tsv") == "夕食, 朝食\n"
        with pytest.raises(distsim.DistsimError, match="format must be one of solr"):
            corpus.export_synonyms("lucene")


@pytest.mark.parametrize(
    ("pos", "pair", "label"),
    [
        ("noun", ("ぱい", "パイ"), "spelling variant; ambiguous kana"),
        ("verb", ("割る", "割れる"), "shared kanji"),
    ],
)
def test_misleading_spellings_get_a_low_confidence(cli, pos, pair, label):
    rows = [(word, "を", f"語{index}", 9) for word in pair for index in range(6)]
    rows = [*(rows if pos == "noun" else [(b, particle, a, n) for a, particle, b, n in rows]), *ROWS[:12]]
    result = cli("review", "list", write_ncv(Path("in.ncv"), rows), "--pos", pos, "--threads", 1)
    [(confidence, evidence)] = [row[3:5] for row in result.rows if (row[1], row[2]) == pair]
    assert float(confidence) < 0.7 and evidence.startswith(f"{label}; 6 shared contexts")
