"""Parsing the command line, and choosing the source when none is named."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import distsim
from distsim.cli.application import COMMAND_MODULES, run_command
from support.counts import HEADER, ROWS, format_rows, sum_rows, write_ncv
from support.processes import posix_only, run_process

EXPORT = ["export", "counts", "-o", "out.tsv"]
EXPECTED = format_rows([HEADER, *sum_rows(ROWS)])


@pytest.fixture(autouse=True)
def count_file(cli):
    write_ncv(Path("in.ncv"), ROWS)


@pytest.mark.parametrize("name", COMMAND_MODULES)
def test_every_command_has_help(cli, name):
    result = cli(name, "--help")
    assert (result.status, result.stderr) == (0, "")
    assert f"distsim {name}" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "option"),
    [
        ("query --db a --db b", "--db"),
        ("ingest in.ncv --db=a --db b", "--db"),
        ("query in.ncv -o a --output b", "--output"),
        ("similar 犬 in.ncv --words a --words b", "--words"),
        ("brackets clean in.ncv --model a --model b", "--model"),
    ],
)
def test_two_paths_for_one_option_are_rejected(cli, arguments, option):
    assert cli(*arguments.split()) == (1, "", f"Error: {option} takes one path, but was given a and b.\n")
    assert os.listdir() == ["in.ncv"]


@pytest.mark.parametrize("piped", [b"", format_rows().encode()], ids=["failed producer", "data"])
def test_pipe_beside_a_database_is_ambiguous(piped):
    distsim.ingest("in.ncv")
    process = run_process(*EXPORT, input=piped)
    assert process.returncode == 1
    assert process.stderr.endswith("Pass - to read standard input, or --db distsim.duckdb.\n")
    assert not Path("out.tsv").exists()


@posix_only
def test_terminal_and_dev_null_are_not_pipes():
    distsim.ingest("in.ncv")
    controller, terminal = os.openpty()
    for stdin in (subprocess.DEVNULL, terminal):
        assert run_process(*EXPORT, stdin=stdin).stderr == "Using distsim.duckdb.\n"
        assert Path("out.tsv").read_text("utf-8") == EXPECTED
    os.close(controller)
    os.close(terminal)


def test_pipe_is_the_source_without_a_database():
    assert "No counts to read" in run_process(*EXPORT, input=b"").stderr
    assert (
        run_process(*EXPORT, input=format_rows().encode()).stderr == "Reading counts from standard input.\n"
    )
    assert Path("out.tsv").read_text("utf-8") == EXPECTED


def test_two_kinds_of_source_are_rejected(cli):
    assert cli(*EXPORT, "in.ncv", "--sample").stderr.startswith("Error: Name one source")


def test_wildcards_are_expanded_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["distsim", *EXPORT, "*.ncv"])
    monkeypatch.setattr(typer.core, "os", type("WindowsOs", (), {**vars(os), "name": "nt"}))
    assert run_command() == 0
    assert Path("out.tsv").read_text("utf-8") == EXPECTED


@pytest.mark.parametrize(
    "option",
    [
        "--top=0",
        "--top=99999999999999999999",
        "--top=many",
        "--min-count=0",
        "--min-contexts=-1",
        "--min-shared=0",
        "--min-score=nan",
        "--beta=inf",
        "--particles=5",
        "--pos=adverb",
        "--threads=0",
        "--threads=100000",
        "--memory-limit=lots",
        "--memory-limit=1２GB",
        "--memory-limit=0.0001GB",
        "--encoding=rot13",
        "--format=xml",
    ],
)
def test_invalid_option_is_named(cli, option):
    result = cli("query", "in.ncv", option)
    assert (result.status in (1, 2), result.stdout) == (True, "")
    assert option.split("=")[0] in result.stderr
