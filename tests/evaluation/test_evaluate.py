"""`distsim evaluate`: its metrics against an oracle, and its command line."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from distsim.api import Queries
from distsim.evaluation.gold import Gold, read_gold
from distsim.evaluation.metrics import Evaluation
from support import oracle
from support.counts import write_ncv
from support.evaluation_oracle import (
    aggregate_verdicts,
    compute_spearman,
    generate_groups,
    judge_pair,
    select_eligible_nouns,
    write_groups,
)
from support.generators import MINIMAL_FLAGS, MINIMAL_THRESHOLDS, NOUNS, corpora, generate_rows, option_sets

fewer_examples = settings(max_examples=settings().max_examples // 4)


def compute_metrics(directory, rows, golds, options):
    with Queries(write_ncv(directory / "in.ncv", rows), threads=1) as queries:
        return Evaluation(*queries.prepare_query(options), golds).compute_metrics().to_arrow().to_pylist()


@fewer_examples
@given(rows=corpora, options=option_sets, listed=st.sampled_from([None, NOUNS[5:]]), seed=st.integers(0, 99))
def test_precision_matches_oracle(tmp_path, rows, options, listed, seed):
    options = options | {"headwords": listed}
    groups = generate_groups(rows, seed)
    # Both files name their groups 0 and 1.
    golds = [
        Gold("file", "groups", [(str(n), word, None) for n, group in enumerate(part) for word in group])
        for part in (groups[:2], groups[2:])
    ]
    neighbours = {
        (word, rank): other for word, rank, other, *_ in oracle.rank_neighbours(rows, **options | {"top": 10})
    }
    headwords = set(listed or options["words"] or select_eligible_nouns(rows, **options))
    headwords &= set(options["words"] or headwords)
    expected = {
        "precision": aggregate_verdicts(
            [judge_pair(groups, a, b) for _, a, b, *_ in oracle.rank_pairs(rows, **options)]
        )
    }
    for k in (1, 10):
        positions = [(word, neighbours.get((word, rank + 1))) for word in headwords for rank in range(k)]
        expected[f"P@{k}"] = aggregate_verdicts([judge_pair(groups, *position) for position in positions])

    actual = compute_metrics(tmp_path, rows, golds, options)
    assert {row["metric"]: (row["value"], row["coverage"], row["strict"]) for row in actual} == expected
    assert actual[2]["missing"] == 10 * len(headwords) - len(neighbours)


@fewer_examples
@given(rows=corpora, options=option_sets, seed=st.integers(0, 99))
def test_spearman_matches_oracle(tmp_path, rows, options, seed):
    """Ratings tie often, scores tie at 0, and pairs repeat either way round."""
    rng = random.Random(seed)
    nouns = [*sorted({row[0] for row in rows}), "外"]
    files = [[(*rng.sample(nouns, 2), rng.randrange(5) / 2) for _ in range(size)] for size in (60, 7)]
    kept = select_eligible_nouns(rows, **options)
    actual = compute_metrics(tmp_path, rows, [Gold("file", "ratings", ratings) for ratings in files], options)
    for row, ratings in zip(actual, files, strict=True):
        scored = [
            (rating, oracle.compute_score(options["measure"], kept[a], kept[b]))
            for a, b, rating in ratings
            if a in kept and b in kept
        ]
        assert row["value"] == pytest.approx(compute_spearman(scored))
        assert row["coverage"] == len(scored) / len(ratings)


def test_refined_agrees_with_ratings_that_are_its_own_ranks(tmp_path):
    rows, options = generate_rows(1), {"measure": "refined", **MINIMAL_THRESHOLDS}
    with Queries(write_ncv(tmp_path / "in.ncv", rows), threads=1) as queries:
        ratings = [(b, a, -rank) for rank, a, b, *_ in queries.query(top=20, **options).fetch_rows()]
    [row] = compute_metrics(tmp_path, rows, [Gold("file", "ratings", ratings)], options)
    assert (row["value"], row["coverage"]) == (pytest.approx(1), 1)


@pytest.fixture
def evaluate(cli):
    """`evaluate` in a directory of small files. The top pairs are =1+1/1,000円, 犬/猫 and 牛/馬."""
    pairs = [("=1+1", "1,000円"), ("犬", "猫"), ("牛", "馬")]
    write_ncv(Path("in.ncv"), [(noun, "が", f"動く{n}", 1) for n, pair in enumerate(pairs) for noun in pair])
    write_groups(Path("a.tsv"), [{"犬", "猫", "牛"}])
    write_groups(Path("b.tsv"), [{"馬", "鹿"}])
    Path("ratings.tsv").write_text("犬\t猫\t9.5\n犬\t馬\t2.5\n犬\t鹿\t3.5\n")
    return lambda *arguments: cli("evaluate", *MINIMAL_FLAGS, *arguments)


@pytest.mark.parametrize(
    "command_line",
    [
        "in.ncv --gold a.tsv b.tsv ratings.tsv",
        "in.ncv --gold a.tsv --gold b.tsv --gold ratings.tsv",
        "--gold=a.tsv b.tsv --top 5 in.ncv --gold ratings.tsv a.tsv",
        "--gold a.tsv b.tsv ratings.tsv -- in.ncv",
    ],
)
def test_gold_option_takes_several_files(evaluate, command_line):
    assert [[row[0], *row[4:]] for row in evaluate(*command_line.split()).rows] == [
        ["precision", "1", "2", "", "3", "a.tsv + b.tsv"],
        ["P@1", "2", "4", "0", "6", "a.tsv + b.tsv"],
        ["P@10", "2", "40", "54", "60", "a.tsv + b.tsv"],
        ["spearman", "", "2", "", "3", "ratings.tsv"],
    ]


def test_database_and_count_file_give_equal_metrics(evaluate, cli):
    cli("ingest", "in.ncv")
    from_file = evaluate("in.ncv", "--gold", "a.tsv", "ratings.tsv")
    assert from_file.rows
    assert evaluate("--db", "distsim.duckdb", "--gold", "a.tsv", "ratings.tsv").stdout == from_file.stdout


@pytest.mark.parametrize(
    ("command_line", "message"),
    [
        ("in.ncv", "--gold FILE"),
        ("--gold a.tsv in.ncv", "in.ncv holds counts"),
        ("in.ncv --gold a.tsv --top 5 ratings.tsv", "ratings.tsv is a gold file"),
        ("in.ncv --gold a.tsv nowhere.tsv", "Cannot read nowhere.tsv"),
        ("in.ncv --gold a.tsv --output a.tsv", "is an input"),
        ("in.ncv --sheet a.tsv", "may hold your judgements"),
        ("in.ncv --sheet new.csv --output other.csv", "--sheet names its own file"),
        ("in.ncv --gold a.tsv --sheet new.csv --output new.csv", "the same path"),
        ("in.ncv --gold a.tsv --sheet -", "the same path"),
        ("in.ncv --sheet new.json", "cannot be read back"),
    ],
)
def test_invalid_arguments_change_no_file(evaluate, command_line, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = evaluate(*command_line.split())
    assert (result.status, result.stdout) == (1, "")
    assert message in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_undefined_metric_is_explained(evaluate):
    write_groups(Path("other.tsv"), [{"dog", "cat"}])
    result = evaluate("in.ncv", "--gold", "other.tsv")
    assert (result.status, result.rows[0][:4]) == (0, ["precision", "", "0.0", "0.0"])
    assert "0 of 3 pairs can be judged" in result.stderr
    assert "--min-contexts 9" in evaluate("in.ncv", "--gold", "a.tsv", "--min-contexts", 9).stderr


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.tsv"])
def test_a_sheet_is_written_filled_in_and_scored(evaluate, name):
    assert "1 same meaning" in evaluate("in.ncv", "--sheet", name).stderr
    assert "no judgement yet" in evaluate("--gold", name).stderr
    lines = Path(name).read_text().splitlines()
    assert ("'=1+1" in lines[1]) == name.endswith(".csv")
    Path(name).write_text("\n".join(map("".join, zip(lines, ["", "３", "4", ""], strict=True))))

    def score_sheet(*source):
        rows = json.loads(evaluate(*source, "--gold", name, "--format", "json").stdout)
        return {row["metric"]: (row["correct"], row["judged"], row["total"]) for row in rows}

    expected = {
        "sheet precision": (1, 2, 3),
        "same meaning": (0, 2, 3),
        "same category": (0, 2, 3),
        "hypernym or hyponym": (1, 2, 3),
        "unrelated": (1, 2, 3),
    }
    assert score_sheet() == expected
    assert score_sheet("in.ncv", "--top", 1) == expected | {"precision": (1, 1, 1)}


def test_a_sheet_judges_a_pair_either_way_round_and_once(evaluate):
    Path("sheet.csv").write_text("word_a,word_b,judgement\n猫,犬,2\n牛,馬,1\n馬,牛,4\n")
    assert evaluate("in.ncv", "--gold", "sheet.csv").rows[-1][4:8] == ["1", "2", "", "3"]


@pytest.mark.parametrize("name", ["new.csv", "new.tsv", "new.xlsx"])
def test_new_sheet_carries_over_consistent_judgements(evaluate, name):
    Path("first.csv").write_text("word_a,word_b,judgement\n猫,犬,2\n牛,馬,1\n鹿,馬,3\n")
    Path("second.csv").write_text("word_a,word_b,judgement\n犬,猫,\n馬,牛,4\n")
    assert evaluate("in.ncv", "--gold", "first.csv", "second.csv", "--sheet", name).status == 0
    assert read_gold(name).entries == [("1,000円", "=1+1", None), ("牛", "馬", None), ("犬", "猫", 2)]


def test_pos_selects_verbs_as_headwords(evaluate):
    rows = [("本", "を", "読む", 1), ("本", "を", "見る", 1), ("雨", "が", "降る", 5)]
    write_groups(Path("verbs.tsv"), [{"読む", "見る"}])
    result = evaluate(write_ncv(Path("verbs.ncv"), rows), "--pos", "verb", "--gold", "verbs.tsv")
    assert [row[:3] for row in result.rows[:2]] == [["precision", "1.0", "1.0"], ["P@1", "1.0", str(2 / 3)]]
