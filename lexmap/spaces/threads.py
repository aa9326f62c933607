"""How many cores numerical work may use."""

from threadpoolctl import threadpool_info


def thread_count() -> int:
    """As many as the linear algebra has, so that one setting limits a worker."""
    return max((int(pool["num_threads"]) for pool in threadpool_info()), default=1)
