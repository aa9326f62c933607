"""A wordnet's concepts and relations, from its source and its facts."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db.models import QuerySet

from annotation.common import bulk
from annotation.common.messages import Message, message
from annotation.resources.models import Resource
from annotation.resources.search import with_relation
from annotation.wordnets.models import Fact, Wordnet
from lexmap.publishing.constraints import CONSTRAINTS, Edge
from lexmap.publishing.graph import Graph
from lexmap.publishing.relations import AMBIGUOUS, Relations, inherited_relations


def source_rows(source: Resource, keys: Iterable[str], *fields: str) -> Iterator[tuple[Any, ...]]:
    for chunk in bulk.in_chunks(keys):
        yield from source.concepts.filter(key__in=chunk).values_list("key", *fields)


def graph_of(source: Resource, facts: QuerySet[Fact]) -> Graph:
    def inherited(keys: Collection[str]) -> dict[str, Relations]:
        rows = source_rows(source, keys, "relations", "word_relations", "pos", "words")
        return {key: inherited_relations(*fields) for key, *fields in rows}

    rows = facts.filter(kind__in=CONSTRAINTS).values_list("synset", "kind", "key", "value")
    return Graph(inherited, {Edge(*edge): bool(value) for *edge, value in bulk.raw_rows(rows)})


def source_warnings(source: Resource) -> Iterator[Message]:
    """Yield what exports lack because of how this source was imported."""
    unrecorded = source.imported.filter(word_relations__isnull=True)
    if unrecorded.filter(with_relation(sorted(AMBIGUOUS))).exists():
        yield message(
            "Some usage, domain and see-also relations are left out, because the import of "
            "“{name}” did not record which are only between words. An admin brings them back by "
            "importing the same file again.",
            name=source.name,
        )


def word_classes(wordnet: Wordnet, keys: Collection[str]) -> dict[str, str]:
    """Of those that exist, in the source or as the wordnet's own concepts."""
    own = wordnet.current_facts.filter(kind=Fact.CONCEPT).values_list("synset", "value")
    found = dict(source_rows(wordnet.source, keys, "pos"))
    return found | {key: pos for key, pos in bulk.raw_rows(own) if key in keys}
