from contextlib import closing

import pytest

import distsim
from distsim.web import api, pages
from distsim.web.app import create_app
from distsim.web.backend import Backend
from distsim.web.guards import HostPolicy
from distsim.web.source import Source
from support.counts import write_ncv

BIRDS = ["鶴", "鳩", "雀", "烏", "鷹", "カラス"]
MACHINES = ["鶴", "機械", "重機", "装置"]
BIRD_PHRASES = ["が鳴く", "が飛ぶ", "を撃つ", "を飼う", "を捕らえる", "に与える", "が歌う"]
MACHINE_PHRASES = ["を動かす", "で吊る", "が壊れる", "を直す", "を据える", "で運ぶ"]
SENTENCES = [
    *(f"{noun}{phrase}。" for noun in BIRDS for phrase in BIRD_PHRASES),
    *(f"{noun}{phrase}。" for noun in MACHINES for phrase in MACHINE_PHRASES),
    *["石を投げる。"] * 200,
    "鳩が鳴く。",
    "そして<script>alert(1)</script>と書けば、鳩が眠る。",
]
MARKUP_WORD = '<img/src=x>"&'
# Each noun has 20 contexts, which is the default --min-contexts.
COUNT_ROWS = [
    *((noun, "を", f"動{index}", 2) for noun in ("犬", "猫", "=1+1", MARKUP_WORD) for index in range(20)),
    ("犬", "が", "吠える", 7),
    ("猫", "に", "やる", 1),
    ("石", "を", "投げる", 10_000),
]


@pytest.fixture(autouse=True)
def wait_for_jobs(monkeypatch):
    """Make a page wait for its job, however busy the machine is."""
    monkeypatch.setattr(pages, "JOB_TIMEOUT_SECONDS", 120)
    monkeypatch.setattr(api, "JOB_TIMEOUT_SECONDS", 120)


@pytest.fixture(scope="session")
def built_database(tmp_path_factory):
    directory = tmp_path_factory.mktemp("built")
    (directory / "birds.txt").write_text("\n".join(SENTENCES))
    distsim.build(directory / "birds.txt", db=directory / "birds.duckdb")
    return directory / "birds.duckdb"


@pytest.fixture(scope="session")
def count_database(tmp_path_factory):
    directory = tmp_path_factory.mktemp("counts")
    distsim.ingest(write_ncv(directory / "counts.ncv", COUNT_ROWS), db=directory / "counts.duckdb")
    return directory / "counts.duckdb"


@pytest.fixture(scope="session")
def markup_word():
    return MARKUP_WORD


@pytest.fixture(scope="session")
def built_backend(built_database):
    with closing(Backend(Source(built_database), built_database.with_name("decisions.tsv"))) as backend:
        yield backend


@pytest.fixture(scope="session")
def count_backend(count_database):
    with closing(Backend(Source(count_database), count_database.with_name("decisions.tsv"))) as backend:
        yield backend


@pytest.fixture
def decisions_path(built_backend):
    built_backend.decisions_path.unlink(missing_ok=True)
    return built_backend.decisions_path


@pytest.fixture
def client(built_backend, decisions_path):
    return create_app(built_backend, HostPolicy()).test_client()


@pytest.fixture
def count_client(count_backend):
    return create_app(count_backend, HostPolicy()).test_client()
