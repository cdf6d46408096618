"""Slow queries, each in a process of its own, so that it blocks no page and can be stopped at any time."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any

from distsim.core.errors import DistsimError
from distsim.engine.errors import translate_errors
from distsim.web.source import Source

_CACHE_SIZE = 32
_MAX_PROCESSES = 2
_MAX_UNFINISHED_JOBS = 8
_MAX_WAITING_REQUESTS = 12
_POLL_SECONDS = 0.1
# A job is stopped when no request has waited for it for this long.
_ABANDONED_SECONDS = 10.0


@dataclass
class _Job:
    query: Callable[..., Any]
    arguments: tuple[Hashable, ...]
    expires_at: float = 0.0
    future: Future[Any] = field(init=False)


class JobRunner:
    """Starts each distinct query once for each version of the data, and caches the results."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._executor = ThreadPoolExecutor(_MAX_PROCESSES)
        self._jobs: dict[Hashable, _Job] = {}
        self._lock = threading.Lock()
        self._request_slots = threading.Semaphore(_MAX_WAITING_REQUESTS)
        self._closed = False

    def run[T](self, query: Callable[..., T], *arguments: Hashable, timeout: float) -> T | None:
        """Return `query(queries, *arguments)`, or None if it has not finished within `timeout` seconds."""
        key = (self._source.get_version(), query, arguments)
        job = self._get_job(key, _Job(query, arguments, time.monotonic() + timeout + _ABANDONED_SECONDS))
        # Waiting requests must leave server threads for the other pages.
        if job and self._request_slots.acquire(blocking=False):
            try:
                wait([job.future], timeout)
            finally:
                self._request_slots.release()
        if not (job and job.future.done()):
            return None
        result: T | None = job.future.result()
        return result

    def _get_job(self, key: Hashable, new_job: _Job) -> _Job | None:
        """Return the job for `key`, which is `new_job` unless one is running or has succeeded."""
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None or (job.future.done() and (job.future.exception() or job.future.result() is None)):
                if sum(not other.future.done() for other in self._jobs.values()) >= _MAX_UNFINISHED_JOBS:
                    return None
                job = new_job
                job.future = self._executor.submit(self._supervise_job, job)
            job.expires_at = max(job.expires_at, new_job.expires_at)
            self._jobs[key] = job
            for old_key in [k for k, other in self._jobs.items() if other.future.done()][:-_CACHE_SIZE]:
                del self._jobs[old_key]
            return job

    def _must_stop(self, job: _Job) -> bool:
        return self._closed or time.monotonic() > job.expires_at or self._source.is_write_pending()

    def _supervise_job(self, job: _Job) -> Any:
        """Return the result of the job's process, or None if it had to be stopped."""
        if self._must_stop(job):
            return None
        context = multiprocessing.get_context("spawn")
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=_run_job, args=(sender, self._source, job.query, job.arguments))
        with receiver:
            with sender:
                process.start()
            try:
                while not receiver.poll(_POLL_SECONDS):
                    if self._must_stop(job):
                        process.terminate()
                        return None
                result = receiver.recv()
            except EOFError:
                raise DistsimError(
                    "The query's process ended early. See the output of distsim serve."
                ) from None
            finally:
                receiver.close()
                process.join()
        if isinstance(result, DistsimError):
            raise result
        return result

    def close(self) -> None:
        self._closed = True
        self._executor.shutdown(cancel_futures=True)


def _run_job(
    sender: Connection, source: Source, query: Callable[..., Any], arguments: tuple[Hashable, ...]
) -> None:
    # SIGTERM raises KeyboardInterrupt, so that closing the source removes its temporary files.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            with translate_errors(), source.open() as queries:
                sender.send(query(queries, *arguments))
        except DistsimError as error:
            sender.send(DistsimError(str(error)))
