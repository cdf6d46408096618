"""Running distsim as a subprocess, with resource limits."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "distsim"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="requires signals, devices or resource limits")


def run_process(*arguments, timeout=300, **options):
    """Run distsim. The result's stdout is bytes, and its stderr is text without a traceback."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    process = subprocess.run([*COMMAND, *map(str, arguments)], timeout=timeout, **options)
    process.stderr = (process.stderr or b"").decode()
    assert "Traceback" not in process.stderr
    return process


def use_local_tmpdir(monkeypatch):
    """Make later subprocesses keep their temporary files in ./tmp, where a test can inspect them."""
    os.mkdir("tmp")
    monkeypatch.setenv("TMPDIR", os.path.abspath("tmp"))


def limit_resource(name, limit):
    """Return a `preexec_fn` that sets a limit such as RLIMIT_FSIZE (a full disk) or RLIMIT_DATA (memory)."""
    resource = pytest.importorskip("resource")
    return lambda: resource.setrlimit(getattr(resource, name), (limit, limit))


def require_program(path, reason):
    """Return `path` if it is set. Otherwise skip the test or, in CI, fail it."""
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return path
