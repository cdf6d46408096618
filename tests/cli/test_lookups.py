"""The lookup commands: their reports, and their messages for a mistyped command line."""

from pathlib import Path

import pytest

from support.counts import write_ncv
from support.generators import MINIMAL_FLAGS, generate_rows


@pytest.fixture(autouse=True)
def count_file(cli):
    write_ncv(Path("in.ncv"), generate_rows(3))


@pytest.mark.parametrize("measure", ["simpson-jaccard", "ppmi-cosine", "refined"])
def test_comparison_fits_a_terminal(cli, measure):
    flags = ["--measure", measure, "--particles", 9, "--format", "table", *MINIMAL_FLAGS]
    lines = cli("compare", "犬", "猫", "in.ncv", *flags).stdout.splitlines()
    assert lines[2].startswith(measure)
    assert max(len(line.encode("cp932", "replace")) for line in lines) <= 80


def test_comparison_shows_the_count_of_a_context_below_beta(cli):
    rows = [
        ("犬", "が", "いる", 83),
        ("犬", "が", "走る", 200),
        ("猫", "が", "いる", 43),
        ("雨", "が", "降る", 50),
    ]
    report = cli(
        "compare", "犬", "猫", write_ncv(Path("in.ncv"), rows), "--beta", 1, "--format", "table"
    ).stdout
    heading, _, row = report.split("\n\n")[-1].splitlines()
    assert heading.split() == ["kept", "for", "猫", "alone", "(1)", "犬", "pmi", "猫", "pmi"]
    assert row.split() == ["が", "いる", "83", "-0.133299", "43", "1.093307"]


def test_comparison_of_words_that_keep_no_context(cli):
    report = cli("compare", "犬", "猫", "in.ncv", "--beta", 99, "--format", "table").stdout
    assert "0.000000  a word keeps no context" in report
    assert "shared" not in report


def test_comparison_in_other_formats_is_one_table(cli):
    header = cli("compare", "犬", "猫", "in.ncv").stdout.splitlines()[0]
    assert header.split() == ["section", "item", "value", "count_a", "count_b", "pmi_a", "pmi_b", "note"]


@pytest.mark.parametrize("command", [["similar"], ["profile"], ["compare", "猫"]], ids=str)
def test_unknown_word_is_an_error(cli, command):
    assert cli(*command, "番犬", "in.ncv") == (
        1,
        "",
        "Error: 番犬 is not in this corpus. Did you mean: 犬?\n",
    )


@pytest.mark.parametrize("source", [[], ["--sample"], ["in.ncv"]], ids=str)
def test_second_word_points_to_compare(cli, source):
    result = cli("similar", "犬", "猫", *source)
    assert result.status == 1
    assert result.stderr.endswith("To compare two words, run: distsim compare 犬 猫\n")
