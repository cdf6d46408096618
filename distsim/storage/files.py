"""Creating the database file and its write-ahead log (WAL)."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from distsim.core.errors import DistsimError, log_notice


def get_wal_path(path: Path) -> Path:
    return Path(f"{path.resolve()}.wal")


def create_wal(path: Path) -> None:
    """Create the WAL with the permissions of its database. DuckDB would use the default permissions."""
    get_wal_path(path).touch(path.stat().st_mode & 0o666)


def remove_empty_wal(path: Path) -> None:
    """Remove the WAL that a transaction created but did not use. DuckDB must have closed the database."""
    with suppress(OSError):
        if not get_wal_path(path).stat().st_size:
            get_wal_path(path).unlink()


def get_shared_mode(files: Iterable[str]) -> int:
    """Return the permissions that admit the group, and others, only if they can read all of `files`."""
    mode = 0o666
    for file in filter(os.path.isfile, files):
        readers = os.stat(file).st_mode & 0o044
        mode &= 0o600 | readers | readers >> 1
    return mode


def check_creatable(path: Path) -> None:
    directory = path.resolve().parent
    if not directory.is_dir():
        raise DistsimError(f"Cannot create {path}: its directory does not exist. Create it first.")
    if not os.access(directory, os.W_OK):
        raise DistsimError(f"Cannot create {path}: its directory is read-only. Choose another --db.")


def publish_file(temporary_path: Path, path: Path, mode: int) -> None:
    """Give a finished database its name, unless another process has created a file of that name."""
    target = path.resolve()
    sibling = target.with_name(f".{os.urandom(4).hex()}.{target.name[-60:]}")
    try:
        sibling.touch(mode, exist_ok=False)
        shutil.copyfile(temporary_path, sibling)
        with sibling.open("rb+") as file:
            os.fsync(file.fileno())
        # DuckDB would replay the WAL of a deleted database of this name into the new one.
        if (wal_path := get_wal_path(target)).exists() and not target.exists():
            log_notice(
                f"Moved {wal_path}, left by an earlier database, to {wal_path.replace(f'{wal_path}.old')}."
            )
        try:
            target.hardlink_to(sibling)
        except FileExistsError:
            raise
        except OSError:  # The file system has no hard links, so the name is reserved by an empty file.
            target.touch(mode, exist_ok=False)
            sibling.replace(target)
    except FileExistsError:
        raise DistsimError(
            f"Another process created {path} in the meantime, so nothing was added. Run this command again."
        ) from None
    except OSError as error:
        raise DistsimError(f"Cannot write {path}: {error.strerror}. Check the free space.") from error
    finally:
        sibling.unlink(missing_ok=True)
