"""Coordination between the processes that use one database file, in addition to DuckDB's own lock."""

import os
import struct
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_HEARTBEAT_SECONDS = 0.2
_MARKER_EXPIRY_SECONDS = 3


@contextmanager
def pin_lock(path: Path, writable: bool) -> Iterator[None]:
    """Keep other processes locked out of a file that DuckDB has just locked. Raises BlockingIOError.

    DuckDB takes a POSIX lock, which a process loses as soon as it closes any descriptor of the file.
    This takes an open file description (OFD) lock on the first byte, which lasts until the block ends.
    """
    if sys.platform == "win32" or not hasattr(fcntl, "F_OFD_SETLK"):
        yield  # On Windows, a lock belongs to its handle.
        return
    with path.open("rb+" if writable else "rb") as file:
        # An OFD lock conflicts with a POSIX lock of the same process. The other bytes stay locked.
        fcntl.lockf(file, fcntl.LOCK_UN, 1)
        _lock_first_byte(file.fileno(), fcntl.F_WRLCK if writable else fcntl.F_RDLCK)
        try:
            yield
        finally:
            _lock_first_byte(file.fileno(), fcntl.F_UNLCK)  # A forked child may share the descriptor.


def _lock_first_byte(descriptor: int, lock_type: int) -> None:
    # The two layouts of `struct flock`.
    if sys.platform == "darwin":
        request = struct.pack("qqihh", 0, 1, 0, lock_type, os.SEEK_SET)
    else:
        request = struct.pack("hhqqi0q", lock_type, os.SEEK_SET, 0, 1, 0)
    fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, request)


def is_write_pending(path: Path) -> bool:
    """Return whether a writer is waiting for the database or committing. Readers should close it then."""
    try:
        return abs(time.time() - _get_marker_path(path).stat().st_mtime) < _MARKER_EXPIRY_SECONDS
    except OSError:
        return False


@contextmanager
def announce_write(path: Path) -> Iterator[None]:
    """Make `is_write_pending` true inside the block. The marker of a killed process expires."""
    marker, finished = _get_marker_path(path), threading.Event()

    def refresh_marker() -> None:
        while not finished.is_set():
            with suppress(OSError):  # The marker only orders the processes; the lock protects the data.
                marker.touch()
            finished.wait(_HEARTBEAT_SECONDS)

    heartbeat = threading.Thread(target=refresh_marker, daemon=True)
    heartbeat.start()
    try:
        yield
    finally:
        finished.set()
        heartbeat.join()
        with suppress(OSError):
            marker.unlink()


def _get_marker_path(path: Path) -> Path:
    target = path.resolve()
    return target.with_name(f".{target.name}.pending")
