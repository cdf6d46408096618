import shutil
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from distsim.core.errors import DistsimError
from distsim.storage.locking import announce_write
from distsim.web import pages
from distsim.web.app import create_app
from distsim.web.backend import Backend
from distsim.web.guards import HostPolicy
from distsim.web.jobs import JobRunner
from distsim.web.source import Source
from support.counts import write_ncv
from support.processes import posix_only, run_process
from support.servers import start_server

MAX_REQUEST_COUNT = 2000


@pytest.mark.parametrize("command", ["build", "ingest"])
def test_write_succeeds_during_requests_and_the_pages_show_it(tmp_path, built_database, command):
    database = Path(shutil.copy(built_database, tmp_path))
    (tmp_path / "build").write_text("鯨が泳ぐ。鳩が泳ぐ。")
    write_ncv(tmp_path / "ingest", [("鯨", "が", "泳ぐ", 1), ("鳩", "が", "泳ぐ", 1)])
    finished = threading.Event()

    def request_pages(index):
        statuses = set()
        while index < MAX_REQUEST_COUNT and not finished.wait(0.2):
            statuses.add(app.test_client().get(f"/api/profile?q=鳩&top={1 + index // 2}").status_code)
            index += 2
        return statuses

    with (
        closing(Backend(Source(database), tmp_path / "decisions.tsv")) as backend,
        ThreadPoolExecutor() as executor,
    ):
        app = create_app(backend, HostPolicy())
        client = app.test_client()
        assert client.get("/word?q=鯨").status_code == 404
        assert "泳ぐ" not in client.get("/word?q=鳩").text
        assert client.get("/api/suggest?q=鯨").json == {"rows": []}
        futures = [executor.submit(request_pages, index) for index in range(2)]
        try:
            assert run_process(command, tmp_path / command, "--db", database).returncode == 0
        finally:
            finished.set()
        assert [future.result() for future in futures] == [{200}, {200}]
        assert client.get("/word?q=鯨").status_code == 200
        assert "泳ぐ" in client.get("/word?q=鳩").text
        assert client.get("/api/suggest?q=鯨").json == {"rows": [{"word": "鯨", "count": 1}]}


def test_slow_pairs_show_progress_and_block_no_page(count_client, monkeypatch):
    monkeypatch.setattr(pages, "JOB_TIMEOUT_SECONDS", 0)
    response = count_client.get("/pairs?top=7")
    assert (response.status_code, "Working…" in response.text) == (202, True)
    assert count_client.get("/word?q=猫").status_code == 200
    monkeypatch.setattr(pages, "JOB_TIMEOUT_SECONDS", 120)
    assert count_client.get("/pairs?top=7").status_code == 200


def test_pending_write_stops_a_running_job(count_database):
    with closing(JobRunner(Source(count_database))) as jobs:
        assert jobs.run(repr, timeout=0) is None
        with announce_write(count_database):
            assert jobs.run(repr, timeout=120) is None
        assert "Queries" in jobs.run(repr, timeout=120)


def test_error_of_a_job_is_reported(tmp_path):
    jobs = JobRunner(Source(tmp_path / "missing.duckdb"))
    with closing(jobs), pytest.raises(DistsimError, match="There is no database at"):
        jobs.run(repr, timeout=120)


def test_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        result = cli("serve", "--sample", "--port", port)
    assert result.status == 1
    assert (
        result.stderr
        == f"Error: Port {port} is already in use. Stop the program that uses it, or pass another --port.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "No database to serve."),
        (["--db", "missing.duckdb"], "There is no database at missing.duckdb."),
        (["--db", "a.duckdb", "--sample"], "Name one source: --db or --sample."),
        (["--sample", "--decisions", "invalid.tsv"], "invalid.tsv"),
    ],
)
def test_unusable_option_is_reported_at_the_start(cli, monkeypatch, arguments, message):
    monkeypatch.setattr("waitress.server.BaseWSGIServer.run", lambda _: pytest.fail("The server started."))
    Path("invalid.tsv").write_text("word_a\tword_b\tdecision\n犬\t猫\tperhaps\n")
    result = cli("serve", "--port", 0, *arguments)
    assert result.status == 1
    assert result.stderr.startswith(f"Error: {message}")


@posix_only
def test_server_listens_on_loopback_and_removes_its_temporary_files(tmp_path, count_database, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with start_server(count_database, tmp_path / "decisions.tsv") as (process, url):
        assert url.startswith("http://127.0.0.1:")
        assert list(tmp_path.iterdir())
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0
    assert list(tmp_path.iterdir()) == []
