"""Write format-N.duckdb.xz for the current format.

Usage: PYTHONPATH=tests python tests/storage/make_format_fixture.py
Run it when a new format is released. The files of released formats must not change.
"""

import lzma
import tempfile
from pathlib import Path

from distsim.storage.database import DEFAULT_PATH, FORMAT_VERSION
from support.counts import format_rows
from support.generators import MINIMAL_FLAGS, generate_rows
from support.processes import run_process

with tempfile.TemporaryDirectory() as directory:
    # From standard input, so that no path is recorded.
    run_process("ingest", "-", input=format_rows(generate_rows(1)).encode(), cwd=directory, check=True)
    run_process("thesaurus", "--save", *MINIMAL_FLAGS, cwd=directory, check=True)
    content = lzma.compress(Path(directory, DEFAULT_PATH).read_bytes())
Path(__file__).with_name(f"format-{FORMAT_VERSION}.duckdb.xz").write_bytes(content)
