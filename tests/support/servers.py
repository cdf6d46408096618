"""Running `distsim serve` as a subprocess."""

import re
import subprocess
from contextlib import contextmanager

from support.processes import COMMAND


@contextmanager
def start_server(database, decisions_path):
    """Yield the process and the URL of a server on a free port."""
    command = [*COMMAND, "serve", "--db", database, "--decisions", decisions_path, "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
