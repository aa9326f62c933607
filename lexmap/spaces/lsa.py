"""Latent semantic analysis: term vectors from a truncated singular value decomposition."""

import numpy as np
import psutil
from scipy import sparse

from lexmap.arrays import Floats
from lexmap.errors import InputError, translatable
from lexmap.progress import Progress, silent

_STEP = translatable("Decomposing the matrix")
_EXACT_UP_TO = 4000  # rows or columns, whichever are fewer
_ITERATIONS = 6


def term_vectors(
    matrix: sparse.csr_array, rank: int, seed: int = 0, progress: Progress = silent
) -> Floats:
    """The rows of U_k S_k, strongest component first.

    Their cosines equal those of the rows of U_k S_k V_k', so that is never built. Components
    past the matrix's own rank are dropped, and each one's largest entry is made positive.

    Small matrices and high ranks are solved exactly, through the smaller Gram matrix. The rest
    use seeded subspace iteration (Halko, Martinsson and Tropp 2011), which is approximate in the
    weakest components.
    """
    rank = min(rank, *matrix.shape)
    check_memory(matrix.shape, rank)
    progress(_STEP, 0)
    if _is_exact(matrix.shape, rank):
        vectors = _exact(matrix, rank)
    else:
        vectors = _iterated(matrix.astype(np.float32), rank, seed, progress)
    if vectors.size:
        vectors *= np.where(vectors.max(axis=0) < -vectors.min(axis=0), -1, 1).astype(np.float32)
        # A term outside the kept components is left with rounding noise, which has no meaning.
        own_length = np.sqrt(matrix.multiply(matrix).sum(axis=1))
        vectors[np.sqrt(np.einsum("ij,ij->i", vectors, vectors)) <= 1e-6 * own_length] = 0
    return vectors


def check_memory(shape: tuple[int, int], rank: int) -> None:
    """Refuse a rank that this machine cannot hold, before any of the work."""
    terms, small = shape[0], min(shape)
    if _is_exact(shape, rank):
        needed = 8 * 5 * small**2 + 4 * 2 * terms * rank
    else:
        needed = 4 * (3 * small + 2 * max(shape)) * _width(rank)
    available = psutil.virtual_memory().available
    if needed > available:
        raise InputError(
            "Rank {rank:,} on {documents:,} documents needs about {needed:,.1f} GiB of memory, "
            "and {available:,.1f} GiB are free. Choose a lower rank or a smaller size.",
            rank=rank,
            documents=shape[1],
            needed=needed / 2**30,
            available=available / 2**30,
        )


def _is_exact(shape: tuple[int, int], rank: int) -> bool:
    return min(shape) <= max(_EXACT_UP_TO, 3 * rank)


def _width(rank: int) -> int:
    return rank + max(20, rank // 5)


def _strongest(gram: Floats, rank: int, tolerance: float) -> tuple[Floats, Floats]:
    """A Gram matrix's largest eigenvalues that are not null, and their eigenvectors."""
    values, vectors = np.linalg.eigh(gram)  # unlike scipy's, this lets other threads run
    kept = np.flatnonzero(values > tolerance * values.max(initial=0))[::-1][:rank]
    return values[kept], vectors[:, kept]


def _exact(matrix: sparse.csr_array, rank: int) -> Floats:
    if matrix.shape[0] <= matrix.shape[1]:
        values, left = _strongest((matrix @ matrix.T).toarray(), rank, 1e-12)
        return (left * np.sqrt(values)).astype(np.float32)
    _, right = _strongest((matrix.T @ matrix).toarray(), rank, 1e-12)
    blocks = range(0, matrix.shape[0], 4096)
    right = np.ascontiguousarray(right)
    return np.vstack([(matrix[at : at + 4096] @ right).astype(np.float32) for at in blocks])


def _iterated(matrix: sparse.csr_array, rank: int, seed: int, progress: Progress) -> Floats:
    # The basis lives on the shorter side, where making it orthonormal costs least.
    wide = matrix.shape[0] <= matrix.shape[1]
    short, long = (matrix, matrix.T.tocsr()) if wide else (matrix.T.tocsr(), matrix)
    random = np.random.default_rng(seed)
    basis: Floats = random.standard_normal((short.shape[0], _width(rank)), np.float32)
    for done in range(_ITERATIONS):
        basis = _orthonormal(short @ (long @ basis))
        progress(_STEP, (done + 1) / (_ITERATIONS + 1))
    basis = _orthonormal(basis)
    image = long @ basis
    values, rotation = _strongest(_gram(image), rank, 1e-10)
    if wide:
        return basis @ (rotation * np.sqrt(values)).astype(np.float32)
    vectors: Floats = image @ rotation.astype(np.float32)
    return vectors


def _gram(columns: Floats) -> Floats:
    """In double precision, a block at a time: squaring halves the digits that are left."""
    gram = np.zeros((columns.shape[1],) * 2)
    for at in range(0, len(columns), 4096):
        block = columns[at : at + 4096].astype(np.float64)
        gram += block.T @ block
    return gram


def _orthonormal(columns: Floats) -> Floats:
    """A basis of the same span, through the small Gram matrix, which is quicker than QR."""
    values, vectors = _strongest(_gram(columns), columns.shape[1], 1e-14)
    return columns @ (vectors / np.sqrt(values)).astype(np.float32)
