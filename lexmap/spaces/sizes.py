"""What a decomposition will take. This module stays light: forms import it."""

from typing import NamedTuple

EXACT_UP_TO = 4000  # rows or columns, whichever are fewer


class Decomposition(NamedTuple):
    terms: int
    documents: int
    rank: int

    @property
    def is_exact(self) -> bool:
        return min(self.terms, self.documents) <= max(EXACT_UP_TO, 3 * self.rank)

    @property
    def width(self) -> int:
        """Of the iterated subspace."""
        return self.rank + max(20, self.rank // 5)

    @property
    def memory(self) -> int:
        """In bytes."""
        short, long = sorted((self.terms, self.documents))
        if self.is_exact:
            return 8 * 5 * short**2 + 4 * 2 * self.terms * self.rank
        return 4 * (3 * short + 2 * long) * self.width + 8 * 5 * (2 * self.width) ** 2

    @property
    def seconds(self) -> float:
        """Roughly, on two cores."""
        short, long = sorted((self.terms, self.documents))
        if self.is_exact:
            return 6e-11 * short**3 + 1e-8 * self.terms * self.rank
        return 1 + (short + long) * self.width * (2e-8 + 5e-11 * self.width)
