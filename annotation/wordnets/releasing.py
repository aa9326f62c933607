"""Freezing a wordnet as its next release."""

import uuid
from collections import Counter
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.validators import URLValidator
from django.utils.translation import gettext_noop

from annotation.common import bulk
from annotation.common.messages import Message, message
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.resources.models import Concept
from annotation.wordnets.assembling import wordnet_content
from annotation.wordnets.graphs import source_warnings
from annotation.wordnets.lemmas import BASE, refresh, removal, standing
from annotation.wordnets.models import Change, Fact, Lemma, Release, Wordnet
from lexmap.errors import InputError, excerpt
from lexmap.lexicon import fold
from lexmap.publishing import changes
from lexmap.publishing.constraints import CONSTRAINTS
from lexmap.publishing.content import LICENCES, PROVISIONAL, UNCHECKED, Content


def licence_address(text: str) -> str:
    """Of a well-known licence's name, or an address as it is."""
    known = {"".join(filter(str.isalnum, name.lower())): url for name, url in LICENCES.items()}
    address = known.get("".join(filter(str.isalnum, text.lower())), text.strip())
    try:
        URLValidator(["http", "https"])(address if len(address) <= 200 else "")
    except ValidationError:
        raise InputError(
            "“{text}” is not a licence. Give its web address, or one of: {names}.",
            text=excerpt(text),
            names=", ".join(LICENCES),
        ) from None
    return address


def plan_release(
    wordnet: Wordnet, licence: str, notes: str = "", *, provisional: bool = False
) -> Job:
    return plan(
        make_release,
        gettext_noop("Release"),
        wordnet.name,
        wordnet_id=wordnet.pk,
        licence=licence_address(licence),
        notes=notes,
        provisional=provisional,
    )


def make_release(
    work: Work, *, wordnet_id: int, licence: str, notes: str, provisional: bool = False
) -> None:
    wordnet = Wordnet.objects.get(pk=wordnet_id)
    work.report(gettext_noop("Reading the study"))
    refresh(wordnet)
    published = wordnet.releases.filter(ready=True)
    last = published.first()
    number = last.number + 1 if last else 1
    content = wordnet_content(wordnet, str(number), licence, provisional=provisional)
    work.report(gettext_noop("Comparing"))
    # All of a first release is new, and listing that says nothing.
    found, contents = list[changes.Change](), [content]
    if previous := published.filter(is_withdrawn=False).first():
        contents.insert(0, previous.content())
        if not (found := changes.differences(*contents)):
            raise InputError("Nothing has changed since release {number}.", number=previous.number)
    found += changes.against_base(_base_words(wordnet), content) if wordnet.base else []
    release = Release(
        wordnet=wordnet,
        number=number,
        licence=licence,
        notes=notes,
        counts=_sizes(content) | Counter(change.kind for change in found),
        compared_with=previous.number if previous else None,
        has_dictionary_text=_has_dictionary_text(content),
        file=f"releases/{uuid.uuid4()}.json.gz",
        author=work.job.owner,
        job=work.job,
    )
    release.save()
    default_storage.save(release.file, ContentFile(content.to_bytes()))
    listed = [change for change in found if change.kind != UNCHECKED]
    saving = work.counter(gettext_noop("Saving"), len(listed))
    fields = (*changes.Change._fields, "words", "target_words")
    bulk.insert(Change, fields, changes.with_names(listed, *contents), saving, release=release)
    remarks = list(_remarks(release, content, provisional))
    with work.finishing(release.get_absolute_url(), *remarks):
        if published.filter(number=number).exists():
            raise InputError("Another release was made meanwhile.")
        release.publish()


def _remarks(release: Release, content: Content, provisional: bool) -> Iterator[Message]:
    """Yield what the release holds, and what was left out of it."""
    wordnet = release.wordnet
    yield message(
        "Release {number} of “{name}”. Synsets: {synsets:,}. Words: {words:,}.",
        number=release.number,
        name=wordnet.name,
        **_sizes(content),
    )
    if release.has_dictionary_text:
        yield message("It holds the dictionary's definitions or examples.")
    if count := release.counts.get(PROVISIONAL):
        yield message("Provisional links that it holds: {count:,}.", count=count)
    if not provisional and (count := provisional_links(wordnet)):
        yield message("Provisional links that are left out: {count:,}.", count=count)
    written = wordnet.current_facts.filter(kind__in=[Fact.DEFINITION, Fact.EXAMPLE, *CONSTRAINTS])
    released = {synset.id for synset in content.synsets}
    if apart := set(written.values_list("synset", flat=True)) - released:
        yield message(
            "Edited synsets that are left out until they have a word: {count:,}.", count=len(apart)
        )
    yield from source_warnings(wordnet.source)


def provisional_links(wordnet: Wordnet) -> int:
    """Return how many links a release leaves out unless it is asked for them."""
    waiting = standing(wordnet, provisional=True).filter(origin=PROVISIONAL)
    return waiting.values("synset", "sense").distinct().count()


def _has_dictionary_text(content: Content) -> bool:
    """The definition of a sense that a judge proposed is the team's own."""
    texts = set(content.sense_texts())
    proposed = Concept.objects.exclude(author=None).values_list("definition", flat=True)
    return bool(texts and texts.difference(proposed))


def _sizes(content: Content) -> dict[str, int]:
    words = [fold(word.text) for synset in content.synsets for word in synset.words]
    synsets = sum(bool(synset.words) for synset in content.synsets)
    sizes = {"synsets": synsets, "words": len(set(words)), "senses": len(words)}
    return sizes | Counter(link.origin for link in content.links if link.origin == PROVISIONAL)


def _base_words(wordnet: Wordnet) -> dict[tuple[str, str], bool]:
    rows = wordnet.lemmas.filter(reason=BASE).annotate(is_removed=removal())
    return {
        (synset, word): origin == Lemma.CHECKED or bool(is_removed)
        for synset, word, origin, is_removed in rows.values_list(
            "synset", "word", "origin", "is_removed"
        )
    }
