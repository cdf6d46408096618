"""Identifying a file by its first bytes, without releasing the locks that this process holds on it."""

import os
import stat
from contextlib import suppress

type PathLike = str | os.PathLike[str]


def read_file_prefix(path: PathLike, size: int) -> bytes:
    """Return the first `size` bytes of the regular file `path`.

    Closing any descriptor of a file releases all POSIX locks of the process on it, DuckDB's included.
    So if the process has the file open, read from that descriptor instead of opening another.
    """
    file_stat = os.stat(path)
    for descriptor in _list_descriptors():
        with suppress(OSError):  # The descriptor is closed by now, or is write-only.
            if os.path.samestat(file_stat, os.fstat(descriptor)):
                return os.pread(descriptor, size, 0)
    with open(path, "rb", buffering=0) as file:
        return file.read(size)


def _list_descriptors() -> list[int]:
    try:
        return [int(name) for name in os.listdir("/dev/fd")]
    except OSError:  # Windows, whose locks belong to a handle.
        return []


def is_database(path: PathLike) -> bool:
    """Return whether `path` is a readable regular file with DuckDB's signature."""
    try:
        return stat.S_ISREG(os.stat(path).st_mode) and read_file_prefix(path, 12)[8:] == b"DUCK"
    except OSError:
        return False


def is_same_file(path: PathLike, other: PathLike | int) -> bool:
    """Return whether `path` exists and is the file that the path or descriptor `other` refers to."""
    try:
        return os.path.samestat(os.stat(path), os.stat(other))
    except OSError:
        return False


def is_parquet(prefix: bytes) -> bool:
    """Parquet's signature is followed by a control byte, which distinguishes it from the word PAR1."""
    return prefix[:5] in (b"PAR1\x15", b"PAR1\x00")


def is_zip(prefix: bytes) -> bool:
    """An xlsx workbook is a zip archive too."""
    return prefix.startswith(b"PK\x03\x04")
