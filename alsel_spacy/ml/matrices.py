"""The matrix product for kernels.

It works out one tile of the result at a time, whose sums stay in the processor's vector registers. numba has no
vectors, so that one loop is written in LLVM's instructions, which it compiles for any processor.
"""

from typing import Any

import numpy
from numpy import ndarray

from .jit import intrinsic, kernel

TILE_ROWS = 6


def _columns_for(context: Any) -> int:
    """Two vector registers for each of a tile's rows. The product is the same for any size of tile."""
    _, _, features = context.codegen().magic_tuple()
    return 32 if "+avx512f" in features.split(",") else 16


@intrinsic
def _tile_columns(typing: Any) -> Any:
    from numba import types

    def instructions(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.get_constant(types.int64, _columns_for(context))

    return types.int64(), instructions


def _tile_instructions(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    from llvmlite import ir
    from numba.core import cgutils

    vector = ir.VectorType(ir.FloatType(), _columns_for(context))
    zeros = ir.Constant(vector, None)
    first_lane = ir.Constant(ir.IntType(32), 0)
    first_in_every_lane = ir.Constant(ir.VectorType(ir.IntType(32), vector.count), None)
    matrix = signature.args[0]
    left, right, out = (context.make_array(matrix)(context, builder, value) for value in arguments[:3])
    rows = cgutils.unpack_tuple(builder, arguments[3])
    column = arguments[4]

    def address(array: Any, row: Any, column: Any, kind: Any) -> Any:
        pointer = cgutils.get_item_pointer(context, builder, matrix, array, [row, column])
        return builder.bitcast(pointer, kind.as_pointer())

    sums = [cgutils.alloca_once_value(builder, zeros) for _ in rows]
    with cgutils.for_range(builder, builder.extract_value(right.shape, 0)) as loop:
        weights = builder.load(address(right, loop.index, column, vector), align=4)
        for row, total in zip(rows, sums, strict=True):
            number = builder.load(address(left, row, loop.index, vector.element))
            lanes = builder.insert_element(zeros, number, first_lane)
            lanes = builder.shuffle_vector(lanes, zeros, first_in_every_lane)
            products = builder.fmul(lanes, weights, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), products, flags=["contract"]), total)
    for row, total in zip(rows, sums, strict=True):
        builder.store(builder.load(total), address(out, row, column, vector), align=4)


@intrinsic
def _fill_tile(typing: Any, left: Any, right: Any, out: Any, rows: Any, column: Any) -> Any:
    """Set the tile of `out` at `rows` and `column` as in `left @ right`. No other matrices than these compile."""
    from numba import types

    for matrix in (left, right, out):
        if (matrix.dtype, matrix.ndim, matrix.layout) != (types.float32, 2, "C"):
            return None
    return types.void(left, right, out, rows, column), _tile_instructions


@kernel
def _fill_tiles(left: ndarray, right: ndarray, out: ndarray) -> None:
    """At an edge, a tile repeats some of its work."""
    last = len(out) - 1
    last_column = out.shape[1] - _tile_columns()
    for first in range(0, len(out), TILE_ROWS):
        rows = (
            first,
            min(first + 1, last),
            min(first + 2, last),
            min(first + 3, last),
            min(first + 4, last),
            min(first + 5, last),
        )
        for column in range(0, out.shape[1], _tile_columns()):
            _fill_tile(left, right, out, rows, min(column, last_column))


@kernel
def _copy_columns(source: ndarray, target: ndarray, count: int) -> None:
    for row in range(len(source)):
        for column in range(count):
            target[row, column] = source[row, column]


@kernel
def multiply(left: ndarray, right: ndarray, out: ndarray) -> None:
    """Set `out` to `left @ right`. All are float32 and contiguous."""
    width = out.shape[1]
    if width >= _tile_columns():
        _fill_tiles(left, right, out)
        return
    wide_right = numpy.zeros((len(right), _tile_columns()), numpy.float32)
    wide_out = numpy.empty((len(out), _tile_columns()), numpy.float32)
    _copy_columns(right, wide_right, width)
    _fill_tiles(left, wide_right, wide_out)
    _copy_columns(wide_out, out, width)
