"""The counts that the server shows, and the version of them that a cached result belongs to."""

from dataclasses import dataclass
from pathlib import Path

from distsim.api import Queries
from distsim.core.resources import SAMPLE
from distsim.storage.locking import is_write_pending

type Version = tuple[tuple[int, int, int] | None, ...]


@dataclass(frozen=True)
class Source:
    """The database `db`, or the bundled sample if that is None."""

    db: Path | None
    threads: int | None = None
    memory_limit: str | None = None

    def open(self) -> Queries:
        files = () if self.db else (SAMPLE,)
        return Queries(*files, db=self.db, threads=self.threads, memory_limit=self.memory_limit)

    def get_version(self) -> Version:
        """Return a value that changes with every commit. It opens no file, so it affects no lock."""
        paths = [self.db, Path(f"{self.db.resolve()}.wal")] if self.db else []
        return tuple(map(_get_file_version, paths))

    def is_write_pending(self) -> bool:
        return self.db is not None and is_write_pending(self.db)


def _get_file_version(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
