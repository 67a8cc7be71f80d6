"""Share the same per-shard functions out over an existing Dask cluster."""

import pickle
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from .errors import InputError, summary
from .workers import Task, Workers, in_order

TIMEOUT = 20


@dataclass
class Cluster(Workers):
    client: Any = None

    def processes(self, task: Task, shared: Any, items: Iterable[Any]) -> Iterator[Any]:
        # A task's result, which the scheduler can make again if its worker dies; scattered data would be lost.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            common = self.client.submit(_Shared, pickle.dumps(shared), pure=False)
        ahead = 2 * max(1, sum(self.client.nthreads().values()))
        return in_order(lambda item: self.client.submit(_run, task, common, _Opaque(item), pure=False), items, ahead)

    threads = processes


@dataclass
class _Opaque:
    """Dask would search a list or a tuple for tasks."""

    value: Any


class _Shared:
    """Travels as bytes, and is unpickled once for each thread: a pipeline is not safe to share among them."""

    def __init__(self, data: bytes) -> None:
        self.data, self.local = data, threading.local()

    def __reduce__(self) -> tuple:
        return _Shared, (self.data,)

    def value(self) -> Any:
        if not hasattr(self.local, "value"):
            self.local.value = pickle.loads(self.data)
        return self.local.value


def _run(task: Task, shared: _Shared, item: _Opaque) -> Any:
    return task(shared.value(), item.value)


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    try:
        import distributed
    except ImportError as error:
        raise InputError('--scheduler needs Dask: install the extra, as in pip install ".[cluster]"') from error
    try:
        client = distributed.Client(address, timeout=TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=TIMEOUT)
            yield Cluster(client=client)
        except (distributed.KilledWorker, distributed.CancelledError, TimeoutError, ImportError) as error:
            raise InputError(f"the cluster at {address} failed: {summary(error)}") from error
