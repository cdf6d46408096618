"""`distsim experiment`: its samples, its cells, its particle sets and its report."""

import itertools
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings

from distsim.analysis.ranking import rank_words
from distsim.api import Queries
from distsim.cli.application import run_command
from distsim.evaluation import experiment
from support import oracle
from support.counts import to_tuples, write_ncv
from support.evaluation_oracle import (
    aggregate_verdicts,
    count_compared_pairs,
    divide,
    generate_groups,
    judge_pair,
    select_eligible_nouns,
    write_groups,
)
from support.generators import MINIMAL_FLAGS, corpora, generate_rows, option_sets

MARKUP = '<script>"&amp;'
ROWS = [
    (MARKUP + noun, *rest)
    for noun, *rest in generate_rows(3, particle_count=10, max_contexts=30, max_count=30)
]
GROUPS = generate_groups(ROWS, 0)
OPTIONS = {"measure": "simpson-jaccard", "min_count": 1, "min_contexts": 1, "min_shared": 1, "top": 12}


def draw_samples(directory, rows, seed=0, sizes=(), threads=1):
    with Queries(write_ncv(directory / "in.ncv", rows), threads=threads) as queries:
        paths = experiment.write_samples(queries.source, sizes, seed, directory)
    return {size: to_tuples(pq.read_table(path)) for size, path in paths.items()}


def test_samples_are_nested_quarters_of_the_summed_triples(tmp_path):
    actual = draw_samples(tmp_path, ROWS)
    all_rows = actual[max(actual)]
    assert sorted(all_rows) == sorted(
        (*triple, f) for triple, (f, _) in oracle.compute_associations(ROWS).items()
    )
    assert list(actual) == pytest.approx([len(all_rows) * part / 4 for part in (1, 2, 3, 4)], abs=0.99)
    assert all(rows == all_rows[:size] for size, rows in actual.items())


def test_samples_depend_on_the_seed_alone(tmp_path):
    first = draw_samples(tmp_path, ROWS, sizes=[40])
    assert draw_samples(tmp_path, ROWS[::-1], sizes=[40], threads=3) == first
    assert set(draw_samples(tmp_path, ROWS, seed=1, sizes=[40])[40]) != set(first[40])


@settings(max_examples=settings().max_examples // 5)
@given(rows=corpora, options=option_sets)
def test_every_set_of_particles_matches_oracle(tmp_path, rows, options):
    with Queries(write_ncv(tmp_path / "in.ncv", rows), threads=1) as queries:
        rank_words(*queries.prepare_query(options | {"particles": 0}), False, "unbucketed_pairs")
        runner, _ = queries.prepare_query(options | {"particles": 9})
        actual = runner.fetch_rows("evaluation/experiment/particle_sets")
    nouns, top = select_eligible_nouns(rows, **options), oracle.rank_pairs(rows, **options | {"particles": 0})
    expected = {}
    for size in range(1, 10) if top else ():
        for particles in itertools.combinations(oracle.PARTICLES, size):
            bucket = {noun: oracle.compute_signature(contexts, particles) for noun, contexts in nouns.items()}
            survivors = sum(bucket[a] == bucket[b] for _, a, b, *_ in top)
            expected[",".join(particles)] = count_compared_pairs(nouns, particles), survivors
    assert {row[1]: (row[4], row[6]) for row in actual} == expected

    outcomes = Counter(expected.values())
    for _, name, *_, beaten_by, best_rival in actual:
        outcome = expected[name]
        rivals = [
            other
            for other in outcomes
            if other != outcome and other[0] <= outcome[0] and other[1] >= outcome[1]
        ]
        assert beaten_by == sum(outcomes[rival] for rival in rivals)
        assert expected.get(best_rival) == min(rivals, key=lambda rival: (-rival[1], rival[0]), default=None)
    order = [(row[-2], -row[6], row[4]) for row in actual]
    assert order == sorted(order)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """The directory of one whole run."""
    directory = tmp_path_factory.mktemp("experiment")
    counts, gold = write_ncv(directory / "in.ncv", ROWS), write_groups(directory / "a&b.tsv", GROUPS)
    command_line = [
        counts,
        "--gold",
        gold,
        *MINIMAL_FLAGS,
        "--top",
        12,
        "--threads",
        1,
        "--output",
        directory / "a" / "b",
    ]
    assert run_command(["experiment", *map(str, command_line)]) == 0
    return directory / "a" / "b"


def test_every_cell_matches_oracle(results, tmp_path):
    samples = draw_samples(tmp_path, ROWS)
    cells = pq.read_table(results / "results.parquet").to_pylist()
    grid = [(size, 0) for size in samples][:-1] + [(max(samples), half / 2) for half in range(7)]
    assert [(c["rows"], c["beta"], c["particles"]) for c in cells] == [
        (*point, particles) for point in grid for particles in (0, 4, 6, 9)
    ]
    for cell in cells:
        rows, options = samples[cell["rows"]], OPTIONS | {"beta": cell["beta"]}
        top, unbucketed = (
            {p[1:3] for p in oracle.rank_pairs(rows, particles=n, **options)} for n in (cell["particles"], 0)
        )
        nouns = select_eligible_nouns(rows, **options)
        assert (cell["nouns"], cell["compared"]) == (
            len(nouns),
            count_compared_pairs(nouns, cell["particles"]),
        )
        assert cell["saving"] == divide(count_compared_pairs(nouns, 0), cell["compared"])
        assert (cell["pairs"], cell["survival"]) == (len(top), divide(len(top & unbucketed), len(unbucketed)))
        verdicts = [judge_pair(GROUPS, *pair) for pair in top]
        assert (cell["precision"], cell["coverage"], cell["strict"]) == aggregate_verdicts(verdicts)


def test_signatures_predict_the_join_results(results):
    sets = {row["particle_set"]: row for row in pq.read_table(results / "particle_sets.parquet").to_pylist()}
    cells = pq.read_table(results / "results.parquet").to_pylist()
    joined = [c for c in cells if (c["rows"], c["beta"]) == (cells[-1]["rows"], 0) and c["particles"]]
    assert (len(sets), len(joined)) == (511, 3)
    for cell, column in itertools.product(joined, ["buckets", "compared", "saving", "survival"]):
        assert sets[cell["particle_set"]][column] == cell[column]


class ReportParser(HTMLParser):
    def __init__(self, directory):
        super().__init__()
        self.tags, self.links, self.texts = Counter(), set(), []
        self.feed((directory / "report.html").read_text())

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.links.update(value for name, value in attributes if name.endswith(("src", "href")))

    def handle_data(self, text):
        self.texts += filter(None, [text.strip()])


def test_report_is_self_contained_and_escapes_the_lost_pairs(results):
    page = ReportParser(results)
    assert not page.tags["script"] and all(link.startswith("#") for link in page.links)
    # Four charts against the size and four against β, each with an axis label; every chart has a legend.
    assert [page.texts.count(text) for text in ("rows", "every set", "0 particles")] == [4, 1, 8]
    unbucketed, bucketed = (
        {p[1:3] for p in oracle.rank_pairs(ROWS, beta=0, particles=n, **OPTIONS)} for n in (0, 9)
    )
    shown = page.texts[page.texts.index(f"9 particles: {len(unbucketed - bucketed)} lost") :]
    assert {
        (a, b) for a, b in itertools.pairwise(shown) if MARKUP in a and MARKUP in b
    } == unbucketed - bucketed


@pytest.fixture
def run_experiment(cli, monkeypatch):
    """`experiment` with the sweep of β cut short."""
    monkeypatch.setattr(experiment, "BETAS", ())
    write_ncv(Path("in.ncv"), ROWS)
    return lambda *flags: cli(
        "experiment", "--threads", 1, *flags, *["--output", "out"] * ("--output" not in flags)
    )


def test_custom_sizes_and_particles_on_a_database_without_gold(run_experiment, cli):
    cli("ingest", "in.ncv")
    assert (
        run_experiment(
            "--db", "distsim.duckdb", "--rows", 90, 30, "--particles", "へ,が", *MINIMAL_FLAGS
        ).status
        == 0
    )
    table = pq.read_table("out/results.parquet")
    assert table["rows"].to_pylist() == [30] * 5 + [90] * 5
    assert table["particle_set"][-1].as_py() == "が,へ"
    assert table["precision"].null_count == 10
    assert "Precision" not in ReportParser(Path("out")).texts


def test_counts_that_give_no_pair_still_give_a_report(run_experiment):
    result = run_experiment("in.ncv", "--rows", 1)
    assert result.status == 0 and "Nothing found" in result.stderr
    assert pq.read_table("out/particle_sets.parquet").num_rows == 0
    assert any("No pair was found" in text for text in ReportParser(Path("out")).texts)


@pytest.mark.parametrize(
    ("command_line", "message"),
    [
        ("in.ncv --rows 100000", "the counts have"),
        ("in.ncv --output in.ncv", "Pass a directory name"),
        ("in.ncv --gold ratings.tsv", "not a group file"),
        ("in.ncv ratings.tsv", "is a gold file"),
        ("results.parquet --output .", "is an input"),
    ],
)
def test_invalid_arguments_write_no_report(run_experiment, command_line, message):
    Path("ratings.tsv").write_text("犬\t猫\t9.5\n")
    write_ncv(Path("results.parquet"), ROWS)
    result = run_experiment(*command_line.split())
    assert result.status == 1 and message in result.stderr
    assert not list(Path().rglob("report.html"))
