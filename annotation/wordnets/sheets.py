"""All that one synset's page shows."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.adjudication.links import ORIGIN_NAMES
from annotation.judging.models import Relation
from annotation.resources.models import Concept
from annotation.studies.access import studies_with
from annotation.studies.models import Item, Role
from annotation.wordnets.access import Visitor
from annotation.wordnets.graphs import graph_of
from annotation.wordnets.lemmas import BASE, best_first, members, removal
from annotation.wordnets.models import Fact, Lemma
from annotation.wordnets.nodes import Node, nodes_of
from lexmap.publishing.constraints import (
    BELOW,
    CONSTRAINTS,
    INVERSES,
    LABELS,
    NOT_APPLICABLE,
    Edge,
    missing_constraints,
    targets,
)
from lexmap.publishing.graph import Graph
from lexmap.publishing.relations import exported_names, inherited_relations

_STATES = {
    "member": "",
    "provisional": _("provisional"),
    "other": _("not an exact match"),
    "unchecked": _("not checked"),
    "dropped": _("dropped by the judges"),
    "removed": _("removed"),
}
_ORIGINS = {**ORIGIN_NAMES, Lemma.PROVISIONAL: _STATES["provisional"]}


class Reason(NamedTuple):
    lemma: Lemma
    origin: Any
    url: str  # of the answers behind a link, for those who may see them
    elsewhere: list[Node]  # the other synsets with this sense


@dataclass
class WordEntry:
    text: str
    state: str = "other"
    reasons: list[Reason] = field(default_factory=list)

    @property
    def label(self) -> Any:
        return _STATES[self.state]


class Group(NamedTuple):
    name: str
    label: str
    targets: list[tuple[Node | None, bool]]  # None for “does not apply”; whether an editor added it
    is_missing: bool


class Branch(NamedTuple):
    node: Node
    children: int


def words_of(visitor: Visitor, key: str) -> list[WordEntry]:
    wordnet = visitor.wordnet
    own = wordnet.lemmas.filter(synset=key).annotate(is_removed=removal())
    lemmas = sorted(own.select_related("study", "sense"), key=best_first)
    sharing = members(wordnet).filter(
        folded__in=own.values("folded"), sense__in=own.values("sense")
    )
    others = set(
        sharing.exclude(synset=key)
        .exclude(synset__in=visitor.hidden)
        .values_list("sense", "synset")
    )
    nodes, pages = (
        nodes_of(visitor, sorted({other for _, other in others})),
        _answer_pages(visitor, key),
    )
    grouped = defaultdict(list)
    for lemma in lemmas:
        if lemma.reason == BASE or not lemma.is_removed or lemma.sense:
            grouped[lemma.folded].append(lemma)
    entries = [
        WordEntry(
            min(group, key=lambda lemma: lemma.relation != Relation.EXACT).word,
            _state(group),
            [
                Reason(
                    lemma,
                    _ORIGINS.get(lemma.origin, ""),
                    pages.get(lemma.study_id, ""),
                    [node for other, node in nodes.items() if (lemma.sense_id, other) in others],
                )
                for lemma in group
            ],
        )
        for group in grouped.values()
    ]
    return sorted(entries, key=lambda entry: list(_STATES).index(entry.state))


def unchecked_words(words: list[WordEntry]) -> list[str]:
    return [word.text for word in words if word.state == "unchecked"]


def _state(lemmas: list[Any]) -> str:
    if lemmas[0].is_removed:
        return "removed"
    if exact := [one for one in lemmas if one.reason != BASE and one.relation == Relation.EXACT]:
        return "provisional" if all(one.origin == Lemma.PROVISIONAL for one in exact) else "member"
    if any(one.origin == Lemma.UNCHECKED for one in lemmas):
        return "unchecked"
    return "dropped" if all(one.reason == BASE for one in lemmas) else "other"


def _answer_pages(visitor: Visitor, key: str) -> dict[int | None, str]:
    synset = visitor.wordnet.source.concepts.filter(key=key)
    items = dict(Item.objects.filter(synset__in=synset).values_list("study", "pk"))
    return {
        study.pk: reverse(view, args=[study.pk, items[study.pk]])
        for role, view in ((Role.RESEARCHER, "synset"), (Role.ADJUDICATOR, "case"))
        for study in studies_with(visitor.user, role)
        if study.pk in items
    }


def relation_label(name: str) -> str:
    return gettext(LABELS[name]) if name in LABELS else name.replace("_", " ").capitalize()


def groups_of(visitor: Visitor, graph: Graph, node: Node) -> list[Group]:
    """The constraints that are filled or missing, then the other relations that it inherits."""
    relations = {name: found for name, found in graph[node.key].items() if name not in BELOW}
    missing = set(missing_constraints(node.pos, graph.answered(node.key)))
    nodes = nodes_of(visitor, targets(relations, relations))

    def is_added(name: str, target: str) -> bool:
        return name in INVERSES and graph.changes.get(
            Edge(node.key, name, target).canonical(), False
        )

    return [
        Group(
            name,
            relation_label(name),
            [
                (None if target == NOT_APPLICABLE else nodes[target], is_added(name, target))
                for target in relations.get(name, ())
            ],
            name in missing,
        )
        for name in dict.fromkeys([*CONSTRAINTS, *LABELS, *relations])
        if name in relations or name in missing
    ]


def _between_words(visitor: Visitor, concept: Concept) -> list[Group]:
    """Return the source's relations that hold only between its words, and are not released."""
    kept = inherited_relations(
        concept.relations, concept.word_relations, concept.pos, concept.words
    )
    recorded = concept.word_relations or {}
    relations = {
        name: [key for key in recorded.get(name, ()) if key not in kept.get(name, ())]
        if name in exported_names()
        else keys
        for name, keys in concept.relations.items()
    }
    nodes = nodes_of(visitor, targets(relations, relations))
    return [
        Group(
            name, name.replace("_", " ").capitalize(), [(nodes[key], False) for key in keys], False
        )
        for name, keys in relations.items()
        if keys
    ]


def branches_of(visitor: Visitor, graph: Graph, keys: list[str]) -> list[Branch]:
    """Those that have words first."""
    graph.load(keys)
    nodes = sorted(
        nodes_of(visitor, keys).values(),
        key=lambda node: (not node.words, ", ".join(node.source_words or node.words).lower()),
    )
    return [Branch(node, len(targets(graph[node.key], BELOW))) for node in nodes]


def sheet_of(visitor: Visitor, node: Node) -> dict[str, Any]:
    wordnet = visitor.wordnet
    graph = graph_of(wordnet.source, wordnet.current_facts)
    concept = wordnet.source.concepts.filter(key=node.key).first()
    examples = wordnet.current_facts.filter(synset=node.key, kind=Fact.EXAMPLE)
    groups, words = (
        groups_of(visitor, graph, node),
        [] if node.is_hidden else words_of(visitor, node.key),
    )
    return {
        "node": node,
        "concept": concept,
        "ili": wordnet.source.ili_ids([node.key]).get(node.key),
        "words": words,
        "unchecked": unchecked_words(words),
        "examples": [] if node.is_hidden else examples.values_list("value", flat=True),
        "relations": graph[node.key],
        "groups": [group for group in groups if group.name in INVERSES],
        "inherited": [
            group
            for group in groups
            if group.name in exported_names() and group.name not in INVERSES
        ],
        "between_words": _between_words(visitor, concept) if concept else [],
        "next_missing": next((group.name for group in groups if group.is_missing), ""),
        "path": list(nodes_of(visitor, graph.path_from_top(node.key)).values()),
        "branches": branches_of(visitor, graph, targets(graph[node.key], BELOW)),
    }
