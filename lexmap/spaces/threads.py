"""How many cores numerical work may use."""

import os
from typing import Any

from threadpoolctl import threadpool_info, threadpool_limits


def thread_count() -> int:
    """As many as the linear algebra has, so that one setting limits a worker."""
    return max((int(pool["num_threads"]) for pool in threadpool_info()), default=1)


def sharing_cores(processes: int) -> Any:
    """A context in which this process keeps to its share of the machine."""
    import scipy.linalg  # noqa: F401  # it has a BLAS of its own, and only a loaded one is limited

    return threadpool_limits(
        max(1, min(thread_count(), (os.cpu_count() or 1) // max(processes, 1)))
    )
