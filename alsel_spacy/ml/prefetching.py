"""Let a kernel ask for memory before it needs it, so that its waits for a large table overlap."""

from typing import Any

from .jit import intrinsic

# LLVM's arguments: for reading, into every level of cache, and as data.
_MANNER = (0, 3, 1)


def _instructions(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    array_type, row_type = signature.args
    array = context.make_array(array_type)(context, builder, arguments[0])
    row = context.cast(builder, arguments[1], row_type, types.intp)
    zeros = [context.get_constant(types.intp, 0)] * (array_type.ndim - 1)
    pointer = cgutils.get_item_pointer(context, builder, array_type, array, [row, *zeros])
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * len(_MANNER)])
    function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
    builder.call(function, [builder.bitcast(pointer, cgutils.voidptr_t), *map(cgutils.int32_t, _MANNER)])


@intrinsic
def prefetch(typing: Any, array: Any, row: Any) -> Any:
    """Start to load `array[row]`. It changes no result, even for a row that is out of bounds."""
    from numba import types

    return types.void(array, row), _instructions
