"""Parsing lines on the executors, with the validator of the local reader."""

from collections.abc import Iterable, Iterator
from urllib.parse import unquote

import pyarrow as pa

from distsim.ncv.validation import BadRowError, parse_lines

SCHEMA = "noun string, particle string, verb string, count bigint"


def parse_batches(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Convert batches of (file, line) to counts, and stop at the first invalid line.

    That line becomes an error row, with the message as its noun and an empty particle. An exception would
    make Spark retry the task, and would bury the message in a stack trace.
    """
    for batch in batches:
        try:
            yield parse_lines(batch["line"])
        except BadRowError as error:
            file, line = (column[error.index].as_py() for column in batch.columns)
            excerpt = line.decode(errors="backslashreplace")[:300]
            message = f"{unquote(file).removeprefix('file:')}: {error.reason}.\n  {excerpt}"
            yield pa.record_batch({"noun": [message], "particle": [""], "verb": [""], "count": [1]})
            return
