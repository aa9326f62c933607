"""Importing a resource. The file is read and checked whole before anything is written."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_noop
from orjson import dumps

from annotation.common import bulk
from annotation.common.memory import without_collecting
from annotation.common.messages import Message, message
from annotation.common.names import clean_name
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.resources import bad_rows
from annotation.resources.contents import READING, Contents, Order
from annotation.resources.models import (
    Concept,
    Kind,
    Passage,
    Resource,
    Translation,
    Word,
)
from annotation.resources.signals import corpus_imported
from annotation.resources.supplements import import_marks
from lexmap import lexicon
from lexmap.arrays import fingerprint
from lexmap.errors import InputError
from lexmap.formats import corpus

_CONCEPT_FIELDS = (
    *("words", "definition", "examples", "pos", "root", "homonym"),
    *("labels", "xref", "relations", "aliases", "ranks", "word_relations"),
)
_SUMMARIES = {
    Kind.WORDNET: gettext_noop("Imported “{name}”. Synsets: {size:,}."),
    Kind.DICTIONARY: gettext_noop("Imported “{name}”. Senses: {size:,}."),
    Kind.TAXONOMY: gettext_noop("Imported “{name}”. Concepts: {size:,}."),
    Kind.TRANSLATIONS: gettext_noop("Imported “{name}”. Word pairs, without repeats: {size:,}."),
    Kind.CORPUS: gettext_noop("Imported “{name}”. Passages: {size:,}. Documents: {documents:,}."),
}


def plan_import(order: Order) -> Job:
    return plan(run_import, gettext_noop("Import"), str(order), order=asdict(order))


@without_collecting()
def run_import(work: Work, *, order: dict[str, Any]) -> None:
    work.report(READING)
    contents = Contents(asked := Order(**order))
    contents.read()
    if contents.marks:
        return import_marks(work, contents.marks, contents.report())
    resource = described(contents)
    completed = _record_word_relations(work, resource, contents.lexicon)
    if twin := _twin(resource):
        said = message("“{name}” already holds exactly this. Nothing changed.", name=twin.name)
        if twin in completed:
            said = message(
                "“{name}” already holds this. It now knows which relations are between words.",
                name=twin.name,
            )
        with work.finishing(twin.get_absolute_url(), said):
            return
    resource.name = asked.name or free_name(resource, asked.sources[0]["name"])
    resource.report, resource.job = contents.report(), work.job
    require_free_name(resource.kind, resource.name)
    resource.bad_rows = bad_rows.store(contents.reading.bad_rows)
    resource.save()
    saving = work.counter(gettext_noop("Saving"), resource.size)
    if resource.kind == Kind.TRANSLATIONS:
        bulk.insert(Translation, ("source", "target"), contents.pairs, saving, resource=resource)
    elif resource.kind == Kind.CORPUS:
        bulk.insert(Passage, corpus.Passage._fields, contents.passages, saving, resource=resource)
    else:
        _write_concepts(resource, contents, saving)
        _write_words(work, resource, contents.lexicon.concepts)
    with work.finishing(resource.get_absolute_url(), *_summary(resource), *resource.report):
        require_free_name(resource.kind, resource.name)
        resource.publish()
        if resource.kind == Kind.CORPUS:
            corpus_imported.send(None, corpus=resource, job=work.job, order=asked)


def described(contents: Contents) -> Resource:
    """Return the unsaved resource for what was read, with its size and checksums."""
    order, languages, passages = contents.order, contents.languages, contents.passages
    resource = Resource(
        kind=order.kind,
        name=order.name,
        language=languages[0],
        other_language="".join(languages[1:]),
        version=contents.version,
        licence=contents.lexicon.licence[:300],
        previous_id=order.previous,
    )
    measure(resource, contents.entries)
    if passages:
        resource.documents = len({passage.document for passage in passages})
        # However it is cut into passages.
        sides = (
            fingerprint("".join("".join(one[at].split()) for one in passages)) for at in (1, 2)
        )
        resource.text_checksum = fingerprint(sorted(zip(languages, sides, strict=True)))
    return resource


def _write_concepts(resource: Resource, contents: Contents, saving: Callable[[int], None]) -> None:
    earlier = {at: int(sense.id) for at, sense in contents.earlier.items()}
    rows = (
        (*_concept_row(one, contents.lexicon), earlier.get(at))
        for at, one in enumerate(contents.lexicon.concepts)
    )
    bulk.insert(Concept, ("key", *_CONCEPT_FIELDS, "earlier"), rows, saving, resource=resource)


def _record_word_relations(work: Work, new: Resource, read: lexicon.Lexicon) -> list[Resource]:
    """Fill in what earlier versions' imports of this wordnet did not record, and return those.

    They are known by their words and relations: their version or sense keys may have been misread.
    """
    completed = []
    for old in Resource.objects.ready(Kind.WORDNET).filter(kind=new.kind, size=new.size):
        if not old.imported.filter(word_relations__isnull=True).exists():
            continue
        stored = old.imported.order_by("pk").values_list("key", "words", "relations")
        if list(stored) == [(one.id, one.words, one.relations) for one in read.concepts]:
            rows = (
                (one.id, _json(one.words), _json(read.word_relations.get(one.id, {})))
                for one in read.concepts
            )
            fields, key = ("key", "words", "word_relations"), ["resource", "key"]
            saving = work.counter(gettext_noop("Saving"), old.size)
            bulk.insert(Concept, fields, rows, saving, replacing=key, resource=old)
            completed.append(old)
    return completed


def _write_words(work: Work, resource: Resource, concepts: Sequence[lexicon.Concept]) -> None:
    ids = resource.concepts.order_by("pk").values_list("pk", flat=True)
    words = sorted(
        (word, pk)
        for concept, pk in zip(concepts, ids, strict=True)
        for word in set(map(lexicon.fold, concept.words))
    )
    indexing = work.counter(gettext_noop("Indexing the words"), len(words))
    bulk.insert(Word, ("text", "concept"), words, indexing, resource=resource)


def _concept_row(one: lexicon.Concept, read: lexicon.Lexicon) -> tuple[object, ...]:
    return (
        *(one.id, _json(one.words), one.definition, _json(one.examples), one.pos, one.root),
        *(one.homonym, _json(one.labels), one.xref, _json(one.relations), _json(one.aliases)),
        *(_json(one.ranks), _json(read.word_relations.get(one.id, {}))),
    )


def _json(value: object) -> bytes:
    """Return JSON by orjson, which writes it ten times as fast as Python's own library."""
    # The copy drops orjson's spare buffer, which over a batch of rows takes hundreds of MiB.
    return bytes(memoryview(dumps(value)))


def measure(resource: Resource, entries: Sequence[object]) -> None:
    digest = hashlib.sha256(f"{resource.languages} {resource.version}".encode())
    for start in range(0, len(entries), 1000):
        digest.update(dumps(entries[start : start + 1000], default=tuple))
    resource.size, resource.checksum = len(entries), digest.hexdigest()


def _twin(resource: Resource) -> Resource | None:
    """An equal resource. A second copy of a corpus would count twice in every run."""
    equal = Resource.objects.ready(resource.kind).filter(
        checksum=resource.checksum, is_accepted=False
    )
    if resource.name and resource.kind != Kind.CORPUS:
        equal = equal.filter(name__iexact=resource.name)
    if resource.previous_id:
        equal = equal.filter(previous=resource.previous_id)
    return equal.first()


def free_name(resource: Resource, filename: str) -> str:
    """The file's name without its endings, numbered if that is taken."""
    stem = re.sub(r"(?i)^\W+|(\.([a-z]{2,5}|bz2))+$", "", filename)[:90]
    name = base = clean_name(stem or resource.kind)
    others = Resource.objects.ready(resource.kind).values_list("name", flat=True)
    taken, number = set(map(str.casefold, others)), 1
    while name.casefold() in taken:
        number += 1
        name = f"{base}-{number}"
    return name


def require_free_name(kind: str, name: str, unless_checksum: str = "") -> None:
    """Refuse a taken name. The same content may come again under its own name."""
    others = Resource.objects.ready(kind).exclude(checksum=unless_checksum)
    if others.filter(name__iexact=name).exists():
        raise InputError("The name “{name}” is taken. Choose another.", name=name)


def _summary(resource: Resource) -> Iterator[Message]:
    values = {"name": resource.name, "size": resource.size, "documents": resource.documents}
    yield message(_SUMMARIES[Kind(resource.kind)], **values)
    if resource.kind == Kind.CORPUS:
        yield message("Its page has its health report, and any alignment of its sentences.")
    same_text = Resource.objects.ready(Kind.CORPUS).filter(text_checksum=resource.text_checksum)
    if other := same_text.last():
        yield message(
            "“{name}” holds the same text. Runs use only the newer one, unless told otherwise.",
            name=other.name,
        )
    listed = resource.translations.filter(Q(target__contains=";") | Q(target__contains=","))
    if (count := listed.count()) > resource.size / 20:
        yield message(
            "Translations with a comma or a semicolon, each taken as one phrase: {count:,}. "
            "To list several words in a cell, separate them with “|”.",
            count=count,
        )
