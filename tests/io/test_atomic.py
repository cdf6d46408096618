"""An output file appears whole or not at all, and replaces no input."""

import os
from pathlib import Path

import pytest

import distsim
from distsim.io.atomic import open_output
from support.counts import write_ncv
from support.generators import MINIMAL_FLAGS, generate_rows
from support.processes import limit_resource, posix_only, run_process, use_local_tmpdir

QUERY = ["query", "a.ncv", *MINIMAL_FLAGS]


@pytest.fixture(autouse=True)
def count_file(cli, monkeypatch):
    write_ncv(Path("a.ncv"), generate_rows(1))
    use_local_tmpdir(monkeypatch)


def list_created_files():
    return sorted({*os.listdir(), *os.listdir("tmp")} - {"a.ncv", "tmp"})


def test_output_never_replaces_an_input_or_a_database(cli):
    distsim.ingest("a.ncv", db="db.tsv")
    Path("words.txt").write_text("犬\n")
    Path("link.tsv").symlink_to("a.ncv")
    os.link("a.ncv", "hard.tsv")
    contents = {path: path.read_bytes() for path in Path().glob("*.*")}
    for arguments in (
        ["a.ncv", "-o", "tmp/../a.ncv"],
        ["a.ncv", "-o", "link.tsv"],
        ["a.ncv", "-o", "hard.tsv"],
        [".", "-o", "a.ncv"],
        ["a.ncv", "--words", "words.txt", "-o", "words.txt"],
        ["--db", "db.tsv", "-o", "db.tsv"],
        ["a.ncv", "-o", "db.tsv"],
    ):
        assert "would be lost" in cli("query", *arguments).stderr
    with open("a.ncv") as stream:
        assert "would be lost" in run_process("query", "-o", "a.ncv", stdin=stream).stderr
    assert {path: path.read_bytes() for path in contents} == contents


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("tmp", "tmp is a directory"),
        ("no/o.tsv", "its directory does not exist"),
        ("o.docx", "o.docx names no known format"),
    ],
)
def test_unusable_output_is_refused_before_the_counts_are_read(cli, name, message):
    Path("a.ncv").write_text("invalid")
    assert message in cli(*QUERY, "--output", name).stderr
    assert list_created_files() == []


@posix_only
@pytest.mark.parametrize("name", ["o.tsv", "o.parquet", "o.table"])
def test_full_disk_keeps_the_earlier_output(name):
    Path(name).write_text("earlier")
    process = run_process(*QUERY, "--output", name, preexec_fn=limit_resource("RLIMIT_FSIZE", 1000))
    assert process.returncode == 1
    assert "too large" in process.stderr
    assert Path(name).read_text() == "earlier"
    assert list_created_files() == [name]


@posix_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_full_disk_behind_standard_output_is_one_error(unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with open("o.table", "wb") as file:
        limit = limit_resource("RLIMIT_FSIZE", 1000)
        process = run_process(*QUERY, "--format", "table", stdout=file, preexec_fn=limit)
    assert (process.returncode, len(process.stderr.splitlines())) == (1, 1)


def test_interrupt_leaves_no_partial_output():
    with pytest.raises(KeyboardInterrupt), open_output(Path("o.tsv")) as stream:
        stream.write(b"partial")
        raise KeyboardInterrupt
    assert list_created_files() == []


@posix_only
@pytest.mark.parametrize("name", ["o.tsv", "o.tsv.gz"])
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_temporary_file_is_never_more_open_than_its_target(name, mode):
    Path(name).touch()
    os.chmod(name, mode)
    with open_output(Path(name)):
        (temporary_path,) = Path().glob(".*")
        assert temporary_path.stat().st_mode & 0o777 & ~mode == 0
    assert os.stat(name).st_mode & 0o777 == mode


@posix_only
def test_new_output_follows_the_umask(cli):
    cli(*QUERY, "--output", "o.tsv")
    assert os.stat("o.tsv").st_mode == os.stat("a.ncv").st_mode


@posix_only
def test_symbolic_link_is_followed(cli):
    Path("link.tsv").symlink_to("o.tsv")
    cli(*QUERY, "--output", "link.tsv")
    assert Path("o.tsv").read_text() == cli(*QUERY).stdout


@posix_only
def test_dev_stdout_appends_to_a_redirected_file(cli):
    Path("log").write_text("earlier\n")
    with open("log", "ab") as log:
        run_process(*QUERY, "--output", "/dev/stdout", stdout=log)
    assert Path("log").read_text() == "earlier\n" + cli(*QUERY).stdout


def test_closed_pipe_is_no_error():
    read_end, write_end = os.pipe()
    os.close(read_end)
    process = run_process(*QUERY, stdout=write_end)
    os.close(write_end)
    assert (process.returncode, process.stderr) == (0, "")
    assert list_created_files() == []
