"""Searching a resource."""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import Case, Q, QuerySet, When

from annotation.resources.models import (
    LEXICONS,
    Concept,
    Kind,
    Passage,
    Resource,
    Supplement,
    Translation,
    Word,
)
from lexmap.formats.ids import ILI, looks_like_id, plain_id
from lexmap.lexicon import fold
from lexmap.text.word_forms import base_forms

_REFERENCE = re.compile(r"(?:→|lihat )([^(:]+).*", re.DOTALL)  # → risiko
# In a sense that is marked as a cross-reference: "plural of mouse", "see mouse" or just "mouse".
_FORM_OF = re.compile(r"(?:.*? (?:of|dari) |see )?([^(:]+)", re.IGNORECASE)
_REFERENCES_FOLLOWED = 2  # a cross-reference may lead to another
_MOST_WORDS_MEANT = 20


def find_entries(resource: Resource, text: str) -> QuerySet[Any]:
    if resource.kind in LEXICONS:
        return find_concepts(resource, text)
    return (find_passages if resource.kind == Kind.CORPUS else find_translations)(resource, text)


def find_concepts(resource: Resource, text: str) -> QuerySet[Concept]:
    """Return the concepts with this id; or else by their words; or else by their definitions.

    The word itself comes first, then the words that it stands for, then words that start with it.
    """
    concepts = resource.imported.order_by("pk")
    if not text:
        return concepts
    if (by_id := concepts_by_id(resource, text)).exists() or ("%" in text and looks_like_id(text)):
        return by_id
    word, words = fold(text), Word.objects.filter(resource=resource)
    meant = words_meant_by(resource, word)
    starting, standing_for = words.filter(starting_with("text", word)), words.filter(text__in=meant)
    # A union, because the database would not use the index for an OR.
    matching = starting.values("concept").union(standing_for.values("concept"))
    if not matching.exists():
        return concepts.filter(definition__icontains=text)
    ranks = [
        When(pk__in=words.filter(text=whole).values("concept"), then=rank)
        for rank, whole in enumerate([word, *meant])
    ]
    return Concept.objects.filter(pk__in=matching).order_by(Case(*ranks, default=len(ranks)), "pk")


def find_senses(dictionary: Resource, text: str) -> QuerySet[Concept]:
    """Return the senses that can be ticked: a cross-reference gives way to what it refers to."""
    return find_concepts(dictionary, text).filter(xref=False) if text else Concept.objects.none()


def words_meant_by(resource: Resource, word: str) -> list[str]:
    """Return a word's dictionary forms (makan for dimakan) and what its entries refer to."""
    words = Word.objects.filter(resource=resource)
    meant = [word]
    if not words.filter(text=word).exists():
        forms = base_forms(word, resource.language)
        listed = set(words.filter(text__in=forms).values_list("text", flat=True))
        meant += [form for form in forms if form in listed]
    for _step in range(_REFERENCES_FOLLOWED):
        senses = words.filter(text__in=meant).values_list("concept__definition", "concept__xref")
        meant += [target for sense in senses.order_by("concept") for target in _referred_to(*sense)]
    # A reference may name a root that has only derived words, as sedekap has bersedekap.
    if meant[1:] and not words.filter(text__in=meant, concept__xref=False).exists():
        derived = resource.imported.filter(root__in=meant[1:], xref=False).order_by("pk")
        meant += [fold(own[0]) for own in derived.values_list("words", flat=True)]
    return list(dict.fromkeys(meant))[1:_MOST_WORDS_MEANT]


def _referred_to(definition: str, is_xref: bool) -> list[str]:
    """Return the words that a definition points to, without their homonym numbers."""
    reference = _REFERENCE.fullmatch(definition) or (is_xref and _FORM_OF.match(definition))
    targets = re.split("[,;]", reference[1]) if reference else []
    return [fold(target).strip("0123456789 .") for target in targets]


def starting_with(field: str, text: str) -> Q:
    """As a range, because SQLite's LIKE cannot use an index."""
    return Q(**{f"{field}__range": (text, text + "\U0010ffff")})


def concepts_by_id(resource: Resource, text: str) -> QuerySet[Concept]:
    id, version = plain_id(text)
    keys = [text, id] if resource.version.startswith(version) else []
    by_key = resource.imported.order_by("pk").filter(key__in=keys)
    if "%" in text and looks_like_id(text) and not by_key.exists():
        return resource.imported.order_by("pk").filter(aliases__icontains=f'"{id}"')
    if ILI.fullmatch(id) and not by_key.exists():
        mapped = Q(pk__in=resource.marks(Supplement.ILI).filter(value=id).values("concept"))
        return resource.imported.order_by("pk").filter(mapped | Q(aliases__icontains=f'"{id}"'))
    return by_key


def concepts_of_word(resource: Resource, word: str) -> QuerySet[Concept]:
    spellings = Word.objects.filter(resource=resource, text=fold(word))
    return Concept.objects.filter(pk__in=spellings.values("concept")).order_by("pk")


def find_translations(resource: Resource, text: str) -> QuerySet[Translation]:
    pairs = resource.translations.order_by("pk")
    if not text:
        return pairs
    start = f"^{re.escape(text)}"  # unlike LIKE on SQLite, this ignores case in every script
    lookup, value = ("istartswith", text) if text.isascii() else ("iregex", start)
    whole = Q(source__iexact=text) | Q(target__iexact=text)
    return pairs.filter(_either(lookup, value)).order_by(Case(When(whole, 0), default=1), "pk")


def find_passages(resource: Resource, text: str) -> QuerySet[Passage]:
    passages = resource.passages.order_by("pk")
    if not text:
        return passages
    lookup, value = ("icontains", text) if text.isascii() else ("iregex", re.escape(text))
    return passages.filter(_either(lookup, value) | Q(document=text))


def _either(lookup: str, value: str) -> Q:
    return Q(**{f"source__{lookup}": value}) | Q(**{f"target__{lookup}": value})


def with_relation(names: Iterable[str]) -> Q:
    return Q(*(("relations__icontains", f'"{name}":') for name in names), _connector=Q.OR)
