"""A thesaurus from Japanese text, or from (noun, case particle, verb, count) files, computed in SQL.

>>> with distsim.open("counts.ncv") as corpus:
...     neighbours = corpus.similar("犬", top=5)  # an Arrow table
"""

from distsim.core.errors import DistsimError
from distsim.core.resources import SAMPLE
from distsim.core.settings import Options
from distsim.core.version import VERSION as __version__
lazy from distsim.api import Corpus, build, ingest, open, review_record

__all__ = [
    "SAMPLE",
    "Corpus",
    "DistsimError",
    "Options",
    "__version__",
    "build",
    "ingest",
    "open",
    "review_record",
]
