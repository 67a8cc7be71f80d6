import os
import subprocess
import sys

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alsel_spacy.ml.ops import KernelOps

SIZES = st.integers(0, 40)


@given(SIZES, SIZES, SIZES, st.booleans(), st.booleans())
def test_the_matrix_product_is_numpys(rows, inner, columns, trans1, trans2):
    chance = numpy.random.default_rng(0)
    x = chance.normal(size=(rows, inner)).astype("float32")
    y = chance.normal(size=(inner, columns)).astype("float32")
    product = KernelOps().gemm(x.T if trans1 else x, y.T if trans2 else y, trans1=trans1, trans2=trans2)
    numpy.testing.assert_allclose(product, x @ y, atol=1e-4)


def test_matrices_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="shapes"):
        KernelOps().gemm(numpy.ones((2, 3), "float32"), numpy.ones((4, 2), "float32"))


def test_the_product_is_the_same_on_a_processor_with_narrower_registers(tmp_path):
    code = """
import numpy
from alsel_spacy.ml.ops import KernelOps
x = numpy.arange(7 * 40, dtype="float32").reshape(7, 40) % 11
for y in (x.T, x.T @ x):
    assert (KernelOps().gemm(x, y % 5) == x @ (y % 5)).all()
"""
    settings = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], env=os.environ | settings, check=True)
