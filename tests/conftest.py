import os
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from distsim.cli.application import run_command

# The same examples on every run. EXAMPLES=2000 searches further.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", 40)),
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


class CliResult(NamedTuple):
    status: int
    stdout: str
    stderr: str

    @property
    def rows(self):
        """The fields of TSV output, without its header."""
        return [line.split("\t") for line in self.stdout.split("\n")[1:-1]]


@pytest.fixture
def cli(tmp_path, monkeypatch, capfd, caplog):
    """Run a command line in this process, in an empty directory. `stderr` has the notices and the errors."""
    monkeypatch.chdir(tmp_path)

    def run_cli(*arguments):
        caplog.clear()
        status = run_command([str(argument) for argument in arguments])
        stdout, stderr = capfd.readouterr()
        return CliResult(status, stdout, "".join(f"{message}\n" for message in caplog.messages) + stderr)

    return run_cli
