"""What only `--engine spark` has: output directories, rejected options and its session."""

import json
import os
import subprocess
import sys

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from distsim import DistsimError
from distsim.engine.result import Result
from distsim.spark import writers
from distsim.spark.corpus import open_queries
from distsim.spark.engine import SparkEngine
from distsim.spark.paths import find_input_files
from distsim.spark.session import translate_spark_errors
from support import oracle
from support.counts import write_ncv
from support.generators import MINIMAL_FLAGS, MINIMAL_THRESHOLDS, generate_rows
from support.processes import COMMAND

pytestmark = pytest.mark.xdist_group("spark")
SPARK = ["--engine", "spark"]
ROWS = generate_rows(3)


@pytest.fixture(autouse=True)
def count_file(tmp_path):
    return write_ncv(tmp_path / "in.ncv", ROWS)


def read_parquet(pattern):
    relation = duckdb.connect().read_parquet(pattern)
    return relation.columns, relation.types, relation.fetchall()


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


@pytest.mark.parametrize("what", ["associations", "signatures", "pairs", "thesaurus"])
def test_a_directory_reads_as_the_local_export(cli, spark, tmp_path, what):
    command = ["export", what, "in.ncv", *MINIMAL_FLAGS, "--particles", 4]
    assert cli(*command, "-o", "local.parquet").status == 0
    assert cli(*command, *SPARK, "-o", "the parts.parquet") == (0, "", "")
    assert read_parquet("the parts.parquet/*.parquet") == read_parquet("local.parquet")
    record = (tmp_path / "the parts.parquet" / "_distsim.json").read_text("utf-8")
    assert json.loads(record) == json.loads(pq.read_metadata("local.parquet").metadata[b"distsim"])


def test_standard_output_has_the_local_bytes(cli, spark):
    command = ["thesaurus", "in.ncv", *MINIMAL_FLAGS, "--min-score", 0.4]
    actual = cli(*command, *SPARK)
    assert actual == cli(*command)
    assert (
        len(actual.rows)
        == sum(row[3] >= 0.4 for row in oracle.rank_neighbours(ROWS, **MINIMAL_THRESHOLDS))
        > 0
    )


def test_its_own_directory_is_replaced_and_read_back(cli, spark, tmp_path):
    write_ncv(tmp_path / "first.ncv", ROWS[:5])
    uri = f"file://{tmp_path}/out [1]"
    assert cli("export", "counts", "first.ncv", *SPARK, "-o", "out [1]").status == 0
    assert cli("export", "counts", "in.ncv", *SPARK, "-o", uri).status == 0
    assert sorted(os.listdir()) == ["first.ncv", "in.ncv", "out [1]"]
    assert cli("export", "counts", uri, *SPARK, "-o", "back.tsv").status == 0
    expected = cli("export", "counts", "in.ncv", "-o", "-").stdout
    assert (tmp_path / "back.tsv").read_text("utf-8") == expected
    assert cli("export", "counts", "out [1]", "-o", "-").stdout == expected


def create_result(spark, sql):
    engine = SparkEngine(spark)
    engine.create_view("rows", sql, {})
    return Result(engine, "rows", {"kind": "test"})


def test_failed_write_leaves_the_old_directory(spark, tmp_path):
    write = writers.create_writer(spark, str(tmp_path / "out"), None, [])
    write(create_result(spark, "select * from range(4)"))
    before = read_files(tmp_path)
    failing = create_result(
        spark, "select if(id < 3, id, raise_error('task failure')) from range(0, 4, 1, 4)"
    )
    with pytest.raises(DistsimError, match=r"Spark failed: .*task failure"), translate_spark_errors():
        write(failing)
    assert read_files(tmp_path) == before
    assert sorted(os.listdir(tmp_path)) == ["in.ncv", "out"]


def test_remote_directory_is_replaced_only_if_distsim_wrote_it(spark, tmp_path):
    for row_count in (4, 2):
        writers.write_remote_directory(
            f"file://{tmp_path}/out", create_result(spark, f"select * from range({row_count})")
        )
    assert sorted(read_parquet(f"{tmp_path}/out/*.parquet")[2]) == [(0,), (1,)]
    with pytest.raises(DistsimError, match="holds files that distsim did not write"):
        writers.write_remote_directory(f"file://{tmp_path}", create_result(spark, "select 1"))


CONNECT_PROGRAM = """
import json, sys
from pyspark.sql import SparkSession
import distsim.spark

builder = SparkSession.builder.config("spark.connect.grpc.binding.address", "127.0.0.1")
spark = builder.remote("local[2]").getOrCreate()
with distsim.spark.open(sys.argv[1]) as corpus:
    pairs = corpus.query(beta=0, min_contexts=1, min_shared=1)
    corpus.signatures(beta=0, min_contexts=1)  # A later query must not change the earlier DataFrame.
    print(json.dumps(pairs.collect()))
assert spark.conf.get("spark.sql.variable.substitute") == "true" and not spark.catalog.listTables()
spark.stop()
"""


def test_spark_connect_session(spark, count_file):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYSPARK_GATEWAY")
    }
    process = subprocess.run(
        [sys.executable, "-c", CONNECT_PROGRAM, count_file], env=environment, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr[-3000:]
    actual = json.loads(process.stdout.splitlines()[-1])
    assert list(map(tuple, actual)) == oracle.rank_pairs(ROWS, **MINIMAL_THRESHOLDS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("data -o data", "holds an input"),
        ("data/a.ncv -o link", "holds an input"),
        ("in.ncv -o in.ncv", "is an input"),
        ("in.ncv -o in.ncv --format parquet", "holds an input"),
        ("data -o data/a.ncv", "is an input"),
        ("in.ncv -o data", "did not write"),
        ("in.ncv -o foreign", "did not write"),
        ("in.ncv -o _hidden.ncv --format parquet", "is a file"),
        ("in.ncv -o absent/out", "does not exist"),
        ("absent.ncv", "no such file"),
        ("_hidden.ncv", "starts with _"),
        ("empty", "holds no input files"),
        ("empty.ncv", "no counts"),
        ("commas.ncv", "tab-separated"),
        ("english.ncv", "particle column has none"),
        ("foreign", "needs the columns"),
        ("null.parquet", "the verb is missing"),
        ("damaged.parquet", "damaged.parquet"),
        ("in.ncv --master lokal", "--master must be"),
        ("/dev/null", "a pipe or device"),
        ("in.ncv --master local[7]", "differs from the session's"),
    ],
)
def test_invalid_request_is_named_and_changes_nothing(cli, spark, tmp_path, arguments, message):
    for directory in ("data", "foreign", "empty"):
        (tmp_path / directory).mkdir()
    (tmp_path / "link").symlink_to("data")
    write_ncv(tmp_path / "data" / "a.ncv", ROWS)
    write_ncv(tmp_path / "_hidden.ncv", ROWS)
    write_ncv(tmp_path / "empty.ncv", [])
    write_ncv(tmp_path / "commas.ncv", [["犬,が,走る,1"]])
    write_ncv(tmp_path / "english.ncv", [("dog", "subj", "run", 1)])
    write_ncv(tmp_path / "damaged.parquet", ROWS)
    pq.write_table(pa.table({"id": [1]}), tmp_path / "foreign" / "part-0.parquet")
    pq.write_table(
        pa.table({"noun": ["犬"] * 2, "particle": ["が"] * 2, "verb": ["走る", None]}), "null.parquet"
    )
    before = read_files(tmp_path)
    status, _, stderr = cli("query", *arguments.split(), *SPARK)
    assert status == 1 and message in stderr and "\tat " not in stderr
    assert read_files(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("query in.ncv --measure refined", "--measure refined"),
        ("query --db counts.duckdb", "--db"),
        ("query -", "Standard input"),
        ("query in.ncv --encoding cp932", "--encoding"),
        ("query in.ncv --skip-bad-lines", "--skip-bad-lines"),
        ("query in.ncv --threads 1", "--threads"),
        ("query in.ncv --memory-limit 1GB", "--memory-limit"),
        ("thesaurus in.ncv --save", "--save"),
        ("export solr in.ncv -o out.txt", "export solr"),
        ("export sudachi in.ncv -o out.txt", "export sudachi"),
    ],
)
def test_unsupported_option_is_named(cli, arguments, name):
    status, _, stderr = cli(*arguments.split(), *SPARK)
    assert status == 1 and f"{name} does not work with --engine spark" in stderr


def test_master_requires_spark(cli):
    status, _, stderr = cli("query", "in.ncv", "--master", "local")
    assert status == 1 and "Add --engine spark" in stderr


def test_without_java_one_line_says_what_to_install(count_file, tmp_path):
    environment = os.environ | {"PATH": str(tmp_path), "JAVA_HOME": ""}
    process = subprocess.run(
        [*COMMAND, "query", count_file, *SPARK], env=environment, capture_output=True, text=True
    )
    assert process.returncode == 1 and process.stderr.count("\n") == 1 and "Install Java 17" in process.stderr


def test_without_the_extra_only_spark_is_missing(count_file):
    program = "import sys; sys.modules['pyspark'] = None; from distsim.cli import main; main()"
    command = [sys.executable, "-c", program, "query", count_file, *MINIMAL_FLAGS]
    assert subprocess.run(command, capture_output=True).returncode == 0
    process = subprocess.run([*command, *SPARK], capture_output=True, text=True)
    assert (
        process.returncode == 1
        and process.stderr.count("\n") == 1
        and 'pip install ".[spark]"' in process.stderr
    )


def test_the_session_is_private_and_left_as_it_was(cli, spark):
    context = spark.sparkContext
    assert context.uiWebUrl is None
    assert context.getConf().get("spark.driver.bindAddress") == "127.0.0.1"
    spark.range(3).createOrReplaceTempView("triples")
    assert cli("export", "counts", "in.ncv", *SPARK, "-o", "-").status == 0
    assert spark.table("triples").count() == 3
    assert spark.conf.get("spark.sql.variable.substitute") == "true"


def test_one_frequent_context_is_spread_over_blocks(spark, tmp_path, monkeypatch):
    monkeypatch.setattr("distsim.spark.search.TILE_NOUNS", 50)
    rows = [(f"語{number}", "が", "ある", 1) for number in range(200)]
    files = find_input_files(spark, [str(write_ncv(tmp_path / "in.ncv", rows))])
    with open_queries(spark, files) as queries:
        engine = queries.query(**MINIMAL_THRESHOLDS).engine
        block_sizes = engine.fetch_rows(
            "select sum(size(probes) * size(partners)) from blocks group by block", {}
        )
    assert len(block_sizes) == 10 and max(block_sizes)[0] < 200 * 200 / 8
