"""The relations that editors change: the logical and semantic constraints of TCL's lexicon."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from lexmap.errors import translatable
from lexmap.publishing.relations import Relations

NOT_APPLICABLE = "-"  # in place of a target: “sleep” has no object
ABOVE, BELOW = ("hypernym", "instance_hypernym"), ("hyponym", "instance_hyponym")


class Constraint(NamedTuple):
    label: str
    inverse: str
    inverse_label: str
    is_semantic: bool = False  # from a verb to the classes of nouns that it prefers
    obligatory_for: tuple[str, ...] = ()  # word classes


CONSTRAINTS = {  # under their WN-LMF names, which has none for time
    "hypernym": Constraint(
        translatable("Is a"), "hyponym", translatable("Kinds"), obligatory_for=("n", "v")
    ),
    "eq_synonym": Constraint(translatable("Equal"), "eq_synonym", translatable("Equal")),
    "antonym": Constraint(translatable("Opposite"), "antonym", translatable("Opposite")),
    "mero_part": Constraint(translatable("Part"), "holo_part", translatable("Whole")),
    "holo_part": Constraint(translatable("Whole"), "mero_part", translatable("Part")),
    "involved_agent": Constraint(
        translatable("Agent"), "agent", translatable("Agent of"), True, ("v",)
    ),
    "involved_patient": Constraint(
        translatable("Object"), "patient", translatable("Object of"), True, ("v",)
    ),
    "involved_instrument": Constraint(
        translatable("Instrument"), "instrument", translatable("Instrument of"), True
    ),
    "involved_location": Constraint(
        translatable("Place"), "location", translatable("Place of"), True
    ),
    "involved_time": Constraint(translatable("Time"), "time", translatable("Time of"), True),
}
INVERSES = {
    **{name: one.inverse for name, one in CONSTRAINTS.items()},
    **{one.inverse: name for name, one in CONSTRAINTS.items()},
}
LABELS = {
    **{name: one.label for name, one in CONSTRAINTS.items()},
    **{one.inverse: one.inverse_label for one in CONSTRAINTS.values()},
}


class Edge(NamedTuple):
    synset: str
    name: str
    target: str

    def inverse(self) -> "Edge":
        return Edge(self.target, INVERSES[self.name], self.synset)

    def canonical(self) -> "Edge":
        """A relation and its inverse are stored as one, so they cannot drift apart."""
        if self.target == NOT_APPLICABLE:
            return self
        stored = (one for one in (self, self.inverse()) if one.name in CONSTRAINTS)
        return min(stored, key=lambda one: (one.name, one.synset))


def missing_constraints(pos: str, names: Collection[str]) -> Iterator[str]:
    """The obligatory ones that are not among a synset's relations."""
    for name, constraint in CONSTRAINTS.items():
        given = ABOVE if name == "hypernym" else [name]
        if pos in constraint.obligatory_for and not any(one in names for one in given):
            yield name


def targets(relations: Relations, names: Collection[str]) -> list[str]:
    return [id for name in names for id in relations.get(name, ()) if id != NOT_APPLICABLE]
