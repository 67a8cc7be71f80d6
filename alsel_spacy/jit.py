"""Compile hot loops with numba. Import this module late: numba takes a third of a second to load."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core import event

from .progress import logger


class _Announcer(event.Listener):
    """Says once why the first run pauses."""

    said = False

    def on_start(self, started: event.Event) -> None:
        if not self.said and started.data["dispatcher"].py_func.__module__.startswith(__package__):
            logger.info("Compiling the inner loops; later runs reuse them")
            self.said = True

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use. Kernels release the GIL, so threads run them in parallel without OpenMP."""
    try:
        return numba.njit(nogil=True, cache=True)(function)
    except RuntimeError:  # nowhere to write the cache
        return numba.njit(nogil=True)(function)
