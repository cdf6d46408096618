"""SIGINT stops a running join, and leaves no file behind."""

import os
import signal
import subprocess
import time

import pytest

from support.counts import write_ncv
from support.generators import MINIMAL_FLAGS
from support.processes import COMMAND, posix_only

# Every pair ties, so nothing is pruned and the join runs for minutes.
ROWS = [(f"語{index}", "を", f"動く{verb}", 1) for index in range(60_000) for verb in range(3)]


@posix_only
@pytest.mark.parametrize("command", ["query", "thesaurus"])
def test_sigint_during_the_join(tmp_path, command):
    counts = write_ncv(tmp_path / "in.ncv", ROWS)
    (temporary_directory := tmp_path / "tmp").mkdir()
    controller, terminal = os.openpty()  # The progress bar shows when the join has started.
    arguments = [
        command,
        counts,
        *MINIMAL_FLAGS,
        "--top",
        "5000",
        "--threads",
        "2",
        "--output",
        tmp_path / "out.parquet",
    ]
    with subprocess.Popen(
        [*COMMAND, *arguments],
        env=os.environ | {"TMPDIR": str(temporary_directory), "TERM": "xterm"},
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        stderr = b""
        while b"Comparing" not in stderr:
            stderr += os.read(controller, 4096)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 130
    os.close(controller)
    assert set(tmp_path.rglob("*")) == {counts, temporary_directory}
