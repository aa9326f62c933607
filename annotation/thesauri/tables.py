"""A thesaurus as tables, for its pages and its commands."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from django.utils.translation import gettext as _

from lexmap.formats.results import Cell, Column, Table

if TYPE_CHECKING:
    from lexmap.thesaurus.thesaurus import Thesaurus

TOP = 100  # of a topic's terms, among which an expert's word counts as found
_BEST = 12  # terms that describe a topic


def topics(found: "Thesaurus") -> Table:
    """Return each topic with its size and its best terms."""
    columns = [
        Column("topic", _("Topic")),
        Column("name", _("Name")),
        Column("documents", _("Documents")),
        Column("terms", _("Terms")),
    ]
    rows: list[list[Cell]] = [
        [at + 1, name, int((found.members[:, at] > 0).sum()), ", ".join(best_terms(found, at))]
        for at, name in enumerate(found.topics)
    ]
    return Table(_("Topics"), columns, rows)


def best_terms(found: "Thesaurus", topic: int, count: int = _BEST) -> list[str]:
    return [found.labels[term] for term in found.ranked(topic)[:count].tolist()]


def members(found: "Thesaurus", topic: int) -> Table:
    """Return a topic's documents, the most typical first."""
    strengths = found.members[:, topic]
    documents = np.argsort(-strengths, kind="stable")[: np.count_nonzero(strengths)].tolist()
    columns = [
        Column("document", _("Document")),
        Column("title", _("Title")),
        Column("category", _("Category")),
        Column("membership", _("Membership"), 2),
    ]
    rows: list[list[Cell]] = [
        [found.ids[at], found.titles[at], found.categories[at], round(float(strengths[at]), 4)]
        for at in documents
    ]
    return Table(f"{topic + 1}. {found.topics[topic]}", columns, rows)


def memberships(found: "Thesaurus") -> Table:
    """A row for each document in each of its topics, the best first; or one with no topic."""
    is_listed = found.members > 0
    is_listed[:, 0] |= ~is_listed.any(axis=1)
    documents, topics = np.nonzero(is_listed)
    order = np.lexsort((-found.members[documents, topics], documents))
    rows: list[list[Cell]] = [
        [
            found.ids[at],
            topic + 1 if found.members[at, topic] else None,
            round(float(found.members[at, topic]), 4),
            found.categories[at],
            found.titles[at],
        ]
        for at, topic in zip(documents[order].tolist(), topics[order].tolist(), strict=True)
    ]
    columns = [
        Column("document", _("Document")),
        Column("topic", _("Topic")),
        Column("membership", _("Membership")),
        Column("category", _("Category")),
        Column("title", _("Title")),
    ]
    return Table(_("Documents"), columns, rows)


def terms(found: "Thesaurus", topics: Sequence[int], top: int = TOP) -> Table:
    rows: list[list[Cell]] = [
        [
            topic + 1,
            rank,
            found.labels[term],
            found.stems[term],
            round(float(found.weights[topic, term]), 5),
        ]
        for topic in topics
        for rank, term in enumerate(found.ranked(topic)[:top].tolist(), 1)
    ]
    columns = [
        Column("topic", _("Topic")),
        Column("rank", _("Place")),
        Column("word", _("Word")),
        Column("stem", _("Stem")),
        Column("weight", _("Weight"), 5),
    ]
    return Table(_("Terms"), columns, rows)


def related(found: "Thesaurus", own: Mapping[str, int], top: int | None = None) -> Table:
    rows: list[list[Cell]] = [
        [word, found.labels[one.term], one.shared, round(one.association, 4)]
        for word, term in own.items()
        for one in found.related(term)[:top]
    ]
    columns = [
        Column("word", _("Word")),
        Column("related", _("Related word")),
        Column("documents", _("Documents")),
        Column("association", _("Association"), 2),
    ]
    return Table(_("Related words"), columns, rows)


def comparison(found: "Thesaurus", topic: int, words: Sequence[str], top: int = TOP) -> Table:
    listed = sorted(
        found.compare(topic, words, top), key=lambda one: (one.rank or np.inf, not one.is_known)
    )
    columns = [
        Column("word", _("Word")),
        Column("found", _("Found")),
        Column("rank", _("Place")),
        Column("topics", _("Among the best of topics")),
    ]
    rows: list[list[Cell]] = [
        [
            one.word,
            _("yes")
            if topic in one.topics
            else _("no")
            if one.is_known
            else _("a stopword, or too rare"),
            one.rank,
            " ".join(str(at + 1) for at in one.topics),
        ]
        for one in listed
    ]
    hits = sum(topic in one.topics for one in listed)
    note = _("Among the topic's best {top} terms: {found}. Missing: {missing}.")
    return Table(
        _("The list against this topic"),
        columns,
        rows,
        note.format(top=top, found=hits, missing=len(listed) - hits),
    )
