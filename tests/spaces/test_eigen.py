import subprocess
import sys

import numpy as np
import pytest


def test_lsa_needs_no_private_part_of_numpy():
    script = """
import sys, numpy.linalg, scipy.linalg, scipy.sparse
del numpy.linalg._umath_linalg
sys.modules["numpy.linalg._umath_linalg"] = None
from lexmap.spaces import lsa
lsa._SINGLE_FROM = 1
print(lsa.term_vectors(scipy.sparse.csr_array([[3.0, 0], [0, 2]]), 2).tolist())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "[[3.0, 0.0], [0.0, 2.0]]\n", done.stderr


@pytest.mark.parametrize("size", [0, 1, 30])
def test_single_precision_eigenvectors_rebuild_their_matrix(size):
    from lexmap.spaces.eigen import single_precision_eigh

    rows = np.random.default_rng(0).normal(size=(size, 40)).astype(np.float32)
    values, vectors = single_precision_eigh(gram := rows @ rows.T)
    assert vectors.dtype == np.float32 and values.tolist() == sorted(values)
    assert vectors * values @ vectors.T == pytest.approx(gram, abs=1e-3)
