"""Putting together what is published, of a wordnet or of one study."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from annotation.common import bulk
from annotation.judging.models import Relation
from annotation.resources.models import Concept, Resource
from annotation.studies.models import Study
from annotation.wordnets.graphs import graph_of, source_rows
from annotation.wordnets.lemmas import Row, best_first, link_rows, rows_of, standing
from annotation.wordnets.models import Fact, Lemma, Wordnet
from lexmap.errors import InputError
from lexmap.publishing.content import (
    UNSPECIFIED_LICENCE,
    About,
    Content,
    Link,
    Synset,
    Word,
)
from lexmap.publishing.names import prefix_for


class _Sense(NamedTuple):
    dictionary: str
    key: str
    definition: str
    examples: list[str]
    author: int | None


def study_content(
    study: Study, *, licence: str = "", definitions: bool = False, provisional: bool = False
) -> Content:
    """Return its links as they are now: the settled ones, and the provisional ones if asked."""
    version = str(timezone.now().date())
    about = _about(study.name, study.source, study.target_language, version, licence)
    publishing = [study.pk] if definitions or study.publishes_definitions else []
    rows = _to_publish(list(link_rows(study)), provisional)
    return _assemble(about, study.source, rows, Fact.objects.none(), publishing)


def wordnet_content(
    wordnet: Wordnet, version: str, licence: str, *, provisional: bool = False
) -> Content:
    about = _about(wordnet.name, wordnet.source, wordnet.language, version, licence)
    about = about._replace(
        id=wordnet.prefix, email=wordnet.email, url=wordnet.url, citation=wordnet.citation
    )
    publishing = wordnet.studies.filter(publishes_definitions=True).values_list("pk", flat=True)
    while True:  # until no edit comes between the first read and the last
        edits = wordnet.edits.count()
        rows = _to_publish(rows_of(standing(wordnet, provisional=True)), provisional)
        content = _assemble(about, wordnet.source, rows, wordnet.current_facts, set(publishing))
        if edits == wordnet.edits.count():
            return content


def _to_publish(rows: list[Row], provisional: bool) -> list[Row]:
    """Return the rows without the provisional ones, unless asked for. One must give a word."""
    chosen = [row for row in rows if provisional or row.origin != Lemma.PROVISIONAL]
    if any(row.relation == Relation.EXACT for row in chosen):
        return chosen
    if waiting := {(row.synset, row.sense) for row in rows if row.relation == Relation.EXACT}:
        raise InputError(
            "There is nothing to publish yet. Links that are provisional, because more judges "
            "are to answer: {count:,}. Ask for provisional links, or for fewer judges per synset.",
            count=len(waiting),
        )
    raise InputError("There is nothing to publish yet: no synset has a word.")


def _about(name: str, source: Resource, language: str, version: str, licence: str) -> About:
    return About(
        id=prefix_for(name),
        title=name,
        language=language,
        version=version,
        date=str(timezone.now().date()),
        source=source.name,
        source_version=source.version,
        licence=licence or UNSPECIFIED_LICENCE,
    )


def _assemble(
    about: About,
    source: Resource,
    rows: Sequence[Row],
    facts: QuerySet[Fact],
    publishing: Collection[int],
) -> Content:
    """`publishing` are the studies whose dictionary's texts may go out."""
    rows = sorted(rows, key=best_first)
    senses = _senses({row.sense for row in rows if row.sense})
    words: dict[str, dict[str, Word]] = defaultdict(dict)
    for row in rows:
        if row.relation == Relation.EXACT:
            word = words[row.synset].setdefault(row.folded, Word(row.word, row.origin, [], []))
            # What a judge wrote is the team's own.
            if row.sense and (row.study in publishing or senses[row.sense].author):
                _add_texts(word, senses[row.sense])

    graph = graph_of(source, facts)
    relations = graph.published(words.keys())
    described = {
        key: rest
        for key, *rest in source_rows(
            source, {*relations, *(row.synset for row in rows)}, "pos", "words"
        )
    }
    ili = source.ili_ids()
    synsets = {
        id: Synset(
            id,
            described[id][0] if id in described else "",
            ili.get(id, ""),
            is_own=id not in described,
            words=list(words.get(id, {}).values()),
            relations=own,
        )
        for id, own in relations.items()
    }
    _add_facts(synsets, facts)
    links = {
        (row.synset, row.sense): Link(
            row.synset,
            ", ".join(described[row.synset][1]),
            senses[row.sense].dictionary,
            senses[row.sense].key,
            *(row.word, row.relation, row.origin, row.votes, row.judges, row.probability),
            row.to_come,
        )
        for row in reversed(rows)
        if row.sense
    }
    in_order = sorted(links.values(), key=lambda link: link[:4])
    return Content(about, list(synsets.values()), in_order)


def _senses(ids: Collection[int]) -> dict[int, _Sense]:
    fields = "pk", "resource__name", "key", "definition", "examples", "author"
    chunks = (
        Concept.objects.filter(pk__in=chunk).values_list(*fields) for chunk in bulk.id_lists(ids)
    )
    return {pk: _Sense(*rest) for rows in chunks for pk, *rest in rows}


def _add_texts(word: Word, sense: _Sense) -> None:
    for texts, new in ((word.definitions, [sense.definition]), (word.examples, sense.examples)):
        texts += [text for text in new if text and text not in texts]


def _add_facts(synsets: dict[str, Synset], facts: QuerySet[Fact]) -> None:
    own = facts.filter(kind__in=[Fact.CONCEPT, Fact.DEFINITION, Fact.EXAMPLE])
    for id, kind, value in bulk.raw_rows(own.values_list("synset", "kind", "value")):
        if id not in synsets:
            continue
        if kind == Fact.CONCEPT:
            synsets[id].pos = value
        elif kind == Fact.DEFINITION:
            synsets[id].definition = value
        else:
            synsets[id].examples.append(value)
