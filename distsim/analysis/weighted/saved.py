"""Saving the vectors and the neighbours of `refined` in a database.

Each function computes in memory, and returns a function that writes inside the caller's transaction.
"""

from collections.abc import Callable
from functools import partial
from typing import get_args

from distsim.analysis.headwords import select_pos
from distsim.analysis.weighted.refined import prepare_vector_tables
from distsim.analysis.weighted.search import rank_weighted
from distsim.core.relations import Pos
from distsim.core.settings import Settings
from distsim.engine.runner import Runner


def prepare_vectors(runner: Runner, settings: Settings) -> Callable[[], object]:
    """Prepare what lookups under `settings` need. `runner` is bound to their part of speech."""
    if settings.measure != "refined":
        return lambda: None
    runner = runner.bind(settings)
    prefix = prepare_vector_tables(runner, settings)
    return partial(runner.run_script, "refined/save_vectors", prefix=prefix, pos=settings.pos)


def prepare_neighbours(source: Runner) -> Callable[[], None]:
    """Prepare the vectors and the neighbours of every part of speech, under the defaults of `refined`.

    `source` is bound to the new counts, and to no saved table.
    """
    writers = []
    for pos in get_args(Pos):
        settings = Settings.from_options(measure="refined", pos=pos)
        runner = select_pos(source, pos)
        rank_weighted(runner, settings, True, f"{pos}_neighbours")
        writers.append(prepare_vectors(runner, settings))

    def write_tables() -> None:
        for write in writers:
            write()
        source.run_script("refined/save_neighbours", parts_of_speech=get_args(Pos))

    return write_tables
