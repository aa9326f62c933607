"""Latent semantic analysis: term vectors from a truncated singular value decomposition."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
from scipy import sparse

from lexmap.arrays import Floats
from lexmap.errors import InputError, translatable
from lexmap.progress import Progress, silent
from lexmap.spaces.eigen import single_precision_eigh
from lexmap.spaces.sizes import Decomposition
from lexmap.spaces.sparse_rows import row_lengths
from lexmap.spaces.threads import thread_count

_STEP = translatable("Decomposing the matrix")
_SINGLE_FROM = 2000  # rows of a Gram matrix; single precision is twice as quick, where that counts
_CORE = 2000  # terms whose exact decomposition starts the iteration
_SETTLED, _MOST_ITERATIONS = 0.01, 10
_COLUMNS = 32  # of a sparse product at once, which keeps them in the processor's cache


def term_vectors(
    matrix: sparse.csr_array, rank: int, seed: int = 0, progress: Progress = silent
) -> Floats:
    """The rows of U_k S_k, strongest component first.

    Their cosines equal those of the rows of U_k S_k V_k', so that is never built. Components
    past the matrix's own rank are dropped, and each one's largest entry is made positive.

    Small matrices and high ranks are solved exactly, through the smaller Gram matrix. The rest
    use subspace iteration, which is approximate in the weakest components.
    """
    size = Decomposition(matrix.shape[0], matrix.shape[1], min(rank, *matrix.shape))
    check_memory(size)
    progress(_STEP, 0)
    if size.is_exact:
        vectors = _exact(matrix, size.rank)
    else:
        vectors = _iterated(matrix.astype(np.float32), size, seed, progress)
    if vectors.size:
        vectors *= np.where(vectors.max(axis=0) < -vectors.min(axis=0), -1, 1).astype(np.float32)
    return without_noise(vectors, matrix)


def without_noise(vectors: Floats, matrix: sparse.csr_array) -> Floats:
    """A term outside the kept components is left with rounding noise, which has no meaning."""
    noise = 1e-4 if min(matrix.shape) >= _SINGLE_FROM else 1e-6
    vectors[row_lengths(vectors) <= noise * row_lengths(matrix)] = 0
    return vectors


def check_memory(size: Decomposition) -> None:
    """Refuse a rank that this machine cannot hold, before any of the work."""
    available = psutil.virtual_memory().available
    if size.memory > available:
        raise InputError(
            "Rank {rank:,} on {documents:,} documents needs about {needed:,.1f} GiB of memory, "
            "and {available:,.1f} GiB are free. Choose a lower rank or a smaller size.",
            rank=size.rank,
            documents=size.documents,
            needed=size.memory / 2**30,
            available=available / 2**30,
        )


def _strongest(gram: Floats, rank: int, tolerance: float) -> tuple[Floats, Floats]:
    """A Gram matrix's largest eigenvalues that are not null, and their eigenvectors."""
    if gram.dtype == np.float32:
        values, vectors = single_precision_eigh(gram)
        tolerance = 2e-7
    else:
        values, vectors = np.linalg.eigh(gram)
    kept = np.flatnonzero(values > tolerance * values.max(initial=0))[::-1][:rank]
    return values[kept], np.ascontiguousarray(vectors[:, kept])


def _row_components(rows: sparse.csr_array, rank: int) -> tuple[Floats, Floats]:
    rows = rows.astype(np.float32 if rows.shape[0] >= _SINGLE_FROM else np.float64)
    return _strongest((rows @ rows.T).toarray(), rank, 1e-12)


def _exact(matrix: sparse.csr_array, rank: int) -> Floats:
    if matrix.shape[0] <= matrix.shape[1]:
        values, left = _row_components(matrix, rank)
        return (left * np.sqrt(values)).astype(np.float32)
    right = _row_components(matrix.T.tocsr(), rank)[1]
    matrix = matrix.astype(right.dtype)
    return _by_columns(lambda columns: matrix @ columns, right, matrix.shape[0])


def _iterated(
    matrix: sparse.csr_array, size: Decomposition, seed: int, progress: Progress
) -> Floats:
    """Shifted subspace iteration, from a start that suits text.

    The strong components lie mostly on a few heavy terms. So those terms' exact components are a
    far better start than random ones, and two or three iterations are then enough.
    """
    # The basis lives on the shorter side, where making it orthonormal costs least.
    wide = matrix.shape[0] <= matrix.shape[1]
    short, long = (matrix, matrix.T.tocsr()) if wide else (matrix.T.tocsr(), matrix)
    basis = _start(matrix, size, seed)
    if not wide:
        basis = _orthonormal(_by_columns(short.dot, basis, short.shape[0]))[1]
    shift, captured = 0.0, 0.0
    for done in range(_MOST_ITERATIONS):
        progress(_STEP, 1 - 0.7 ** (done + 1))
        image = _by_columns(lambda part: short @ (long @ part), basis, len(basis))
        image -= np.float32(shift) * basis
        values, basis = _orthonormal(image)
        values, before = values + shift, captured
        captured = float(values[: size.rank].sum())
        if captured - before <= _SETTLED * captured:
            break
        shift = float(values[-1]) / 2  # which damps the unwanted components most
    image = _by_columns(long.dot, basis, long.shape[0])
    values, rotation = _strongest(_gram(image), size.rank, 1e-10)
    if wide:
        return basis @ (rotation * np.sqrt(values)).astype(np.float32)
    return image @ rotation.astype(np.float32)


def _start(matrix: sparse.csr_array, size: Decomposition, seed: int) -> Floats:
    """A row a term. Random columns make up the width, and find what the heavy terms lack."""
    heavy = np.argsort(-row_lengths(matrix), kind="stable")[: max(_CORE, 2 * size.width)]
    found = _row_components(matrix[heavy], size.width - 10)[1]
    start = np.zeros((matrix.shape[0], size.width), np.float32)
    start[heavy, : found.shape[1]] = found
    shape = len(start), size.width - found.shape[1]
    start[:, found.shape[1] :] = np.random.default_rng(seed).normal(0, len(start) ** -0.5, shape)
    return start


def _by_columns(product: Callable[[Floats], Floats], columns: Floats, rows: int) -> Floats:
    """scipy's sparse products use one core each, but several can run at once."""
    out = np.empty((rows, columns.shape[1]), np.float32)

    def fill(first: int) -> None:
        part = slice(first, first + _COLUMNS)
        out[:, part] = product(np.ascontiguousarray(columns[:, part]))

    with ThreadPoolExecutor(thread_count()) as pool:
        list(pool.map(fill, range(0, columns.shape[1], _COLUMNS)))
    return out


def _gram(columns: Floats) -> Floats:
    """In double precision, a block at a time: squaring halves the digits that are left."""
    gram = np.zeros((columns.shape[1],) * 2)
    for at in range(0, len(columns), 4096):
        block = columns[at : at + 4096].astype(np.float64)
        gram += block.T @ block
    return gram


def _orthonormal(columns: Floats) -> tuple[Floats, Floats]:
    """Singular values and a basis of the span. The small Gram matrix is quicker than QR."""
    values, vectors = _strongest(_gram(columns), columns.shape[1], 1e-14)
    return np.sqrt(values), columns @ (vectors / np.sqrt(values)).astype(np.float32)
