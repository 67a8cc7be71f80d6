"""Compile hot loops with numba. Import this module late: numba takes a third of a second to load."""

from collections.abc import Callable
from typing import Any

import numba


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use. Kernels release the GIL, so threads run them in parallel without OpenMP."""
    try:
        return numba.njit(nogil=True, cache=True)(function)
    except RuntimeError:  # nowhere to write the cache
        return numba.njit(nogil=True)(function)
