"""Output files that appear whole or not at all, and never replace an input."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

lazy from xopen import xopen

from distsim.core.errors import DistsimError
from distsim.io.probe import PathLike, is_database, is_same_file
from distsim.io.streams import STDIN

COMPRESSION_EXTENSIONS = (".gz", ".bz2", ".xz", ".zst")


def check_output(path: Path, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a `path` that cannot be written, or that is a database or one of `inputs`."""
    directory = path.resolve().parent
    if path.is_dir():
        raise DistsimError(f"{path} is a directory. Pass a file name to --output.")
    if not directory.is_dir():
        raise DistsimError(f"Cannot write {path}: its directory does not exist. Create it first.")
    if not _is_stream(path) and not os.access(directory, os.W_OK):
        raise DistsimError(f"Cannot write {path}: its directory is read-only. Choose another --output.")
    if path.is_file() and any(is_same_file(path, 0 if name == STDIN else name) for name in inputs):
        raise DistsimError(f"{path} is an input, and would be lost. Choose another --output.")
    if is_database(path):
        raise DistsimError(f"{path} is a database, and would be lost. Choose another --output.")


def _is_stream(path: Path) -> bool:
    """Return whether `path` is a device, a pipe, or /dev/stdout redirected to a file."""
    return path.exists() and (not path.is_file() or (path.is_symlink() and is_same_file(path, 1)))


@contextmanager
def write_file_atomically(path: Path) -> Iterator[Path]:
    """Yield an empty temporary file beside `path`, which replaces `path` if the block succeeds.

    If `path` exists, the temporary file is private until it is complete, and then gets the same permissions.
    """
    target = path.resolve()
    # The name keeps the extension, which selects the compression.
    temporary_path = target.with_name(f".{os.urandom(4).hex()}.{target.name[-60:]}")
    try:
        temporary_path.touch(0o600 if target.exists() else 0o666, exist_ok=False)
        yield temporary_path
        if target.exists():
            _copy_permissions(target, temporary_path)
        temporary_path.replace(target)
    except OSError as error:
        raise DistsimError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            temporary_path.unlink()


def _copy_permissions(source: Path, target: Path) -> None:
    source_stat = source.stat()
    mode = stat.S_IMODE(source_stat.st_mode)
    if source_stat.st_gid != target.stat().st_gid:
        try:
            os.chown(target, -1, source_stat.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # These bits would apply to a different group.
    target.chmod(mode)


@contextmanager
def open_output(path: Path | None) -> Iterator[BinaryIO]:
    """Yield standard output if `path` is None, or else a file, compressed as its extension says."""
    if path is None:
        # Under PYTHONUNBUFFERED, sys.stdout.buffer would not report a partial write.
        sys.stdout.flush()
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            yield stream
    elif _is_stream(path):
        with path.open("ab") as stream:
            yield stream
    else:
        is_compressed = path.suffix in COMPRESSION_EXTENSIONS
        with (
            write_file_atomically(path) as temporary_path,
            xopen(temporary_path, "wb", threads=0, format=path.suffix[1:])
            if is_compressed
            else temporary_path.open("wb") as stream,
        ):
            yield stream
