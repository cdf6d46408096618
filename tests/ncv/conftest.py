import pytest

from distsim.ncv import columnar, loader, reader, sorter, sources


@pytest.fixture(autouse=True)
def empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def small_chunks(monkeypatch):
    """Make a small file cross many chunks, batches, sorted runs and partitions."""
    monkeypatch.setattr(sources, "BLOCK_SIZE", 411)
    monkeypatch.setattr(reader, "MIN_TASK_SIZE", 300)
    monkeypatch.setattr(columnar, "BATCH_ROW_COUNT", 2)
    monkeypatch.setattr(reader, "BATCH_SIZE", 1)
    monkeypatch.setattr(loader, "MAX_RUN_ROW_COUNT", 50)
    monkeypatch.setattr(sorter, "BATCH_ROW_COUNT", 16)
