"""Mapping a function over a stream in worker processes, which Ctrl-C stops without a traceback."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import chain, islice
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any

from distsim.core.errors import DistsimError

_MAX_SERIAL_TASKS = 3  # these finish in less time than the processes take to start
_MAX_WINDOWS_PROCESSES = 61  # the limit of ProcessPoolExecutor
_BUFFERED_TASKS_PER_PROCESS = 3

_get_worker_function: Callable[[], Callable[[Any], Any]]


def map_in_processes[Task, Output](
    create_function: Callable[[], Callable[[Task], Output]], tasks: Iterable[Task], process_count: int
) -> Generator[Output]:
    """Like `map(create_function(), tasks)`, with one function per process and bounded read-ahead.

    `create_function` must be picklable. Close the generator to stop the processes.
    """
    tasks = iter(tasks)
    first_tasks = list(islice(tasks, _MAX_SERIAL_TASKS + 1))
    if process_count == 1 or len(first_tasks) <= _MAX_SERIAL_TASKS:
        yield from map(create_function(), chain(first_tasks, tasks))
        return
    if sys.platform == "win32":
        process_count = min(process_count, _MAX_WINDOWS_PROCESSES)
    pool = ProcessPoolExecutor(process_count, _WorkerContext(), _initialize_worker, (create_function,))
    try:
        buffer_size = _BUFFERED_TASKS_PER_PROCESS * process_count
        yield from pool.map(_run_task, chain(first_tasks, tasks), buffersize=buffer_size)
    except BrokenProcessPool as error:
        raise DistsimError("A worker process died, possibly out of memory. Lower --threads.") from error
    finally:
        pool.shutdown(cancel_futures=True)


class _WorkerProcess(SpawnProcess):
    """A spawned process, because a fork would copy the locks that DuckDB's threads hold."""

    def start(self) -> None:
        self.daemon = True
        # A spawned process imports `__main__`, which would run a script that calls `distsim.build` again.
        main_module, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            # KeyboardInterrupt is not raised in this thread, and the process inherits its signal mask.
            with ThreadPoolExecutor(1, initializer=_block_interrupts) as starter:
                starter.submit(super().start).result()
        finally:
            sys.modules["__main__"] = main_module


class _WorkerContext(SpawnContext):
    Process = _WorkerProcess


def _block_interrupts() -> None:
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _initialize_worker(create_function: Callable[[], Callable[[Any], Any]]) -> None:
    global _get_worker_function
    _get_worker_function = cache(create_function)  # called by the first task, which can report an error
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(1_000_000)  # the tasks create many small objects and no reference cycles
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _run_task(task: Any) -> Any:
    return _get_worker_function()(task)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
