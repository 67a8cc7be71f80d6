"""Run a function over shards: in this process, on this machine's cores, or on a Dask cluster."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from multiprocessing.connection import Connection
from typing import Any, Protocol

# Takes what all the shards share, then one shard.
Task = Callable[[Any, Any], Any]

# Windows cannot wait for more processes than this.
_WINDOWS_PROCESSES = 61

_worker_task: Callable[[Any], Any]


class Pending(Protocol):
    """A task that was handed out."""

    def result(self) -> Any: ...

    def cancel(self) -> Any: ...


def default_jobs() -> int:
    """The cores that this process may use, given its affinity, its container's quota and Windows's limit."""
    import loky  # here, so that `alsel --help` does not wait for it

    return loky.cpu_count()


def in_order(submit: Callable[[Any], Pending], items: Iterable[Any], ahead: int) -> Iterator[Any]:
    """Results in the order of `items`, with few enough pending that memory stays flat."""
    pending: deque[Pending] = deque()
    try:
        for item in items:
            pending.append(submit(item))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Python ignores an exception in the hooks that it runs at a fork, so Ctrl-C there would be lost."""
    is_main = threading.current_thread() is threading.main_thread()
    if not (is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler):
        yield
        return
    received = []
    signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if received:
        raise KeyboardInterrupt


def _submit(pool: ProcessPoolExecutor, item: Any) -> Pending:
    with _holding_ctrl_c():  # the pool starts its workers here
        return pool.submit(_run, item)


def _start_worker(task: Task, shared: Any) -> None:
    global _worker_task
    _worker_task = partial(task, shared)
    _serve_parent()


def _serve_parent() -> None:
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _run(item: Any) -> Any:
    """What outlives a shard is in a cache. Frozen, it is never searched for garbage again, nor its pages copied."""
    gc.collect()
    gc.freeze()
    return _worker_task(item)


def _send_outcome(work: Callable[[], Any], sender: Connection) -> None:
    _serve_parent()
    try:
        outcome = work()
    except Exception as error:
        outcome = error
    sender.send(outcome)


def _received(receiver: Connection) -> Any:
    try:
        outcome = receiver.recv()
    except (EOFError, OSError) as error:
        raise BrokenExecutor("a worker process died") from error
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@contextmanager
def _in_fork(work: Callable[[], Any]) -> Iterator[Connection]:
    """Not a pool, which would finish the work before it answered Ctrl-C."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=_send_outcome, args=(work, sender))
    try:
        with _holding_ctrl_c():
            process.start()
        sender.close()
        yield receiver
    finally:
        if process.pid is not None:  # or the fork failed
            process.kill()
            process.join()
        receiver.close()


@dataclass
class Workers:
    jobs: int = 1

    def processes(self, task: Task, shared: Any, items: Iterable[Any]) -> Iterator[Any]:
        """For Python code. The first shard is done here, so that forked workers share the tables that it loads."""
        items = iter(items)
        yield from map(partial(task, shared), islice(items, 1 if self.jobs > 1 else None))
        second = list(islice(items, 1))
        if not second:
            return
        jobs = min(self.jobs, _WINDOWS_PROCESSES) if sys.platform == "win32" else self.jobs
        with ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(task, shared)) as pool:
            yield from in_order(partial(_submit, pool), chain(second, items), 2 * jobs)

    def threads(self, task: Task, shared: Any, items: Iterable[Any]) -> Iterator[Any]:
        """For kernels, which release the GIL."""
        with ThreadPoolExecutor(self.jobs) as pool:
            yield from in_order(lambda item: pool.submit(task, shared, item), items, self.jobs)

    def both(self, first: Callable[[], Any], second: Callable[[], Any]) -> tuple[Any, Any]:
        """The results of two independent steps. Where it is safe to fork, the first runs in a copy of this process."""
        if self.jobs == 1 or sys.platform != "linux" or threading.active_count() > 1:
            return first(), second()
        with _in_fork(first) as receiver:
            try:
                second_result = second()
            except Exception:
                _received(receiver)  # an error of the first comes first, as with one job
                raise
            return _received(receiver), second_result
