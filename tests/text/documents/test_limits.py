"""Oversized input is refused quickly, under a memory limit."""

import gzip
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from distsim.core.errors import DistsimError
from support.processes import limit_resource, posix_only, run_process

# Concatenated gzip members: one line of 3 GB.
LONG_LINE_GZIP = gzip.compress(b"a" * 10_000_000) * 300


@posix_only
@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.txt.gz", ["--aozora"], "line 1: longer than the limit of 4,000,000 characters"),
        ("a.csv.gz", [], "line 1: longer than the limit of 4,000,000 characters"),
        ("a.jsonl.gz", [], "line 1: longer than the limit of 4,000,000 characters"),
        ("a.html.gz", [], "exceeds the limit of 128 MiB"),
    ],
)
def test_long_line_is_refused(tmp_path, name, options, message):
    (tmp_path / name).write_bytes(LONG_LINE_GZIP)
    memory_limit = limit_resource("RLIMIT_DATA", 1_000_000_000)
    process = run_process(
        "extract", tmp_path / name, *options, "--threads", 1, timeout=60, preexec_fn=memory_limit
    )
    assert process.returncode == 1
    assert message in process.stderr


def test_archive_is_refused_by_its_declared_size(read_files, tmp_path):
    with zipfile.ZipFile(tmp_path / "source.zip", "w") as archive:
        archive.writestr("a.txt", "猫")
        archive.filelist[0].file_size = 3_000_000_000
    with pytest.raises(DistsimError, match=r"a\.zip expands to more than 256 MiB"):
        read_files({"a.zip": (tmp_path / "source.zip").read_bytes()})


def test_compressed_member_counts_towards_the_expansion_limit(read_files, create_zip):
    with pytest.raises(DistsimError, match=r"a\.zip expands to more than 256 MiB"):
        read_files({"a.zip": create_zip({"a.txt.gz": LONG_LINE_GZIP})})


def test_repeated_parquet_string_counts_towards_the_expansion_limit(read_files, tmp_path):
    column = pa.DictionaryArray.from_arrays([0] * 200_000, ["a" * 60_000])
    pq.write_table(pa.table({"text": column}), tmp_path / "source.parquet", store_schema=False)
    with pytest.raises(DistsimError, match=r"a\.parquet expands to more than 256 MiB"):
        read_files({"a.parquet": (tmp_path / "source.parquet").read_bytes()})
