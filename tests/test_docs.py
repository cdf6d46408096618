"""The examples of the manual give the output that it shows, and its links resolve."""

import re
import shlex
import subprocess
import sys

import pytest

import distsim
from distsim.analysis.macros import compile_macros
from distsim.cli.application import COMMAND_MODULES
from distsim.storage.database import FORMAT_1_MODELS, TEXT_MODELS
from support.plain_duckdb import run_queries, run_queries_in_old_duckdb
from support.processes import ROOT

pytestmark = pytest.mark.xdist_group("docs")


def find_all(pattern, *pages):
    return re.findall(pattern, "".join((ROOT / page).read_text("utf-8") for page in pages), re.S)


SESSIONS = "".join(find_all(r"```console\n(.*?)```", "README.md", "docs/commands.md", "docs/method.md"))
COMMANDS = re.findall(r"^\$ distsim (.*)\n((?:[^$].*\n)*)", SESSIONS, re.M)
QUERIES = find_all(r"```sql\n(.*?)```\n*((?:\|[^\n]*\n)*)", "docs/sql.md")
PROGRAMS = find_all(r"```python\n(.*?)```\n\n```text\n(.*?)```", "docs/python.md")


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "distsim.duckdb"
    distsim.ingest(distsim.SAMPLE, db=path)
    return path


@pytest.mark.parametrize(("command", "expected"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_command_example(cli, database, monkeypatch, command, expected):
    monkeypatch.chdir(ROOT)
    # The ingested sample gives the same rows, and is read only once.
    arguments = [f"--db={database}" if word == "--sample" else word for word in shlex.split(command)]
    result = cli(*arguments, "--format", "table")
    assert result.stderr + result.stdout == expected


def test_first_readme_command_runs_on_the_sample(cli):
    result = cli(*find_all(r"\.venv/bin/distsim ([^\n]*)", "README.md")[0].split())
    assert len(result.rows) == 100
    assert result.stderr == "No source named, so this is the bundled sample of Aozora Bunko.\n"


def test_readme_commands_run_on_own_text(cli, tmp_path):
    (tmp_path / "texts").mkdir()
    verbs = ["見る", "飼う", "探す", "呼ぶ", "洗う", "描く"]
    text = "".join(f"{noun}を{verb}。\n" for noun in "犬猫" for verb in verbs) + "雨が降る。\n" * 100
    (tmp_path / "texts/a.txt").write_text(text, "utf-8")
    blocks = "".join(find_all(r"```sh\n(.*?)```", "README.md"))
    commands = [shlex.split(line, comments=True) for line in re.findall(r"^distsim (.*)", blocks, re.M)]
    results = {command[0]: cli(*command) for command in commands if command != ["serve"]}
    assert {result.status for result in results.values()} == {0}
    assert results["similar"].rows[0][:3] == ["犬", "1", "猫"]
    assert results["examples"].rows[0][:3] == ["texts/a.txt", "2", "犬を飼う。"]


def format_markdown(result):
    def format_cell(value):
        return str(round(value, 6) if isinstance(value, float) else value)

    header, *rows = result
    return "".join(
        f"| {' | '.join(map(format_cell, row))} |\n" for row in [header, ["---"] * len(header), *rows]
    )


@pytest.mark.parametrize("is_old_duckdb", [False, True])
def test_sql_examples(database, is_old_duckdb):
    queries, expected = zip(*QUERIES, strict=True)
    results = (
        run_queries_in_old_duckdb(database, queries)
        if is_old_duckdb
        else run_queries(sys.executable, database, queries)
    )
    assert list(map(format_markdown, results)) == list(expected)


def test_every_macro_is_documented(database):
    documented = find_all(r"\| `(\w+)\(([a-z, ]*)\)` \| `([^`]*)` \| `([^`]*)` \|", "docs/sql.md")
    calls = [f"from {name}({re.sub('[a-z]+', 'null', words)}) limit 0" for name, words, *_ in documented]
    headers = [" ".join(header) for (header,) in run_queries(sys.executable, database, calls)]
    macros = compile_macros(FORMAT_1_MODELS | TEXT_MODELS, "simpson-jaccard")
    assert [(name, columns, options.split()) for name, _, columns, options in documented] == [
        (macro.name, header, re.findall(r"(\w+) :=", macro.arguments))
        for macro, header in zip(macros, headers, strict=True)
    ]


def test_python_examples(tmp_path):
    programs, expected = zip(*PROGRAMS, strict=True)
    process = subprocess.run(
        [sys.executable, "-c", "\n".join(programs)], cwd=tmp_path, capture_output=True, text=True
    )
    assert (process.returncode, process.stdout) == (0, "".join(expected)), process.stderr


def test_every_command_has_a_section():
    sections = find_all(r"\n## (\w+)\n", "docs/commands.md")
    assert sections[0] == "query"
    assert sorted(sections) == sorted(COMMAND_MODULES)


def test_links_resolve():
    broken = []
    for page in [*ROOT.glob("*.md"), ROOT / "data/README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            headings = (
                re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                if anchor and target.is_file()
                else []
            )
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
