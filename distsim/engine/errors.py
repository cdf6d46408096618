"""Translating resource failures into errors that a user can act on."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from distsim.core.errors import DistsimError

_IO_ERRORS = (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException, OSError)
_DAMAGE_SYMPTOMS = ("Corrupt database file", "Could not read enough bytes")


@contextmanager
def translate_errors() -> Iterator[None]:
    """Raise DistsimError for a lack of memory or an I/O failure, and KeyboardInterrupt for an interrupt."""
    try:
        yield
    except BrokenPipeError:
        raise
    except duckdb.InterruptException as error:
        raise KeyboardInterrupt from error
    except (duckdb.OutOfMemoryException, MemoryError) as error:
        raise DistsimError("Out of memory. Raise --memory-limit, or lower --threads or --top.") from error
    except (duckdb.Error, OSError) as error:
        if any(symptom in str(error) for symptom in _DAMAGE_SYMPTOMS):
            raise DistsimError(
                f"The database is damaged or truncated: {error}. Restore it from a copy, or create it again."
            ) from error
        if not isinstance(error, _IO_ERRORS):
            raise
        raise DistsimError(
            f"{error}. Check the permissions and the free space, also in the temporary directory (TMPDIR)."
        ) from error
    except RuntimeError as error:
        if "Query interrupted" in str(error):  # How DuckDB's Python client reports SIGINT during a fetch.
            raise KeyboardInterrupt from error
        raise
