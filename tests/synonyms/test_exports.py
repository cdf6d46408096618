"""Exported tables, and synonym files as their consumers parse them."""

import json
import re
from collections import Counter
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import distsim
from distsim.synonyms.decisions import record_decisions
from distsim.synonyms.exports import export_decisions
from support import oracle
from support.counts import sum_rows, to_tuples, write_ncv
from support.generators import MINIMAL_FLAGS, MINIMAL_THRESHOLDS, generate_rows
from support.processes import ROOT
from support.synonym_files import PARSERS, parse_sudachi_groups

ROWS = generate_rows(11)
SPECIAL_WORDS = [
    "1,000円",
    "a=>b",
    "#tag",
    "C#",
    "C:\\",
    "\\,",
    "x=",
    ">y",
    '"引用"',
    "New York",
    "%s",
    "……",
    "=>",
]
DECISIONS = Path("decisions.tsv")


def create_identical_nouns(nouns):
    """Return rows in which all `nouns` are each other's neighbours."""
    return [*((noun, "を", "見る", 1) for noun in nouns), ("雨", "が", "降る", 9)]


def accept_pairs(pairs):
    record_decisions(DECISIONS, dict.fromkeys(pairs, "accept"))


def get_group_numbers(text):
    groups = parse_sudachi_groups(text)
    return {
        tuple(word for word, triggers in members if triggers): number for number, members in groups.items()
    }


@pytest.fixture
def export(cli):
    def run_export(what, output, *flags, rows=ROWS):
        result = cli("export", what, write_ncv(Path("in.ncv"), rows), "-o", output, *MINIMAL_FLAGS, *flags)
        assert result.status == 0, result.stderr
        return result

    return run_export


@pytest.mark.parametrize("what", ["counts", "associations", "signatures", "pairs", "thesaurus"])
def test_parquet_has_the_documented_schema_and_its_settings(export, what):
    export(what, "out.parquet", "--particles", "に,を")
    file = pq.ParquetFile("out.parquet")
    schema = ", ".join(f"`{field.name}` {field.type}" for field in file.schema_arrow)
    assert re.search(rf"\| `{what}` \|.*\| {schema} \|", (ROOT / "docs/commands.md").read_text())
    assert file.metadata.num_rows
    metadata = json.loads(file.metadata.metadata[b"distsim"])
    assert (metadata["version"], metadata["kind"]) == (distsim.__version__, what)
    assert metadata["settings"].items() >= (MINIMAL_THRESHOLDS | {"particles": ["を", "に"]}).items()


def test_associations_ignore_the_thresholds(export):
    export("associations", "out.parquet", "--beta", 9)
    triples = sorted(oracle.compute_associations(ROWS).items())
    expected = [(*triple, count, pytest.approx(pmi)) for triple, (count, pmi) in triples]
    assert to_tuples(pq.read_table("out.parquet")) == expected


def test_signatures_default_to_all_nine_particles(export):
    rows = generate_rows(11, particle_count=10)
    assert export("signatures", "-", rows=rows).rows == [
        [noun, oracle.compute_signature(contexts, 9), str(len(contexts))]
        for noun, contexts in sorted(oracle.filter_contexts(rows, beta=0).items())
    ]


@pytest.mark.parametrize("name", ["counts.parquet", "counts.tsv", "counts.csv", "counts.ncv.gz"])
def test_exported_counts_read_back_unchanged(export, name):
    rows = [*ROWS, *create_identical_nouns([*SPECIAL_WORDS, "-er"]), ("犬", "を", "数える", 10**12)]
    export("counts", name, rows=rows)
    with distsim.open(name) as corpus:
        assert to_tuples(corpus.counts()) == sum_rows(rows)


@pytest.mark.parametrize("format", PARSERS)
def test_top_and_min_score_export_the_thesaurus(export, format):
    rows = [row for row in ROWS if "," not in row[0]]
    headwords = sorted({row[0] for row in rows})[::2]
    Path("headwords.txt").write_text("\n".join(headwords))
    result = export(format, "-", "--min-score", 0.5, "--top", 3, "--headwords", "headwords.txt", rows=rows)
    expected = {}
    for word, _, neighbour, score, _ in oracle.rank_neighbours(rows, 3, headwords, **MINIMAL_THRESHOLDS):
        if score >= 0.5:
            expected.setdefault(word, []).append(neighbour)
    assert PARSERS[format](result.stdout) == expected != {}
    assert not result.stderr


@pytest.mark.parametrize("format", PARSERS)
def test_special_words_are_escaped_or_left_out(export, format):
    unsupported = ['"引用"', "1,000円", "\\,"] if format == "sudachi" else ["=>", "\\,", "……"]
    result = export(format, "-", "--top", 99, rows=create_identical_nouns(SPECIAL_WORDS))
    words = sorted(set(SPECIAL_WORDS) - set(unsupported))
    assert PARSERS[format](result.stdout) == {
        word: [other for other in words if other != word] for word in words
    }
    assert (
        result.stderr == f"Left out 3 words that the {format} format cannot hold: {' '.join(unsupported)}\n"
    )


def test_solr_escapes_its_syntax(export):
    result = export("solr", "-", "--top", 2, rows=create_identical_nouns(["#tag", "1,000円", "a=>b\\"]))
    assert result.stdout.startswith("\\#tag => \\#tag, 1\\,000円, a\\=>b\\\\\n")


def test_sudachi_marks_verbs_as_predicates(export):
    rows = [("本", "を", "読む", 1), ("本", "を", "見る", 1), ("雨", "が", "降る", 5)]
    lines = export("sudachi", "-", "--pos", "verb", "--top", 1, rows=rows).stdout.splitlines()
    assert [line[7:] for line in lines[:2]] == ["2,0,1,0,0,0,(),見る,,", "2,1,2,0,0,0,(),読む,,"]


@pytest.mark.parametrize(("flags", "link_count"), [(("--top", 3), 15), (("--decisions", DECISIONS), 4)])
def test_no_word_is_in_more_than_255_sudachi_groups(export, flags, link_count):
    words = [f"語{index:03}" for index in range(260)]
    accept_pairs((words[100], word) for word in words if word != words[100])
    result = export("sudachi", "-", *flags, rows=create_identical_nouns(words))
    groups = parse_sudachi_groups(result.stdout).values()
    assert max(Counter(word for members in groups for word, _ in members).values()) == 255
    assert f"Left out {link_count} links" in result.stderr


@pytest.mark.parametrize("format", PARSERS)
def test_empty_synonym_file_is_valid_and_explained(export, format):
    result = export(format, "-", "--min-score", 2)
    assert "below --min-score 2" in result.stderr
    assert PARSERS[format](result.stdout) == {}


@pytest.mark.parametrize("format", PARSERS)
def test_decisions_export_the_accepted_pairs_both_ways_without_closure(cli, format):
    DECISIONS.write_text("word_a\tword_b\tdecision\n車\t自動車\taccept\n車\t車両\taccept\n右\t左\treject\n")
    result = cli("export", format, "--decisions", DECISIONS, "-o", "-")
    assert PARSERS[format](result.stdout) == {"車": ["自動車", "車両"], "自動車": ["車"], "車両": ["車"]}


def test_elasticsearch_ids_survive_new_rules(cli):
    def export_ids():
        rules = json.loads(export_decisions(DECISIONS, "elasticsearch"))["synonyms_set"]
        return {rule["synonyms"]: rule["id"] for rule in rules}

    accept_pairs([("車", "自動車")])
    assert export_ids() == {"自動車, 車": "7f96571334cdfb1a"}
    accept_pairs([("あ", "ア"), ("車", "車両")])
    assert export_ids()["自動車, 車"] == "7f96571334cdfb1a" and len(set(export_ids().values())) == 3


def test_elasticsearch_refuses_more_rules_than_a_set_holds(cli):
    accept_pairs((f"a{index}", f"b{index}") for index in range(10_001))
    result = cli("export", "elasticsearch", "--decisions", DECISIONS, "-o", "out.json")
    assert result.status == 1 and "at most 10,000 rules, and this export has 10,001" in result.stderr
    assert not Path("out.json").exists()


def test_sudachi_numbers_of_decisions_survive_collisions_and_are_not_reused(cli):
    old_pairs, new_pairs = ([(f"{prefix}{index}", f"語{index}") for index in range(3000)] for prefix in "ba")
    accept_pairs(old_pairs)
    before = get_group_numbers(export_decisions(DECISIONS, "sudachi"))
    record_decisions(
        DECISIONS, dict.fromkeys(new_pairs, "accept") | dict.fromkeys(old_pairs[:1500], "reject")
    )
    after = get_group_numbers(export_decisions(DECISIONS, "sudachi"))
    assert [after[pair] for pair in old_pairs[1500:]] == [before[pair] for pair in old_pairs[1500:]]
    assert not {after[pair] for pair in new_pairs} & set(before.values())


def test_sudachi_numbers_of_the_replaced_file_are_kept(export):
    rows = create_identical_nouns(["犬", "猫"])
    hashed = get_group_numbers(export("sudachi", "-", "--top", 1, rows=rows).stdout)
    Path("out.txt").write_text(
        f"{hashed['犬',]},1,0,1,0,0,0,(),猫,,\n{hashed['犬',]},1,1,2,0,0,0,(),馬,,\n\n"
    )
    export("sudachi", "out.txt", "--top", 1, rows=rows)
    actual = get_group_numbers(Path("out.txt").read_text())
    assert actual == {("猫",): hashed["犬",], ("犬",): str(int(hashed["犬",]) + 1)}


@pytest.mark.parametrize(
    ("command_line", "message"),
    [
        ("counts", "--output PATH"),
        ("counts -o out.tsv --min-score 0.2", "--min-score does not apply"),
        ("pairs -o out.tsv --decisions decisions.tsv", "--decisions applies to solr"),
        ("solr -o out.txt --format json", "--format does not apply"),
        ("solr -o out.txt --min-score nan", "--min-score must be a finite number"),
        ("solr -o out.txt --decisions decisions.tsv --top 3", "--top does not apply with --decisions"),
        ("solr -o out.txt --decisions missing.tsv", "Cannot read missing.tsv"),
        ("solr -o decisions.tsv", "would be lost"),
        ("solr -o in.ncv --decisions decisions.tsv", "would be lost"),
    ],
)
def test_invalid_arguments_change_no_file(cli, command_line, message):
    write_ncv(Path("in.ncv"), ROWS)
    accept_pairs([("車", "自動車")])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli("export", *command_line.split(), "in.ncv")
    assert result.status == 1 and message in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
