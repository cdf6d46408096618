"""A progress bar on standard error, drawn only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.markup import escape
lazy from rich.progress import Progress

from distsim.core.errors import escape_controls

type Advance = Callable[[float], None]


@contextmanager
def show_progress(description: str, total: float | None = None) -> Iterator[Advance]:
    """Yield a function that advances the bar. Without `total`, the bar is indeterminate."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _: None
        return
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(escape_controls(description)), total=total)
        yield lambda amount: bar.advance(task, amount)
