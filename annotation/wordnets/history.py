"""Edits in words."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.wordnets.access import Visitor
from annotation.wordnets.editing import REMOVED
from annotation.wordnets.models import Edit, Fact
from annotation.wordnets.nodes import Node, nodes_of
from lexmap.publishing.constraints import CONSTRAINTS, LABELS, NOT_APPLICABLE, Edge

_KINDS = {
    Fact.CONCEPT: _("Concept"),
    Fact.WORD: _("Word"),
    Fact.DEFINITION: _("Definition"),
    Fact.EXAMPLE: _("Example"),
}


class Line(NamedTuple):
    label: str
    removed: str
    added: str


class Step(NamedTuple):
    edit: Edit
    node: Node  # the synset that its lines speak of
    lines: list[Line]
    is_undone: bool


def edits_for(visitor: Visitor, synset: str = "") -> QuerySet[Edit]:
    """Return all edits, or those that changed one synset, from either end of a relation."""
    edits = visitor.wordnet.edits.exclude(synset__in=visitor.hidden)
    if synset:
        about = Q(synset=synset) | Q(kind__in=CONSTRAINTS, key=synset)
        edits = edits.filter(pk__in=visitor.wordnet.facts.filter(about).values("edit"))
    return edits.select_related("author", "undone_by").prefetch_related("facts")


def steps_of(visitor: Visitor, edits: Iterable[Edit], synset: str = "") -> list[Step]:
    """Describe the edits. With `synset`, one that only changed relations is told from that end."""
    edits = list(edits)
    related = (fact for edit in edits for fact in edit.facts.all() if fact.kind in CONSTRAINTS)
    keys = {key for fact in related for key in (fact.synset, fact.key)}
    nodes = nodes_of(visitor, keys | {edit.synset for edit in edits})
    steps = []
    for edit in edits:
        facts = edit.facts.all()
        is_relation = all(fact.kind in CONSTRAINTS for fact in facts)
        subject = synset if synset and is_relation else edit.synset
        lines = [_line(subject, fact, nodes) for fact in facts]
        steps.append(Step(edit, nodes[subject], lines, hasattr(edit, "undone_by")))
    return steps


def _line(subject: str, fact: Fact, nodes: dict[str, Node]) -> Line:
    if fact.kind == Fact.DEFINITION:
        return Line(str(_KINDS[fact.kind]), fact.before or "", fact.value or "")
    if fact.kind not in CONSTRAINTS:
        label = str(_KINDS[fact.kind])
        text = fact.synset if fact.kind == Fact.CONCEPT else fact.value or fact.before or fact.key
    elif fact.key == NOT_APPLICABLE:
        label, text = gettext(LABELS[fact.kind]), gettext("does not apply")
        text += "" if fact.synset == subject else f" ({nodes[fact.synset]})"
    else:
        edge = Edge(fact.synset, fact.kind, fact.key)
        edge = edge if edge.synset == subject else edge.inverse()
        label, text = gettext(LABELS[edge.name]), str(nodes[edge.target])
    is_there = bool(fact.value) or (fact.value is None and fact.before == REMOVED)
    return Line(label, "" if is_there else text, text if is_there else "")
