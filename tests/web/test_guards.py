import pytest

from distsim.web.app import create_app
from distsim.web.guards import HostPolicy

DECISION = {"a": "鶴", "b": "鳩", "decision": "accept"}


@pytest.mark.parametrize(
    ("address", "host", "status"),
    [
        ("127.0.0.1", "localhost:8000", 200),
        ("127.0.0.1", "127.0.0.1:9000", 200),
        ("127.0.0.1", "[::1]:8000", 200),
        ("127.0.0.1", "Thesaurus.example", 200),
        ("127.0.0.1", "other.example", 400),
        ("127.0.0.1", "localhost.other.example", 400),
        ("127.0.0.1", "192.0.2.1", 400),
        ("127.0.0.1", "[", 400),
        ("0.0.0.0", "192.0.2.1:8000", 200),
        ("0.0.0.0", "other.example", 400),
    ],
)
def test_only_known_hosts_are_served(count_backend, address, host, status):
    client = create_app(count_backend, HostPolicy.from_address(address, ["thesaurus.example"])).test_client()
    for path in ("/", "/api/overview"):
        assert client.get(path, environ_overrides={"HTTP_HOST": host}).status_code == status


@pytest.mark.parametrize("path", ["/review", "/api/review", "/review/undo"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_write_from_another_origin_is_refused(client, decisions_path, path, headers):
    assert client.post(path, data=DECISION, headers=headers).status_code == 403
    assert not decisions_path.exists()


def test_get_does_not_write(client, decisions_path):
    assert client.get("/review/undo", query_string=DECISION).status_code == 405
    assert not decisions_path.exists()


def test_large_request_is_refused(client):
    assert client.post("/review", data=DECISION | {"note": "x" * 20_000}).status_code == 413


def test_pages_may_load_nothing_from_other_hosts(count_client):
    assert count_client.get("/").headers["Content-Security-Policy"].startswith("default-src 'self';")
