"""What the routes read and write: lookups, background jobs and the decisions file."""

import os
from pathlib import Path

from flask import current_app

from distsim.synonyms.decisions import read_decisions
from distsim.web.jobs import JobRunner
from distsim.web.lookups import Neighbourhood, Sketch, fetch_neighbourhood, fetch_overview, fetch_sketch
from distsim.web.parameters import QueryOptions
from distsim.web.pool import QueryPool
from distsim.web.source import Source
from distsim.web.suggestions import PrefixIndex

_MAX_LOOKUP_THREADS = 4


class Backend:
    def __init__(self, source: Source, decisions_path: Path) -> None:
        read_decisions(decisions_path)  # Reports an unusable file now.
        self.source = source
        self.decisions_path = decisions_path
        self.lookups = QueryPool(source, min(max(2, os.process_cpu_count() or 1), _MAX_LOOKUP_THREADS))
        # Separate runners, so that the review page never waits behind /pairs.
        self.pair_jobs, self.review_jobs = JobRunner(source), JobRunner(source)
        try:
            # This reports an unusable source now, and spares the first visitor the imports and compilation.
            self.lookups.submit(PrefixIndex)
            for row in self.lookups.run(fetch_overview).start_words[:1]:
                self.fetch_word(row["word"], frozendict())
            self.lookups.run(PrefixIndex)
        except BaseException:
            self.close()
            raise

    def fetch_word(self, word: str, options: QueryOptions) -> tuple[Neighbourhood, Sketch]:
        """Compute the two parts of the word page concurrently."""
        neighbourhood = self.lookups.submit(fetch_neighbourhood, word, options.get("pos"))
        sketch = self.lookups.run(fetch_sketch, word, options)
        return neighbourhood.result(), sketch

    def close(self) -> None:
        self.pair_jobs.close()
        self.review_jobs.close()
        self.lookups.close()


def get_backend() -> Backend:
    backend: Backend = current_app.config["BACKEND"]
    return backend
