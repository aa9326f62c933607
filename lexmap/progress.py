"""How long work says where it is. A callback may raise to stop the work."""

from collections.abc import Callable

Progress = Callable[[str, float], None]  # the step's name, and the share of it that is done


def silent(step: str, share: float) -> None:
    """Report nowhere."""
