"""The cache of compiled templates never changes a result, and is used only in a private directory."""

from pathlib import Path

import pytest

from support.counts import write_ncv
from support.generators import MINIMAL_FLAGS
from support.processes import posix_only, run_process

ROWS = [("犬", "が", "走る", 1), ("猫", "が", "走る", 1), ("雨", "が", "降る", 2)]
EXPECTED = "rank\tword_a\tword_b\tscore\tshared\n1\t犬\t猫\t1.0\t1\n"


@pytest.fixture
def cache_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    write_ncv(tmp_path / "in.ncv", ROWS)
    return tmp_path / "distsim"


def run_query():
    return run_process("query", "in.ncv", *MINIMAL_FLAGS).stdout.decode()


def test_second_run_reuses_the_files_and_a_truncated_one_is_replaced(cache_directory):
    assert run_query() == EXPECTED
    inodes = {path: path.stat().st_ino for path in cache_directory.iterdir()}
    truncated = min(inodes)
    truncated.write_bytes(truncated.read_bytes()[:30])
    assert run_query() == EXPECTED
    assert [path for path, inode in inodes.items() if path.stat().st_ino != inode] == [truncated]


@posix_only
def test_directory_that_others_can_write_is_not_used(cache_directory):
    cache_directory.mkdir()
    cache_directory.chmod(0o777)
    assert run_query() == EXPECTED
    assert not any(cache_directory.iterdir())


@pytest.mark.parametrize("root", ["relative", "{}/in.ncv"])
def test_unusable_cache_root_is_ignored(cache_directory, monkeypatch, root):
    monkeypatch.setenv("XDG_CACHE_HOME", root.format(cache_directory.parent))
    assert run_query() == EXPECTED
    assert list(Path().iterdir()) == [Path("in.ncv")]
