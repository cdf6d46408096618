"""`distsim extract`, as a user runs it."""

import gzip
import json
import os
import re
import shlex
import signal
import subprocess
import unicodedata
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from support.processes import COMMAND, ROOT, posix_only, run_process

TEXT = "子供がパンを\n食べた。\n犬がパンを食べる。\n"
COUNTS = "パン\tを\t食べる\t2\n子供\tが\t食べる\t1\n犬\tが\t食べる\t1\n"


@pytest.fixture
def extract(cli):
    """Run the command on in.txt, which has `content`."""

    def run_extract(content, *options):
        Path("in.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        return cli("extract", "in.txt", *options)

    return run_extract


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (TEXT, []),
        ("\ufeff" + TEXT.replace("\n", "\r\n"), []),
        (TEXT.replace("\n", "\r"), []),
        (unicodedata.normalize("NFD", TEXT), []),
        (TEXT.encode("cp932"), ["--encoding", "shift_jis"]),
        (TEXT.encode("utf-16"), ["--encoding", "utf-16"]),
        (f'題,本文\n猫が鳴く,"{TEXT}"\n', ["--input-format", "csv", "--column", "本文"]),
    ],
)
def test_input_variant_gives_the_same_counts(extract, content, options):
    assert extract(content, *options) == (0, COUNTS, "")


def test_standard_input():
    process = run_process("extract", input=gzip.compress(TEXT.encode()))
    assert (process.stdout.decode(), process.stderr) == (COUNTS, "")


def test_each_file_counts_once_and_earlier_output_is_not_read(cli):
    Path("books/old").mkdir(parents=True)
    Path("books/.DS_Store").write_bytes(b"\0")
    Path("books/a.txt").write_text("猫が鳴く。犬が")  # must not continue into the next file
    Path("books/old/b.txt.gz").write_bytes(gzip.compress("走る。猫が鳴く。".encode()))
    for name in ("counts.ncv", "counts.parquet", "counts.csv", "counts.ncv"):
        assert cli("extract", "books", "--output", f"books/{name}").status == 0
    assert cli("extract", "books", "books/a.txt", "books").stdout == "猫\tが\t鳴く\t2\n"


@pytest.mark.parametrize(
    ("relations", "expected"),
    [
        ("no_head", ["犬 no_head 散歩", "犬 を 飼う"]),
        ("topic,adjective_modifier", ["犬 adjective_modifier 白い", "犬 を 飼う"]),
        ("all", ["散歩 no_modifier 犬", "犬 adjective_modifier 白い", "犬 no_head 散歩", "犬 を 飼う"]),
    ],
)
def test_relations_are_added_to_the_particles(extract, relations, expected):
    actual = extract("白い犬を飼う。犬の散歩だ。", "--relations", relations).stdout
    assert actual == "".join(row.replace(" ", "\t") + "\t1\n" for row in expected)


def test_word_lists_and_line_per_sentence(extract):
    Path("terms.txt").write_text("\ufeff機械学習\r\n\r\n")
    Path("stop.txt").write_text("犬\n")
    options = ["--terms", "terms.txt", "--stop-words", "stop.txt", "--line-per-sentence"]
    assert extract("犬が機械学習を学ぶ\n猫が魚を\n食べた。", *options).stdout == "機械学習\tを\t学ぶ\t1\n"


def test_parquet_records_the_dictionary(extract):
    assert extract(TEXT, "--output", "counts.parquet") == (0, "", "")
    first_row = pq.read_table("counts.parquet").to_pylist()[0]
    assert first_row == {"noun": "パン", "particle": "を", "verb": "食べる", "count": 2}
    metadata = json.loads(pq.read_metadata("counts.parquet").metadata[b"distsim"])
    assert re.fullmatch(r"sudachidict-core \d{8}", metadata["dictionary"])


def test_aozora(extract):
    work = "鳥が飛ぶ\r\n作者\r\n\r\n子犬《こいぬ》が［＃「が」に傍点］走る。\r\n\r\n底本：「猫が鳴く」\r\n"
    assert extract(work.encode("cp932"), "--aozora", "--encoding", "cp932").stdout == "子犬\tが\t走る\t1\n"


def test_brackets(extract):
    completion = "監督は「（選手が）よく走った」と話した。"
    assert extract(completion).stdout == ""
    assert extract(completion, "--brackets").stdout == "選手\tが\t走る\t1\n"


@pytest.mark.parametrize(("period", "threads"), [("。", 1), ("", 2)])
def test_line_longer_than_a_block(extract, period, threads):
    actual = extract(f"猫が魚を食べた{period}" * 20_000, "--threads", threads).stdout
    assert actual == "猫\tが\t食べる\t20000\n魚\tを\t食べる\t20000\n"


@pytest.mark.parametrize(
    ("content", "reason"), [("", "no Japanese"), ("A dog runs.", "no Japanese"), ("空は青い。", "no noun")]
)
def test_empty_result_has_a_reason(extract, content, reason):
    status, stdout, stderr = extract(content)
    assert (status, stdout) == (0, "")
    assert reason in stderr


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        pytest.param(TEXT.encode("cp932"), [], "--encoding cp932", id="encoding"),
        pytest.param(TEXT, ["missing.txt"], "missing.txt", id="missing input"),
        pytest.param(TEXT, ["--terms", "missing.txt"], "missing.txt", id="missing terms"),
        pytest.param(TEXT, ["--output", "in.txt"], "in.txt", id="output is input"),
        pytest.param(TEXT, ["--relations", "subject"], "--relations must be", id="unknown relation"),
        pytest.param(
            TEXT, ["--conllu", "--aozora"], "--aozora rewrites plain text", id="conflicting options"
        ),
        pytest.param(
            "# note\n\n" * 60_000 + TEXT,
            ["--conllu", "--threads", "2"],
            "in.txt, line 120001",
            id="error in worker",
        ),
    ],
)
def test_bad_input(extract, content, options, message):
    status, stdout, stderr = extract(content, *options)
    assert (status, stdout) == (1, "")
    assert message in stderr


@posix_only
def test_sigint_leaves_no_process_or_file(tmp_path):
    process = subprocess.Popen(
        [*COMMAND, "extract", "-", "--threads", "2", "--output", tmp_path / "out.tsv"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    )
    process.stdin.write(TEXT.encode() * 30_000)  # returns after the workers have started
    os.killpg(process.pid, signal.SIGINT)
    _, stderr = process.communicate()  # returns after every process has closed standard error
    assert (process.returncode, stderr, list(tmp_path.iterdir())) == (130, b"", [])


def test_commands_of_the_manual_find_a_neighbour(cli):
    verbs = ["走る", "眠る", "歩く", "泳ぐ", "逃げる", "遊ぶ", "転ぶ", "座る", "震える", "育つ"]
    Path("books").mkdir()
    for noun in ("犬", "猫"):
        text = "".join(f"{noun}{particle}{verb}。\n" for particle in "がと" for verb in verbs)
        Path(f"books/{noun}.txt").write_text(text + "雨が降る。\n" * 300)
    commands = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/text.md").read_text(), re.DOTALL)[0].splitlines()
    results = [cli(*shlex.split(command)[1:]) for command in commands]
    assert results[-1].rows[0][:3] == ["犬", "1", "猫"]
