"""Quick lookups on a pool of open sources, which gives way to `build` and `ingest`."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from distsim.api import Queries
from distsim.engine.errors import translate_errors
from distsim.web.source import Source, Version

_CACHE_SIZE = 512
_POLL_SECONDS = 0.1
_VOCABULARY = "lookup/vocabulary"  # Every lookup reads this model, so each handle stores it.
# An open database is locked against other programs too, such as the DuckDB shell, so an idle one is closed.
_IDLE_SECONDS = 60.0


class _Handle(NamedTuple):
    queries: Queries
    version: Version
    released_at: float


class QueryPool:
    """Runs up to `size` lookups at a time, in order of arrival, and caches their results."""

    def __init__(self, source: Source, size: int) -> None:
        self._source = source
        self._executor = ThreadPoolExecutor(size)
        self._idle_handles: list[_Handle] = []
        self._handle_lock = threading.Lock()
        self._closed = threading.Event()
        self._cache: dict[Hashable, Future[Any]] = {}  # Least recently used first.
        self._cache_version: Version = ()
        self._cache_lock = threading.Lock()
        self._watcher = threading.Thread(target=self._watch_database, daemon=True)
        self._watcher.start()

    def submit[T](self, lookup: Callable[..., T], *arguments: Hashable) -> Future[T]:
        """Start `lookup(queries, *arguments)` unless it is cached. The caller must not modify the result."""
        key, version = (lookup, arguments), self._source.get_version()
        with self._cache_lock:
            if version != self._cache_version:
                self._cache, self._cache_version = {}, version
            future = self._cache.pop(key, None)
            if future is None or (future.done() and future.exception()):
                future = self._executor.submit(self._run_lookup, lookup, arguments)
            self._cache[key] = future
            if len(self._cache) > _CACHE_SIZE:
                del self._cache[next(iter(self._cache))]
        return future

    def run[T](self, lookup: Callable[..., T], *arguments: Hashable) -> T:
        return self.submit(lookup, *arguments).result()

    @translate_errors()
    def _run_lookup(self, lookup: Callable[..., Any], arguments: tuple[Hashable, ...]) -> Any:
        self._close_stale_handles()
        with self._handle_lock:
            handle = self._idle_handles.pop() if self._idle_handles else None
        # Opening waits for a pending write. The version is read afterwards, when no writer can change it.
        queries, version = handle[:2] if handle else (self._source.open(), self._source.get_version())
        try:
            if _VOCABULARY not in queries.source.tables:
                queries.source = queries.source.materialize(_VOCABULARY)
            return lookup(queries, *arguments)
        finally:
            with self._handle_lock:
                self._idle_handles.append(_Handle(queries, version, time.monotonic()))

    def _watch_database(self) -> None:
        while self._source.db and not self._closed.wait(_POLL_SECONDS):
            if self._idle_handles:
                self._close_stale_handles()

    def _close_stale_handles(self) -> None:
        close_all = self._closed.is_set() or self._source.is_write_pending()
        version = self._source.get_version()
        with self._handle_lock:
            for handle in list(self._idle_handles):
                is_expired = self._source.db and time.monotonic() - handle.released_at > _IDLE_SECONDS
                if close_all or is_expired or handle.version != version:
                    self._idle_handles.remove(handle)
                    handle.queries.close()

    def close(self) -> None:
        self._closed.set()
        self._executor.shutdown(cancel_futures=True)
        self._watcher.join()
        self._close_stale_handles()
