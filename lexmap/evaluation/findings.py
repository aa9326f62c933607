"""What `summary.summarise` returns. It is plain data, and survives a trip through JSON."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from lexmap.evaluation.intervals import Estimate


class JudgeSummary(NamedTuple):
    synsets: int
    shared_synsets: int  # those that another judge answered too
    ticks_per_synset: float
    kappa: Estimate  # Cohen's, with all the others
    sensitivity: float  # by Dawid-Skene: how likely they are to tick a true link
    specificity: float


class JudgePair(NamedTuple):
    one: int
    other: int
    synsets: int
    kappa: float


class Comparison(NamedTuple):
    measure: str  # f1 or kappa
    one: int
    other: int
    difference: Estimate  # one - other
    p: float
    holm_p: float


class Verdict(NamedTuple):
    """Of the stand-in test."""

    tested: int  # judges
    beaten: int
    advantage: float  # how often the system is at least as close as the judge; mean over judges

    @property
    def passes(self) -> bool:
        return 0 < self.tested <= 2 * self.beaten


@dataclass(frozen=True)
class Summary:
    synsets: int
    shared_synsets: int
    links: int
    measures: dict[str, Estimate]
    judges: list[JudgeSummary]
    pairs: list[JudgePair]
    # The judges alone, then with each system: mean and pooled kappa for each of MIN_JUDGES.
    kappas: list[list[Estimate]]
    accuracies: list[list[Estimate]]  # a system: precision, recall, F1, first choice
    comparisons: list[Comparison]
    verdicts: list[Verdict]

    @classmethod
    def from_plain(cls, data: dict[str, Any]) -> Self:
        """From `vars(summary)` after JSON has made lists of its tuples."""

        def rebuilt(value: Any) -> Any:
            return Estimate(*value) if isinstance(value, list) else value

        records = {
            "judges": JudgeSummary,
            "pairs": JudgePair,
            "comparisons": Comparison,
            "verdicts": Verdict,
        }
        fields = dict(data)
        fields["measures"] = {key: rebuilt(one) for key, one in data["measures"].items()}
        for name, record in records.items():
            fields[name] = [record(*map(rebuilt, row)) for row in data[name]]
        for name in ("kappas", "accuracies"):
            fields[name] = [list(map(rebuilt, row)) for row in data[name]]
        return cls(**fields)
