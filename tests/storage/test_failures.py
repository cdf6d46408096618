"""A write is all or nothing, in real processes that fail or are stopped."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest

import distsim
from distsim.storage.locking import is_write_pending
from support.counts import format_rows, read_counts, sum_rows, write_ncv
from support.generators import MINIMAL_THRESHOLDS, generate_rows
from support.processes import COMMAND, limit_resource, posix_only, run_process, use_local_tmpdir

pytestmark = posix_only

DB = Path("distsim.duckdb")
A, B = generate_rows(1), generate_rows(2, noun_count=1500, verb_count=300, max_contexts=40)

# Runs distsim, which sends itself a signal when a given function of storage/update.py returns.
SIGNALLING_SCRIPT = """
import os, signal, sys
from distsim import cli
from distsim.storage import update

number, name = int(sys.argv.pop(1)), sys.argv.pop(1)
original = getattr(update, name)
setattr(update, name, lambda *arguments: (original(*arguments), os.kill(os.getpid(), number)))
signal.signal(signal.SIGINT, signal.default_int_handler)
cli.main()
"""


@pytest.fixture(autouse=True)
def count_files(cli, monkeypatch):
    write_ncv(Path("b.ncv"), B)
    use_local_tmpdir(monkeypatch)


@pytest.fixture(scope="module")
def saved_database(tmp_path_factory):
    directory = tmp_path_factory.mktemp("saved")
    distsim.ingest(write_ncv(directory / "a.ncv", A), db=directory / DB)
    with distsim.open(db=directory / DB, writable=True) as corpus:
        corpus.thesaurus(save=True, **MINIMAL_THRESHOLDS)
    return directory / DB


@pytest.fixture
def initial_tables(count_files, saved_database):
    shutil.copyfile(saved_database, DB)
    return read_tables()


def read_tables(*names):
    """Return the rows of the named tables, or of all."""
    with duckdb.connect(DB, read_only=True) as connection:
        tables = connection.execute("select schema_name || '.' || table_name from duckdb_tables()").fetchall()
        return {
            name: connection.sql(f"from {name} order by all").fetchall() for name in names or sum(tables, ())
        }


def ingest_with_signal(number, function_name, *options):
    command = [
        sys.executable,
        "-c",
        SIGNALLING_SCRIPT,
        str(number.value),
        function_name,
        "ingest",
        "b.ncv",
        *options,
    ]
    process = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert "Traceback" not in process.stderr
    return process


def test_bad_line_in_the_last_file(cli, initial_tables):
    Path("bad.ncv").write_text(format_rows(A) + "犬\tを\n")
    result = cli("ingest", "b.ncv", "bad.ncv", "--replace")
    assert (result.status, f"bad.ncv, line {len(A) + 1}" in result.stderr) == (1, True)
    assert cli("ingest", "bad.ncv", "--db", "new.duckdb").status == 1
    assert read_tables() == initial_tables
    assert sorted(os.listdir()) == ["b.ncv", "bad.ncv", DB.name, "tmp"]


def test_sigterm_while_reading(initial_tables):
    with subprocess.Popen(
        [*COMMAND, "ingest", "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdin.write(format_rows(B).encode())  # More than a pipe holds, so the process is reading.
        process.stdin.flush()
        assert read_counts(db=DB) == sum_rows(A)
        process.terminate()
        assert process.communicate()[1] == b""
    assert (process.returncode, os.listdir("tmp")) == (130, [])
    assert read_tables() == initial_tables


def test_sigint_before_the_commit(initial_tables):
    assert ingest_with_signal(signal.SIGINT, "write_definitions", "--replace").returncode == 130
    assert read_tables() == initial_tables
    assert (sorted(os.listdir()), os.listdir("tmp")) == (["b.ncv", DB.name, "tmp"], [])


def test_sigint_after_the_commit_reports_the_success():
    process = ingest_with_signal(signal.SIGINT, "publish_file")
    assert (process.returncode, process.stderr) == (0, f"Added {len(B):,} rows from 1 file to {DB}.\n")
    assert read_counts(db=DB) == sum_rows(B)


def test_killed_first_ingest_leaves_no_database():
    assert ingest_with_signal(signal.SIGKILL, "write_definitions").returncode == -signal.SIGKILL
    assert sorted(os.listdir()) == ["b.ncv", "tmp"]


def test_build_killed_at_random_moments():
    Path("a.txt").write_text("犬が走る。\n")
    distsim.build("a.txt", db="initial.duckdb")
    Path("a.txt").write_text("白い猫が庭で眠る。\n" * 500)
    views = ("counts", "sentences", "examples", "neighbours")

    def start_build():
        """Start a build from the initial state, and return when it is about to write."""
        Path(f"{DB}.wal").unlink(missing_ok=True)
        shutil.copyfile("initial.duckdb", DB)
        process = subprocess.Popen([*COMMAND, "build", "a.txt"], stderr=subprocess.DEVNULL)
        while process.poll() is None and not Path(f"{DB}.wal").exists():
            time.sleep(0.001)
        return process

    with start_build() as process:
        start = time.monotonic()
        while is_write_pending(DB):
            time.sleep(0.001)
        write_seconds = time.monotonic() - start
    final_state = read_tables(*views)
    shutil.copyfile("initial.duckdb", DB)
    initial_state = read_tables(*views)
    assert (process.returncode, final_state != initial_state) == (0, True)
    rng = random.Random(0)
    for fraction in (rng.uniform(0, 0.7), rng.uniform(0.7, 0.9), rng.uniform(0.9, 1)):
        with start_build() as process:
            time.sleep(fraction * write_seconds)
            process.kill()
        assert read_tables(*views) in (initial_state, final_state)
    distsim.build("a.txt")
    assert read_tables(*views) == final_state


def test_disk_too_full_to_commit(initial_tables):
    process = run_process("ingest", "b.ncv", preexec_fn=limit_resource("RLIMIT_FSIZE", 100_000))
    assert (process.returncode, "free space" in process.stderr) == (1, True)
    assert (read_tables(), os.listdir("tmp")) == (initial_tables, [])


def test_disk_that_fills_after_the_commit(initial_tables):
    process = run_process("ingest", "b.ncv", preexec_fn=limit_resource("RLIMIT_FSIZE", DB.stat().st_size))
    assert process.returncode == 0
    assert read_counts(db=DB) == sum_rows(A + B)
    assert distsim.ingest("b.ncv") == 0


def test_full_disk_leaves_no_new_database():
    process = run_process("ingest", "b.ncv", preexec_fn=limit_resource("RLIMIT_FSIZE", 1_800_000))
    assert (process.returncode, "free space" in process.stderr, "saved" in process.stderr) == (1, True, False)
    assert (sorted(os.listdir()), os.listdir("tmp")) == (["b.ncv", "tmp"], [])
