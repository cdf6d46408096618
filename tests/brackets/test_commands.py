"""The four `brackets` commands, through the command line."""

import gzip
import json
import sys
import unicodedata
from pathlib import Path

import pyarrow.parquet
import pytest

from distsim.brackets import LABELS
from support.processes import limit_resource, posix_only, run_process

NOUNS = ["犬", "猫", "馬", "牛", "鳥", "魚"]
# Each pattern is "before|expression|after".
PATTERNS = {
    "supplement": "{}さん|（40）|は笑った。",
    "quotation": "森さんは|「{}が好きだ」|と言った。",
    "independent": "雨が降った。|（{}は眠っていた。）|",
    "subheading": "|【{}】|大会が始まった。",
    "completion": "「|（{}に）|会いたい」と話す。",
    "symbol": "|（1）|{}を洗う。",
}
TEXT = "【東京】首相（65）が述べた。\n\n「（君に）会う」と言う。\n"
CLASSIFIED = """\
line	start	end	label	text
1	0	4	subheading	【東京】
1	6	10	supplement	（65）
3	0	8	quotation	「（君に）会う」
3	1	5	completion	（君に）
"""
VALID_RECORD = {"text": "犬（いぬ）", "start": 1, "end": 5, "label": "supplement"}


def generate_records():
    for article, noun in enumerate(NOUNS):
        for label, pattern in PATTERNS.items():
            before, expression, after = pattern.format(noun).split("|")
            span = {"start": len(before), "end": len(before + expression)}
            yield {"text": before + expression + after, **span, "label": label, "article": article}


def write_records(name, records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))
    return name


@pytest.fixture
def run_brackets(cli):
    """Run a `brackets` command beside text.txt and labelled.jsonl, and check its exit status."""
    Path("text.txt").write_text(TEXT)
    write_records("labelled.jsonl", generate_records())

    def run_command(*arguments, status=0):
        result = cli("brackets", *arguments)
        assert result.status == status, result.stderr
        return result

    return run_command


def test_classify_labels_each_pair(run_brackets):
    assert run_brackets("classify", "text.txt").stdout == CLASSIFIED


@pytest.mark.parametrize(("encoding", "option"), [("utf-8-sig", "utf-8"), ("cp932", "cp932")])
def test_classify_reads_a_compressed_windows_file(run_brackets, encoding, option):
    Path("text.gz").write_bytes(gzip.compress(TEXT.replace("\n", "\r\n").encode(encoding)))
    assert run_brackets("classify", "text.gz", "--encoding", option).stdout == CLASSIFIED


def test_classify_reads_standard_input(run_brackets, monkeypatch):
    with open("text.txt") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert run_brackets("classify").stdout == CLASSIFIED


def test_classify_reads_a_repeated_file_once(run_brackets):
    assert run_brackets("classify", "text.txt", "./text.txt").stdout == CLASSIFIED


def test_several_files_have_a_file_column_and_their_own_line_numbers(run_brackets):
    Path("other.txt").write_text("犬（いぬ）\n" * 2500)
    run_brackets("classify", "text.txt", "other.txt", "--output", "out.parquet")
    rows = pyarrow.parquet.read_table("out.parquet").to_pylist()
    expected = [("text.txt", 3), *(("other.txt", line) for line in range(1, 2501))]
    assert [(row["file"], row["line"]) for row in rows[3:]] == expected


def test_text_without_brackets_gives_no_rows_and_a_notice(run_brackets):
    Path("text.txt").write_text("何もない。\n")
    result = run_brackets("classify", "text.txt", "--format", "json")
    assert json.loads(result.stdout) == []
    assert "no bracket pairs" in result.stderr


def test_clean_rewrites_each_line(run_brackets):
    assert run_brackets("clean", "text.txt").stdout == "首相が述べた。\n\n「君に会う」と言う。\n"


def test_earlier_output_in_a_directory_is_not_read(run_brackets):
    Path("news").mkdir()
    Path("news/a.txt").write_text(TEXT)
    run_brackets("clean", "news", "-o", "news/cleaned.txt")
    assert run_brackets("classify", "news").stdout == CLASSIFIED


@pytest.mark.parametrize("command", ["classify", "clean"])
def test_excessive_nesting_is_reported_and_the_existing_output_is_kept(run_brackets, command):
    Path("text.txt").write_text("犬（いぬ）\n" + "（" * 40 + "）" * 40)
    Path("out.txt").write_text("old")
    result = run_brackets(command, "text.txt", "-o", "out.txt", status=1)
    assert "text.txt, line 2: Brackets are nested" in result.stderr
    assert Path("out.txt").read_text() == "old"


@pytest.mark.parametrize("command", ["classify", "clean", "train"])
def test_input_is_never_overwritten(run_brackets, command):
    assert "is an input" in run_brackets(command, "text.txt", "-o", "text.txt", status=1).stderr
    assert Path("text.txt").read_text() == TEXT


def test_training_is_deterministic(run_brackets):
    for name in ("a.json.gz", "b.json.gz"):
        run_brackets("train", "labelled.jsonl", "-o", name, "--credit", "a test")
    assert Path("a.json.gz").read_bytes() == Path("b.json.gz").read_bytes()
    content = json.loads(gzip.decompress(Path("a.json.gz").read_bytes()))
    assert (content["format"], content["credit"]) == (1, "a test")


def test_record_variants_train_the_same_model(run_brackets):
    variants = (
        {
            "text": unicodedata.normalize("NFD", record["text"]),
            "start": float(record["start"]),
            "end": str(record["end"]),
            "label": f" {record['label'].title()}",
        }
        for record in generate_records()
    )
    actual = run_brackets("train", write_records("variants.jsonl", variants), "-o", "-").stdout
    assert actual == run_brackets("train", "labelled.jsonl", "-o", "-").stdout


def test_trained_model_predicts_the_labels_of_its_training_data(run_brackets):
    swapped = {"supplement": "subheading", "subheading": "supplement"}
    records = [
        record | {"label": swapped[record["label"]]}
        for record in generate_records()
        if record["label"] in swapped
    ]
    run_brackets("train", write_records("swapped.jsonl", records), "--no-examples", "-o", "model.json")
    rows = run_brackets("classify", "text.txt", "--model", "model.json").rows
    assert [row[3] for row in rows[:2]] == ["supplement", "subheading"]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("{broken", "Invalid JSON"),
        ("[]", "Expected a JSON object"),
        (json.dumps(VALID_RECORD | {"start": 1.5}), '"start" must be an integer'),
        (json.dumps(VALID_RECORD | {"text": None}), '"text" must be a string'),
        (json.dumps(VALID_RECORD | {"label": "aside"}), 'Unknown label "aside"'),
        (json.dumps(VALID_RECORD | {"end": 4}), "There is no bracket pair from 1 to 4"),
        (json.dumps(VALID_RECORD | {"text": "犬（い\ud800）"}), '"text" contains an unpaired surrogate'),
    ],
)
def test_invalid_record_is_reported_with_its_line(run_brackets, record, message):
    Path("bad.jsonl").write_text(f"{json.dumps(VALID_RECORD)}\n\n{record}\n")
    assert (
        f"bad.jsonl, line 3: {message}"
        in run_brackets("train", "bad.jsonl", "-o", "model.json", status=1).stderr
    )
    assert not Path("model.json").exists()


def test_evaluate_with_a_corpus_gives_every_row(run_brackets):
    predicates = ["が走る", "を飼う", "を洗う", "に乗る", "と遊ぶ", "が鳴く"]
    Path("a.txt").write_text("".join(f"{noun}{predicate}。\n" for noun in NOUNS for predicate in predicates))
    Path("b.txt").write_text("雨が降る。本を読む。\n" * 500)
    result = run_brackets(
        "evaluate",
        "labelled.jsonl",
        "--corpus",
        "a.txt",
        "b.txt",
        "--folds",
        2,
        "--confusion",
        "confusion.tsv",
    )

    assert result.stdout.split("\n")[0].split("\t") == ["features", "variant", "overall", "macro", *LABELS]
    baselines = ["words", "embedding", "clusters", "thesaurus"]
    expected_keys = [[name, variant] for name in baselines for variant in ("O-", "O+", "S-", "S+")]
    assert [row[:2] for row in result.rows] == [
        *expected_keys,
        ["distsim", "no-examples"],
        ["distsim", "default"],
    ]
    assert float(result.rows[0][3]) == float(result.rows[-1][3]) == 1
    assert Path("confusion.tsv").read_text().splitlines()[-1] == "distsim\tdefault\tsymbol\t0\t0\t0\t0\t0\t6"
    assert "Confusion matrix of distsim default" in result.stderr


def test_evaluate_with_only_vectors_omits_the_thesaurus_rows(run_brackets):
    Path("vectors.txt").write_text("3 2\nさん 1 0\nと 0 1\n。 1 1\n")
    result = run_brackets(
        "evaluate", "labelled.jsonl", "--vectors", "vectors.txt", "--folds", 2, "--repeats", 2
    )
    assert {row[0] for row in result.rows} == {"words", "embedding", "clusters", "distsim"}
    assert "No thesaurus rows" in result.stderr
    assert "Summed over 2 repeats" in result.stderr


def test_evaluate_refuses_more_folds_than_articles(run_brackets):
    result = run_brackets("evaluate", "labelled.jsonl", status=1)
    assert "--folds 10 requires 10 articles, found 6" in result.stderr


# Concatenated gzip members: one line of 3 GB.
LONG_LINE_GZIP = gzip.compress(b"a" * 10_000_000) * 300
LINE_LIMIT_MESSAGE = "long.gz, line 1: longer than the limit of"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("classify long.gz", LINE_LIMIT_MESSAGE),
        ("train long.gz -o model.json", LINE_LIMIT_MESSAGE),
        ("evaluate long.gz", LINE_LIMIT_MESSAGE),
        ("evaluate labelled.jsonl --folds 2 --corpus long.gz", LINE_LIMIT_MESSAGE),
        ("evaluate labelled.jsonl --folds 2 --vectors long.gz", LINE_LIMIT_MESSAGE),
        ("clean text.txt --model long.gz", "long.gz exceeds the limit of 128 MiB"),
    ],
)
def test_long_line_is_refused(run_brackets, arguments, message):
    Path("long.gz").write_bytes(LONG_LINE_GZIP)
    assert message in run_brackets(*arguments.split(), status=1).stderr


@posix_only
@pytest.mark.parametrize("command", ["classify", "clean", "evaluate"])
def test_long_line_is_refused_under_a_memory_limit(tmp_path, command):
    (tmp_path / "long.gz").write_bytes(LONG_LINE_GZIP)
    memory_limit = limit_resource("RLIMIT_DATA", 1_000_000_000)
    process = run_process("brackets", command, "long.gz", cwd=tmp_path, timeout=60, preexec_fn=memory_limit)
    assert process.returncode == 1
    assert f"{LINE_LIMIT_MESSAGE} 1,000,000 characters" in process.stderr
