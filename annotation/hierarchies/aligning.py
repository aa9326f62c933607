"""Aligning the hierarchies of two resources. The result is cached under what was asked."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.translation import gettext_noop

from annotation.common import array_files
from annotation.jobs.inputs import from_upload
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.resources.choosing import require_present
from annotation.resources.models import Resource
from annotation.resources.reading import listed_translations, translation_lists
from annotation.resources.scope import signature_of
from annotation.resources.search import concepts_by_id, concepts_of_word
from annotation.studies.making import plan_study
from lexmap import __version__
from lexmap.arrays import Arrays, fingerprint
from lexmap.errors import InputError, excerpt
from lexmap.formats.writers import delimited_text
from lexmap.hierarchies.matches import Match
from lexmap.lexicon import Concept

if TYPE_CHECKING:
    from lexmap.hierarchies.taxonomy import Taxonomy

_OFFERED = 10  # candidates for one concept, in a study


def root_named(resource: Resource, text: str) -> str:
    """The id of the concept that has this id, or this word and something under it."""
    found = list(concepts_by_id(resource, text)) or list(concepts_of_word(resource, text))
    found = [one for one in found if "hyponym" in one.relations] or found
    if not found:
        raise InputError(
            "{name} has no concept with the word or the id “{text}”.",
            name=resource.name,
            text=excerpt(text),
        )
    if len(found) > 1:
        choices = "; ".join(
            f"{one.key} ({excerpt(one.definition or str(one), 40)})" for one in found[:8]
        )
        raise InputError(
            "“{text}” must name one concept of {name}. It fits: {choices}.",
            text=excerpt(text),
            name=resource.name,
            choices=choices,
        )
    return found[0].key


def taxonomy_of(resource: Resource, root: str) -> "Taxonomy":
    from lexmap.hierarchies.taxonomy import UPWARD, Taxonomy

    rows = resource.imported.order_by("pk").values_list("key", "words", "relations").iterator()
    concepts = [
        Concept(key, words, "", relations={name: own[name] for name in UPWARD if name in own})
        for key, words, own in rows
    ]
    require_present([resource.pk])
    whole = Taxonomy(concepts, resource.language)
    return whole.under(root) if root else whole


@dataclass(frozen=True)
class Asked:
    resources: Sequence[int]
    roots: Sequence[str]  # ids. An empty one stands for the whole.
    method: str

    @property
    def signature(self) -> str:
        one, other = require_present(self.resources)
        sides = zip(("source", "target"), (one, other), self.roots, strict=True)
        parts = [
            f"method:{self.method}",
            *(f"{side}:{own.signature}{root and '/'}{root}" for side, own, root in sides),
        ]
        if one.language != other.language:
            parts.append(
                signature_of("translations", translation_lists((one.language, other.language)))
            )
        return "|".join([*parts, f"lexmap:{__version__}"])

    @property
    def key(self) -> str:
        return fingerprint("hierarchies", self.signature)


@dataclass(frozen=True)
class Joined:
    taxonomies: Sequence["Taxonomy"]
    matches: list[Match]
    candidates: list[Match]

    @cached_property
    def partners(self) -> dict[int, Match]:
        """By the source's concept."""
        return {one.source: one for one in self.matches}

    @cached_property
    def matched_below(self) -> list[int]:
        """For each of the source's concepts, the matches beneath it."""
        is_matched = np.bincount(
            np.array([one.source for one in self.matches], int), minlength=len(self.taxonomies[0])
        )
        return list((is_matched @ self.taxonomies[0].lineage - is_matched).astype(int).tolist())


def plan_joining(asked: Asked, url: str) -> Job:
    subject = " → ".join(map(str, require_present(asked.resources)))
    return plan(
        join, gettext_noop("Hierarchies"), subject, key=asked.key, asked=asdict(asked), url=url
    )


def join(work: Work, *, key: str, asked: dict[str, Any], url: str) -> None:
    from lexmap.hierarchies.aligning import align_taxonomies

    def compute() -> Arrays:
        work.report(gettext_noop("Reading the lexicons"))
        one, other = map(taxonomy_of, require_present(asked["resources"]), asked["roots"])
        listed = listed_translations((one.language, other.language))
        found = align_taxonomies(one, other, listed, asked["method"], work.report)
        sides = [
            [(own.id, own.words, own.relations) for own in side.concepts] for side in (one, other)
        ]
        whole = [sides, found.matches, found.candidates]
        return {"json": np.frombuffer(orjson.dumps(whole, default=tuple), np.uint8)}

    array_files.cached(key, compute)
    with work.finishing(url):
        pass


@lru_cache(maxsize=2)
def stored(key: str) -> Joined:
    from lexmap.hierarchies.taxonomy import Taxonomy

    sides, *lists = orjson.loads(array_files.required(key)["json"].tobytes())
    taxonomies = [
        Taxonomy([Concept(id, words, "", relations=own) for id, words, own in side])
        for side in sides
    ]
    return Joined(taxonomies, *([Match(*one) for one in own] for own in lists))


def plan_judging(name: str, asked: Asked, joined: Joined) -> Job:
    """A study of the concepts that have a candidate. Its order owes nothing to their scores."""
    offered: dict[int, list[int]] = {}
    for one in [*joined.matches, *sorted(joined.candidates, key=lambda one: -one.score)]:
        offered.setdefault(one.source, []).append(one.target)
    source, target = (one.concepts for one in joined.taxonomies)
    rows = (
        (source[at].id, target[other].id)
        for at, own in sorted(offered.items())
        for other in sorted([*dict.fromkeys(own)][:_OFFERED])
    )
    file = SimpleUploadedFile("candidates.tsv", delimited_text(["synset", "sense"], rows).encode())
    return plan_study(name, *require_present(asked.resources), suggestions=from_upload(file))
