"""A model gives the same rows whether its dependencies compile to tables, CTEs or subqueries."""

import jinja2
import pytest

from distsim.core.settings import Settings
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.parallel import run_parallel_statements
from distsim.engine.runner import SOURCE_MODELS, Runner
from distsim.engine.templates import compile_model
from support import oracle
from support.generators import MINIMAL_THRESHOLDS, generate_rows

ROWS = generate_rows(1)
OPTIONS = MINIMAL_THRESHOLDS | {"particles": 4}


@pytest.fixture
def runner():
    with DuckDBEngine(threads=2) as engine:
        engine.execute("create table counts(noun text, particle text, verb text, count int)")
        engine.connection.executemany("insert into counts values (?, ?, ?, ?)", ROWS)
        yield Runner(engine).bind(Settings.from_options(**OPTIONS), per_word=True)


def test_ctes_subqueries_and_tables_agree(runner):
    expected = oracle.rank_neighbours(ROWS, **OPTIONS)
    assert runner.fetch_rows("ranking") == expected
    assert runner.run_script("ranking") == expected
    for model in SOURCE_MODELS:
        runner = runner.materialize(model)
    runner.engine.drop_tables("counts")
    assert runner.fetch_rows("ranking") == expected


def test_undefined_template_variable_is_an_error():
    with pytest.raises(jinja2.UndefinedError, match="per_word"):
        compile_model("ranking")


def test_failed_statement_cancels_the_others(runner):
    def run_job(worker, sql):
        worker.engine.execute(sql)

    jobs = ["select sum(hash(range)) from range(1000000000000000)", "select error('failed job')"]
    with pytest.raises(Exception, match="failed job"):
        run_parallel_statements(runner, jobs, run_job)
    assert runner.engine.fetch_scalar("select current_setting('threads')") == 2
