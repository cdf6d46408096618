"""The database file: its format, its migration, its locks, and the user's own objects in it."""

import hashlib
import lzma
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import distsim
from distsim.storage import database, update
from distsim.storage.locking import is_write_pending
from support import oracle
from support.counts import HEADER, ROWS, read_counts, sum_rows, to_tuples, write_ncv
from support.generators import MINIMAL_FLAGS, MINIMAL_THRESHOLDS, generate_rows
from support.plain_duckdb import run_queries_in_old_duckdb
from support.processes import posix_only

DB = Path("distsim.duckdb")
A, B = generate_rows(1), generate_rows(2, noun_count=45, verb_count=9, particle_count=10)
SIMILAR = "similar_to('犬', beta := 0, min_contexts := 1, min_shared := 1)"
TEXT = "白い犬が公園を走る。\n黒い猫が庭で眠る。\n"


@pytest.fixture(autouse=True)
def count_files(cli, monkeypatch):
    write_ncv(Path("a.ncv"), A)
    write_ncv(Path("b.ncv"), B)
    monkeypatch.setattr(database, "READ_TIMEOUT_SECONDS", 0.05)
    monkeypatch.setattr(database, "WRITE_TIMEOUT_SECONDS", 0.05)


@pytest.fixture(scope="module")
def database_of_a(tmp_path_factory):
    directory = tmp_path_factory.mktemp("ingested")
    distsim.ingest(write_ncv(directory / "a.ncv", A), db=directory / DB)
    return directory / DB


@pytest.fixture
def ingested(count_files, database_of_a):
    shutil.copyfile(database_of_a, DB)


def get_expected_neighbours(rows):
    return [row for row in oracle.rank_neighbours(rows, **MINIMAL_THRESHOLDS) if row[0] == "犬"]


def unpack_fixture(version):
    DB.write_bytes(lzma.decompress((Path(__file__).parent / f"format-{version}.duckdb.xz").read_bytes()))


def list_uncommented_objects(sql):
    return sql("""
        select table_name from duckdb_tables() where coalesce(comment, '') = ''
        union all select view_name from duckdb_views() where not internal and coalesce(comment, '') = ''
        union all select table_name || '.' || column_name from duckdb_columns()
        where not internal and coalesce(comment, '') = ''
    """)


def test_user_objects_survive_every_write(cli, sql, ingested):
    # Names that distsim uses too, for another kind of object or in another schema.
    tables = ["mine", "nouns", "scored", "signatures", "documents", "store.counts", "distsim_mine.words"]
    sql(
        "create schema store; create schema distsim_mine;"
        + "".join(f"create table {t} as select 7;" for t in tables)
    )
    sql(f"create view total as select sum(count) from counts; create view dogs as from {SIMILAR}")
    sql("create macro counts() as 7")
    assert cli("thesaurus", "--save", "--db", DB, *MINIMAL_FLAGS).status == 0
    assert "Removed the saved neighbours" in cli("ingest", "b.ncv", "--replace").stderr
    assert [sql(f"from {table}") for table in tables] == [[(7,)]] * len(tables)
    assert sql("select *, counts() from total") == [(sum(row[3] for row in B), 7)]
    assert sql("from dogs") == get_expected_neighbours(B)
    assert sql("from duckdb_tables() where table_name like 'neighbours%'") == []
    assert sql("select count(*) from duckdb_schemas() where schema_name similar to 'distsim_[0-9a-f]+'") == [
        (1,)
    ]


def test_names_that_the_user_took_are_not_replaced(cli, sql, ingested):
    sql("create table Neighbours as select 7; create table sentences as select 7")
    Path("a.txt").write_text(TEXT)
    assert "table `neighbours` of your own" in cli("thesaurus", "--save", "--db", DB, *MINIMAL_FLAGS).stderr
    assert "table `sentences` of your own" in cli("build", "a.txt").stderr
    sql("drop view counts; create table counts as select 7")
    assert "table `counts` of your own" in cli("ingest", "b.ncv", "--replace").stderr
    assert sql("from neighbours union all from counts union all from sentences") == [(7,)] * 3
    assert read_counts(db=DB) == sum_rows(A)


def test_macro_never_returns_the_rows_of_another_database(ingested):
    shutil.copyfile(DB, "b.duckdb")
    distsim.ingest("b.ncv", db="b.duckdb", replace=True)
    with duckdb.connect() as connection:
        connection.execute(f"attach '{DB}' as a (read_only); attach 'b.duckdb' as b (read_only); use a")
        assert connection.sql(f"from {SIMILAR}").fetchall() == get_expected_neighbours(A)
        with pytest.raises(duckdb.CatalogException):
            connection.sql(f"from b.{SIMILAR}").fetchall()
        connection.execute("use b")
        assert connection.sql(f"from {SIMILAR}").fetchall() == get_expected_neighbours(B)


def create_sqlite(source):
    with closing(sqlite3.connect(DB)) as connection:
        connection.execute("create table counts(x)")


def create_other_duckdb(source):
    duckdb.connect(DB).execute("create table counts as select 1").close()


def create_newer_format(source):
    shutil.copyfile(source, DB)
    duckdb.connect(DB).execute("update distsim_store.format set version = 99").close()


@pytest.mark.parametrize(
    ("create", "message"),
    [
        (lambda source: write_ncv(DB, A), "is not a distsim database"),
        (lambda source: DB.touch(), "is not a distsim database"),
        (create_sqlite, "is not a distsim database"),
        (create_other_duckdb, "is a DuckDB database, but not distsim's"),
        (create_newer_format, "has format 99, but this distsim reads formats up to 2. Upgrade"),
        (lambda source: DB.write_bytes(source.read_bytes()[:100]), "truncated"),
        (lambda source: DB.write_bytes(source.read_bytes()[:1_000_000]), "truncated"),
        (lambda source: DB.write_bytes(source.read_bytes()[:100].ljust(50_000, b"x")), "damaged"),
        (
            lambda source: DB.write_bytes(source.read_bytes().replace("動く".encode(), "働く".encode())),
            "damaged",
        ),
    ],
)
def test_unusable_file_is_refused_and_unchanged(cli, database_of_a, create, message):
    create(database_of_a)
    expected = DB.read_bytes(), sorted(os.listdir())
    for command in (["ingest", "b.ncv"], ["export", "counts", "-o", "-"]):
        result = cli(*command, "--db", DB)
        assert (result.status, message in result.stderr) == (1, True), result.stderr
    assert (DB.read_bytes(), sorted(os.listdir())) == expected


def test_mistaken_paths(cli):
    assert "There is no database at nowhere.db" in cli("query", "--db", "nowhere.db").stderr
    assert "its directory does not exist" in cli("ingest", "a.ncv", "--db", "no/where.db").stderr
    assert "Nothing to ingest" in cli("ingest").stderr
    assert sorted(os.listdir()) == ["a.ncv", "b.ncv"]


def test_empty_duckdb_file_is_adopted(ingest):
    duckdb.connect(DB).close()
    with pytest.raises(distsim.DistsimError, match="holds no counts yet"):
        distsim.open(db=DB)
    ingest("a.ncv")
    assert read_counts(db=DB) == sum_rows(A)


def test_wal_of_a_deleted_database_is_not_replayed(ingest, sql, ingested):
    sql("pragma disable_checkpoint_on_shutdown; delete from distsim_store.scored")
    DB.unlink()
    assert "left by an earlier database" in ingest("b.ncv")
    assert read_counts(db=DB) == sum_rows(B)


@posix_only
def test_new_database_and_wal_are_not_more_open_than_their_sources(build, monkeypatch):
    Path("a.txt").write_text(TEXT)
    Path("a.txt").chmod(0o600)
    build("a.txt")
    wal_modes, write_definitions = [], update.write_definitions

    def record_wal_mode(*arguments):
        write_definitions(*arguments)
        wal_modes.append(Path(f"{DB}.wal").stat().st_mode & 0o777)

    monkeypatch.setattr(update, "write_definitions", record_wal_mode)
    Path("b.txt").write_text("猫が鳴く。")
    build("b.txt")
    assert [DB.stat().st_mode & 0o777, *wal_modes] == [0o600, 0o600]


@pytest.mark.parametrize("version", [1, 2])
def test_released_format_is_read_without_a_change(sql, version):
    unpack_fixture(version)
    content = DB.read_bytes()
    with distsim.open(db=DB) as corpus:
        assert to_tuples(corpus.query(**MINIMAL_THRESHOLDS)) == oracle.rank_pairs(A, **MINIMAL_THRESHOLDS)
        assert to_tuples(corpus.similar("犬", **MINIMAL_THRESHOLDS)) == get_expected_neighbours(A)
        with pytest.raises(distsim.DistsimError, match="has counts but no sentences"):
            corpus.examples("犬")
    assert DB.read_bytes() == content
    assert sql("select version from distsim_store.format") == [(version,)]


@pytest.mark.parametrize(
    ("command", "added_rows"),
    [
        (["ingest", "a.ncv", "grown.ncv"], ROWS),
        (["thesaurus", "--save", *MINIMAL_FLAGS], []),
        (["build", "a.txt"], [("象", "が", "歩く", 1)]),
    ],
    ids=["ingest", "save", "build"],
)
def test_format_1_migrates_whole_on_the_first_write(cli, sql, command, added_rows):
    unpack_fixture(1)
    write_ncv(Path("grown.ncv"), A + ROWS)
    Path("a.txt").write_text("象が歩く。")
    sql("create view dogs as from similar_to('犬', min_contexts := 1); create table mine as select 7")
    list_columns = """
        select table_name, list(column_name || ' ' || data_type order by column_index) from duckdb_columns()
        where schema_name = 'distsim_store' or table_name in ('counts', 'associations') group by all
    """
    columns, inputs = dict(sql(list_columns)), sql("from distsim_store.ingested")
    assert cli(*command, "--db", DB).status == 0
    assert sql("select version from distsim_store.format") == [(2,)]
    assert sorted(sql("from counts")) == sum_rows(A + added_rows)
    assert columns.items() <= dict(sql(list_columns)).items()
    assert sql("from distsim_store.ingested")[:1] == inputs
    assert sql("from mine") == [(7,)]
    sql("drop view dogs; drop table mine")
    assert list_uncommented_objects(sql) == []


def test_parquet_file_recorded_by_format_1_is_skipped(ingest, sql):
    unpack_fixture(1)
    pq.write_table(pa.table(list(zip(*A, strict=True)), HEADER, None), "a.parquet")
    sha256 = hashlib.sha256(Path("a.parquet").read_bytes()).hexdigest()
    sql(f"update distsim_store.ingested set sha256 = '{sha256}'")
    assert "Skipped a.parquet" in ingest("a.parquet")


def test_old_duckdb_reads_a_built_database(cli, sql, ingested):
    Path("a.txt").write_text(TEXT)
    assert cli("build", "a.txt").status == 0
    names = [
        "counts",
        "associations",
        "neighbours",
        "sentences",
        "examples",
        "examples('犬')",
        "similar_to('犬')",
    ]
    queries = [f"from {name} order by all" for name in names] + ["select source from documents"]
    expected = [sql(query) for query in queries]
    assert all(expected)
    assert [list(map(tuple, rows[1:])) for rows in run_queries_in_old_duckdb(DB, queries)] == expected
    assert list_uncommented_objects(sql) == []


@contextmanager
def open_in_another_process(read_only):
    script = f"import duckdb; connection = duckdb.connect('{DB}', {read_only}); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as shell:
        assert shell.stdout.readline()
        try:
            yield
        finally:
            shell.communicate(b"\n")


def can_lock_in_another_process(mode):
    script = f"import fcntl; fcntl.lockf(open('{DB}', 'rb+'), fcntl.{mode} | fcntl.LOCK_NB)"
    return subprocess.run([sys.executable, "-S", "-c", script], capture_output=True).returncode == 0


@posix_only
@pytest.mark.parametrize("writable", [False, True])
def test_lock_holds_while_other_descriptors_are_closed(ingested, writable):
    os.link(DB, "link.duckdb")
    with distsim.open(db=DB, writable=writable):
        for path in (DB, "link.duckdb"):
            with pytest.raises(distsim.DistsimError, match=r"open elsewhere in this program|is locked"):
                distsim.open(db=path, writable=True)
        if not writable:
            assert read_counts(db=DB) == sum_rows(A)
        shutil.copyfile(DB, "backup.duckdb")
        assert not can_lock_in_another_process("LOCK_EX")
        assert can_lock_in_another_process("LOCK_SH") != writable
    assert can_lock_in_another_process("LOCK_EX")


@pytest.mark.parametrize(("read_only", "command"), [(False, ["query"]), (True, ["ingest", "b.ncv"])])
def test_lock_timeout_is_explained(cli, ingested, read_only, command):
    with open_in_another_process(read_only):
        result = cli(*command, "--db", DB)
    assert result.status == 1
    assert "is locked by another process, such as an open DuckDB shell" in result.stderr


def test_writer_waits_for_a_reader_and_announces_itself(ingest, ingested, monkeypatch):
    monkeypatch.setattr(database, "WRITE_TIMEOUT_SECONDS", 60)
    is_committing, commit = threading.Event(), update.Update.commit
    monkeypatch.setattr(update.Update, "commit", lambda *arguments: is_committing.set() or commit(*arguments))
    with ThreadPoolExecutor(1) as executor, open_in_another_process(read_only=True):
        writer = executor.submit(ingest, "b.ncv")
        assert is_committing.wait(60)
        while not (is_write_pending(DB) or writer.done()):
            time.sleep(0.01)
        assert not writer.done()
    assert "Added" in writer.result()
    assert not is_write_pending(DB)
    assert read_counts(db=DB) == sum_rows(A + B)


@pytest.mark.parametrize("exists", [False, True], ids=["first ingest", "later ingest"])
def test_second_of_two_concurrent_writers_is_refused(ingest, monkeypatch, exists):
    if exists:
        ingest(write_ncv(Path("first.ncv"), ROWS))
    name = "attach_writer" if exists else "publish_file"
    original = getattr(update, name)

    def ingest_another_file_first(*arguments):
        monkeypatch.setattr(update, name, original)
        ingest("b.ncv")
        return original(*arguments)

    monkeypatch.setattr(update, name, ingest_another_file_first)
    with pytest.raises(distsim.DistsimError, match="in the meantime, so nothing was added"):
        ingest("a.ncv")
    assert read_counts(db=DB) == sum_rows(ROWS * exists + B)
