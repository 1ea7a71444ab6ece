"""Work on all cores."""

import itertools
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import cv2
from threadpoolctl import threadpool_limits

from assistreader.runtime.process import set_up_libraries

Item = TypeVar("Item")
Result = TypeVar("Result")

AHEAD = 16  # items for each process, so that results do not pile up before a slower user

_task: Callable[[Any], Any]


def in_parallel(
    task: Callable[[Item], Result], items: Sequence[Item], jobs: int | None = None
) -> Iterator[Result]:
    """Results in the items' order. Each process gets `task` once, so it can keep its models loaded."""
    jobs = min(jobs or os.cpu_count() or 1, len(items))
    if jobs <= 1:
        with threadpool_limits(1):  # as in the workers: BLAS rounds differently on several threads
            yield from map(task, items)
        return
    # A forked child would inherit OpenCV's thread pool without its threads.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start, (task,))
    try:
        waiting = iter(items)
        with _interrupts_held():
            begun = deque(pool.submit(_work, item) for item in itertools.islice(waiting, AHEAD * jobs))
        while begun:
            yield begun.popleft().result()
            begun.extend(pool.submit(_work, item) for item in itertools.islice(waiting, 1))
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """The workers started meanwhile never see Ctrl-C, which would print a traceback from each."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(task: Callable[[Any], Any]) -> None:
    global _task
    _task = task
    set_up_libraries()
    cv2.setNumThreads(1)
    threadpool_limits(1)


def _work(item: Any) -> Any:
    return _task(item)
