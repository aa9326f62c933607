"""Eigenvalues and eigenvectors in single precision, which takes half the time of double.

numpy's `eigh` always works in double precision. scipy's holds the global interpreter lock, which
would stop a job's heartbeat for minutes. So LAPACK is called through scipy's low-level interface,
by ctypes, which releases the lock.
"""

import ctypes
from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import LowLevelCallable
from scipy.linalg import cython_lapack

from lexmap.arrays import Floats


def single_precision_eigh(symmetric: Floats) -> tuple[Floats, Floats]:
    """Return the eigenvalues, in ascending order, and the eigenvectors as columns."""
    rows = len(symmetric)
    work_size, integer_work_size = 1 + 6 * rows + 2 * rows**2, 3 + 5 * rows  # as LAPACK documents
    if not (ssyevd := _ssyevd()) or not rows or work_size > np.iinfo(np.intc).max:
        return np.linalg.eigh(symmetric)
    vectors = np.array(symmetric, np.float32, order="F")  # a copy, which LAPACK overwrites
    values, status = np.empty(rows, np.float32), np.zeros(1, np.intc)
    arguments = [
        np.array(b"V"),  # the vectors too
        np.array(b"L"),  # from the lower triangle
        np.array(rows, np.intc),
        vectors,
        np.array(rows, np.intc),
        values,
        np.empty(work_size, np.float32),
        np.array(work_size, np.intc),
        np.empty(integer_work_size, np.intc),
        np.array(integer_work_size, np.intc),
        status,
    ]
    ssyevd(*(argument.ctypes.data for argument in arguments))
    return np.linalg.eigh(symmetric) if status[0] else (values, vectors)


@cache
def _ssyevd() -> Callable[..., None] | None:
    """Return LAPACK's routine, or None if scipy was built with another size of integer."""
    routine = LowLevelCallable.from_cython(cython_lapack, "ssyevd")
    if not routine.signature.startswith("void (char *, char *, int *,"):
        return None
    prototype = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    pointer_in = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))
    address = pointer_in(routine.function, routine.signature.encode())
    return ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 11)(address)
