"""Compile hot loops with numba, when they are first run.

Every spaCy program in the environment imports our factories, and must not wait for numba to load.
"""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from ..util.progress import logger


@cache
def _numba() -> Any:
    import numba
    from numba.core import event

    class Announcer(event.Listener):
        """Says once why the first run pauses."""

        said = False

        def on_start(self, started: event.Event) -> None:
            if not self.said and started.data["dispatcher"].py_func.__module__.startswith(__package__):
                logger.info("Compiling the inner loops; later runs reuse them")
                self.said = True

        def on_end(self, ended: event.Event) -> None:
            pass

    event.register("numba:compile", Announcer())
    return numba


class Kernel:
    """Kernels release the GIL, so threads run them in parallel without OpenMP."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        self.function = function
        self.options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options}

    @cached_property
    def compiled(self) -> Any:
        try:
            return _numba().njit(cache=True, **self.options)(self.function)
        except RuntimeError:  # nowhere to write the cache
            return _numba().njit(**self.options)(self.function)

    @property
    def _numba_type_(self) -> Any:
        """Lets one kernel call another."""
        return self.compiled._numba_type_

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)


class Intrinsic:
    """A function that only kernels can call. `definition` is as for `numba.extending.intrinsic`."""

    def __init__(self, definition: Callable[..., Any]) -> None:
        self.definition = definition

    @cached_property
    def compiled(self) -> Any:
        from numba.extending import intrinsic

        return intrinsic(self.definition)

    @property
    def _numba_type_(self) -> Any:
        from numba.core.registry import cpu_target

        compiled = self.compiled
        cpu_target.typing_context.refresh()
        return cpu_target.typing_context.resolve_value_type(compiled)


def intrinsic(definition: Callable[..., Any]) -> Any:
    return Intrinsic(definition)


def kernel(function: Callable[..., Any]) -> Kernel:
    return Kernel(function)


def reordering_kernel(function: Callable[..., Any]) -> Kernel:
    """A kernel that may add floats in any order, which lets the processor add eight at a time."""
    return Kernel(function, fastmath={"reassoc", "contract", "nsz"})


def inlined_kernel(function: Callable[..., Any]) -> Kernel:
    """A step of another kernel's inner loop. A call would count a reference to every array in its arguments."""
    return Kernel(function, forceinline=True)
