"""Running queries on a database in an interpreter that has DuckDB but not distsim."""

import json
import os
import subprocess

from support.processes import require_program

_SCRIPT = """
import duckdb, json, sys
assert duckdb.__version__.startswith(sys.argv[2]), duckdb.__version__
with duckdb.connect(sys.argv[1], read_only=True) as connection:
    connection.execute("set enable_progress_bar = false")
    results = []
    for query in json.load(sys.stdin):
        rows = connection.execute(query).fetchall()
        results.append([[column[0] for column in connection.description], *rows])
json.dump(results, sys.stdout)
"""


def run_queries(python, database, queries, version=""):
    """Return the header and the rows of each query."""
    command = [python, "-I", "-c", _SCRIPT, database, version]
    process = subprocess.run(command, input=json.dumps(queries), capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def run_queries_in_old_duckdb(database, queries):
    python = require_program(
        os.environ.get("OLD_DUCKDB_PYTHON"), "set OLD_DUCKDB_PYTHON to a Python with DuckDB 1.4"
    )
    return run_queries(python, database, queries, "1.4.")
