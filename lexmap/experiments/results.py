"""What a cell of a grid gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lexmap.errors import translatable
from lexmap.experiments.variables import Values

MEASURES = {
    "precision": translatable("Precision"),
    "recall": translatable("Recall"),
    "found": translatable("Any right"),
    "kappa": translatable("Kappa"),
    "pooled_kappa": translatable("Pooled kappa"),
    "f1": translatable("F1"),
    "first_choice": translatable("First choice right"),
    "scored": translatable("Sources scored"),
    "undefined": translatable("With undefined kappa"),
    "documents": translatable("Documents"),
    "source_terms": translatable("Source terms"),
    "target_terms": translatable("Target terms"),
}
COUNTS = "scored", "undefined", "documents", "source_terms", "target_terms"


@dataclass(frozen=True)
class Result:
    values: Values  # of the variables that its method reads
    measures: Mapping[str, float]  # those that are defined
    # For a few sources, their first ten partners, each with whether it is right.
    examples: Mapping[str, Sequence[tuple[str, bool]]] = field(default_factory=dict)
