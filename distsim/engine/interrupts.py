"""Waiting for worker threads so that the main thread can still handle SIGINT."""

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, Executor, Future, wait


def run_interruptible_tasks(
    executor: Executor, tasks: Iterable[Callable[[], object]], cancel: Callable[[], object]
) -> None:
    """Run `tasks`. After an exception or SIGINT, call `cancel` repeatedly until all of them have ended."""
    futures: list[Future[object]] = []
    try:
        futures.extend(map(executor.submit, tasks))
        while futures:
            for future in wait(futures, timeout=0.1, return_when=FIRST_EXCEPTION).done:
                futures.remove(future)
                future.result()
    except BaseException:
        cancel()
        while wait(futures, timeout=0.02).not_done:
            cancel()
        raise
