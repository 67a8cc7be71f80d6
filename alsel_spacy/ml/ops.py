"""thinc's operations, with a matrix product of our own.

thinc's BLIS has no kernels for recent processors, and numpy's BLAS starts threads that small matrices only wait for.
"""

from typing import Any

import numpy
from numpy import ndarray
from thinc.api import Model, NumpyOps

from .jit import reordering_kernel


@reordering_kernel
def dot_products(rows: ndarray, columns: ndarray, out: ndarray) -> None:
    """Three rows by four columns at a time, whose twelve sums fill the registers. At an edge, the last is repeated."""
    for i in range(0, len(rows), 3):
        j, k = min(i + 1, len(rows) - 1), min(i + 2, len(rows) - 1)
        x, y, z = rows[i], rows[j], rows[k]
        for p in range(0, len(columns), 4):
            q, r, s = min(p + 1, len(columns) - 1), min(p + 2, len(columns) - 1), min(p + 3, len(columns) - 1)
            a, b, c, d = columns[p], columns[q], columns[r], columns[s]
            xa = xb = xc = xd = ya = yb = yc = yd = za = zb = zc = zd = numpy.float32(0)
            for n in range(len(x)):
                xa, xb, xc, xd = xa + x[n] * a[n], xb + x[n] * b[n], xc + x[n] * c[n], xd + x[n] * d[n]
                ya, yb, yc, yd = ya + y[n] * a[n], yb + y[n] * b[n], yc + y[n] * c[n], yd + y[n] * d[n]
                za, zb, zc, zd = za + z[n] * a[n], zb + z[n] * b[n], zc + z[n] * c[n], zd + z[n] * d[n]
            out[i, p], out[i, q], out[i, r], out[i, s] = xa, xb, xc, xd
            out[j, p], out[j, q], out[j, r], out[j, s] = ya, yb, yc, yd
            out[k, p], out[k, q], out[k, r], out[k, s] = za, zb, zc, zd


class KernelOps(NumpyOps):
    def gemm(self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        rows = numpy.ascontiguousarray(x.T if trans1 else x, "float32")
        columns = numpy.ascontiguousarray(y if trans2 else y.T, "float32")
        if rows.shape[1] != columns.shape[1]:
            raise ValueError(f"cannot multiply matrices of shapes {x.shape} and {y.shape}")
        if out is None:
            out = numpy.empty((len(rows), len(columns)), "float32")
        dot_products(rows, columns, out)
        return out


_OPS = KernelOps()


def with_kernel_ops(model: Model) -> Model:
    """A model that is on a GPU, or uses Apple's library, stays as it is."""
    for layer in model.walk():
        if type(layer.ops) is NumpyOps:
            layer.ops = _OPS
    return model
