"""The entry point of the `distsim` process: signals, and settings that shorten its start and exit."""

import gc
import os
import signal
import sys

lazy from distsim.cli.application import run_command

# Imports allocate many objects but few cycles, so the default threshold only wastes time on them.
_GC_THRESHOLD = 200_000


def main() -> None:
    # Handle termination like SIGINT, so that temporary files are removed.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    # Every command runs its own threads or processes; a BLAS thread pool would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # typer parses options with pydantic, which would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    gc.set_threshold(_GC_THRESHOLD)
    try:
        status = run_command()
    except KeyboardInterrupt:  # During the imports.
        status = 130
    gc.freeze()  # Skip the garbage collection at interpreter exit.
    sys.exit(status)
