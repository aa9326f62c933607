"""What a relation would contradict in a wordnet's graph.

Equal concepts count as one, so that the same set of relations is refused in whatever order its
members are added.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lexmap.errors import translatable
from lexmap.publishing.constraints import ABOVE, CONSTRAINTS, NOT_APPLICABLE, Edge, targets
from lexmap.publishing.graph import Graph

_EQUAL = ("eq_synonym",)
_ORDERS = {"hypernym": ABOVE, "holo_part": ("holo_part",)}  # along these, nothing may come round

_NOT_EMPTY = translatable("Only an obligatory constraint that is empty can be waived.")
_ITSELF = translatable("A concept cannot be related to itself.")
_NOT_VERB_TO_NOUN = translatable("A semantic constraint leads from a verb to a noun.")
_OTHER_CLASS = translatable("A logical constraint joins concepts of one word class.")
_CYCLE = translatable(
    "That would make a cycle: “{one}” would be above itself, by way of “{other}”."
)
_EQUAL_AND_OPPOSITE = translatable("“{one}” and “{other}” cannot be both equal and opposite.")
_EQUAL_AND_ABOVE = {
    "hypernym": translatable("“{one}” cannot be equal to “{other}” if one is a kind of the other."),
    "holo_part": translatable("“{one}” cannot be equal to “{other}” if one is part of the other."),
}
_OPPOSITE_AND_ABOVE = translatable(
    "“{one}” cannot be the opposite of “{other}” if one is a kind of the other."
)


class Conflict(NamedTuple):
    template: str  # of the message, which may name the two synsets
    one: str
    other: str


def conflicts(graph: Graph, edge: Edge, pos: str, target_pos: str) -> Iterator[Conflict]:
    """Yield the reasons to refuse a canonical edge, which the graph has already."""
    synset, name, target = edge
    constraint = CONSTRAINTS[name]
    if NOT_APPLICABLE in graph[synset][name]:
        if pos not in constraint.obligatory_for or len(graph[synset][name]) > 1:
            yield Conflict(_NOT_EMPTY, synset, synset)
    elif synset == target:
        yield Conflict(_ITSELF, synset, target)
    elif constraint.is_semantic:
        if (pos, target_pos) != ("v", "n"):
            yield Conflict(_NOT_VERB_TO_NOUN, synset, target)
    elif pos and target_pos and pos != target_pos:
        yield Conflict(_OTHER_CLASS, synset, target)
    elif name == "antonym":
        yield from _opposed(graph, synset, target)
        yield from _opposed(graph, target, synset)
    elif name == "eq_synonym":
        yield from _equal_and_above(graph, synset, target)
        yield from _opposites_joined(graph, synset, target)
    else:
        yield from _cycles(graph, edge)
        if name == "hypernym":
            yield from _opposites_joined(graph, synset, target)


def _upward(graph: Graph, synset: str, names: tuple[str, ...]) -> set[str]:
    """Return a synset with all that these relations, and equality, lead to."""
    return {synset, *graph.reached([synset], (*names, *_EQUAL))}


def _cycles(graph: Graph, edge: Edge) -> Iterator[Conflict]:
    synset, name, target = edge
    order = _ORDERS[name]
    if synset in graph.reached([target], order):
        yield Conflict(_CYCLE, synset, target)
    elif synset in (above := _upward(graph, target, order)):
        # The way back passes through two equal concepts, which the message names.
        for one in sorted(above):
            for other in targets(graph[one], _EQUAL):
                if synset in _upward(graph, other, order):
                    yield Conflict(_EQUAL_AND_ABOVE[name], one, other)


def _equal_and_above(graph: Graph, synset: str, target: str) -> Iterator[Conflict]:
    equals = _upward(graph, synset, ())
    for name, order in _ORDERS.items():
        parents = {parent for equal in equals for parent in targets(graph[equal], order)}
        if any(synset in _upward(graph, parent, order) for parent in parents):
            yield Conflict(_EQUAL_AND_ABOVE[name], synset, target)


def _opposites_joined(graph: Graph, synset: str, target: str) -> Iterator[Conflict]:
    """Yield the pairs of opposites with one at or under `synset`, and one at or above `target`.

    The search goes upwards only, since all of a wordnet may lie under a synset.
    """
    for upper in sorted(_upward(graph, target, ABOVE)):
        # A source may give an opposite on one of its two synsets only.
        own = [synset] if Edge(synset, "antonym", upper) in graph else []
        for lower in [*own, *targets(graph[upper], ["antonym"])]:
            if synset in _upward(graph, lower, ABOVE):
                yield from _opposed(graph, lower, upper)


def _opposed(graph: Graph, lower: str, upper: str) -> Iterator[Conflict]:
    if upper in _upward(graph, lower, ()):
        yield Conflict(_EQUAL_AND_OPPOSITE, lower, upper)
    elif upper in _upward(graph, lower, ABOVE):
        yield Conflict(_OPPOSITE_AND_ABOVE, lower, upper)
