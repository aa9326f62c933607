"""Importing a resource. The file is read and checked whole before anything is written."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter

from django.db.models import Q
from django.utils.translation import gettext_noop

from annotation.common import bulk
from annotation.common.messages import Message, message
from annotation.common.names import clean_name
from annotation.jobs import inputs
from annotation.jobs.inputs import Input
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.resources.models import (
    LEXICONS,
    Concept,
    Kind,
    Passage,
    Resource,
    Translation,
    Word,
)
from lexmap import lexicon
from lexmap.arrays import fingerprint
from lexmap.errors import InputError
from lexmap.formats import corpus
from lexmap.formats.files import File, only
from lexmap.formats.lexicons import read_lexicon
from lexmap.formats.translations import read_translations
from lexmap.languages import language_code

_READING, _SAVING = gettext_noop("Reading the file"), gettext_noop("Saving")
_CONCEPT_FIELDS = (
    *("words", "definition", "examples", "pos", "root", "homonym"),
    *("labels", "xref", "relations", "aliases", "ranks"),
)
_SUMMARIES = {
    Kind.WORDNET: gettext_noop("Imported “{name}”. Synsets: {size:,}."),
    Kind.DICTIONARY: gettext_noop("Imported “{name}”. Senses: {size:,}."),
    Kind.TRANSLATIONS: gettext_noop("Imported “{name}”. Word pairs, without repeats: {size:,}."),
    Kind.CORPUS: gettext_noop("Imported “{name}”. Passages: {size:,}. Documents: {documents:,}."),
}


def plan_import(
    kind: str,
    sources: Sequence[Input],
    languages: Sequence[str],
    *,
    name: str = "",
    version: str = "",
    documents: Input | None = None,
) -> Job:
    codes = [language_code(language) for language in languages]
    if kind == Kind.CORPUS and codes[0] == codes[1]:
        raise InputError("A parallel corpus needs two different languages.")
    if len(version) > 40:
        raise InputError("The version is longer than 40 characters.")
    name = name and clean_name(name)
    return plan(
        run_import,
        gettext_noop("Import"),
        name or sources[0]["name"],
        kind=kind,
        name=name,
        sources=list(sources),
        languages=codes,
        version=version,
        documents=documents,
    )


def run_import(
    work: Work,
    *,
    kind: str,
    name: str,
    sources: list[Input],
    languages: list[str],
    version: str,
    documents: Input | None,
) -> None:
    work.report(_READING)
    files = [file for source in sources for file in inputs.read(source)]
    resource = Resource(kind=kind, name=name, language=languages[0], version=version, job=work.job)
    if kind in LEXICONS:
        write = _lexicon(work, resource, files)
    else:
        resource.other_language = languages[1]
        if kind == Kind.TRANSLATIONS:
            write = _translations(work, resource, only(files))
        else:
            write = _corpus(work, resource, files, len(sources), documents)

    if twin := _twin(resource):
        said = message("“{name}” already holds exactly this. Nothing changed.", name=twin.name)
        with work.finishing(twin.get_absolute_url(), said):
            return
    resource.name = name or free_name(resource, sources[0]["name"])
    _require_free_name(resource)
    resource.save()
    write()
    with work.finishing(resource.get_absolute_url(), *_summary(resource)):
        _require_free_name(resource)
        resource.publish()


def _lexicon(work: Work, resource: Resource, files: list[File]) -> Callable[[], None]:
    read = read_lexicon(files)
    if resource.version and read.version and resource.version != read.version:
        raise InputError("The files say that they are version {version}.", version=read.version)
    resource.version = resource.version or read.version
    row = attrgetter("id", *_CONCEPT_FIELDS)
    measure(resource, read.concepts, map(row, read.concepts))

    def write() -> None:
        saving = work.counter(_SAVING, resource.size)
        fields = ("key", *_CONCEPT_FIELDS)
        bulk.insert(Concept, fields, map(row, read.concepts), saving, resource=resource)
        ids = resource.concepts.order_by("pk").values_list("pk", flat=True)
        words = sorted(
            (word, pk)
            for concept, pk in zip(read.concepts, ids, strict=True)
            for word in set(map(lexicon.fold, concept.words))
        )
        indexing = work.counter(gettext_noop("Indexing the words"), len(words))
        bulk.insert(Word, ("text", "concept"), words, indexing, resource=resource)

    return write


def _translations(work: Work, resource: Resource, file: File) -> Callable[[], None]:
    pairs = read_translations(file, resource.language, resource.other_language)
    measure(resource, pairs, pairs)
    fields = "source", "target"
    return lambda: bulk.insert(
        Translation, fields, pairs, work.counter(_SAVING, len(pairs)), resource=resource
    )


def _corpus(
    work: Work, resource: Resource, files: list[File], given: int, documents: Input | None
) -> Callable[[], None]:
    languages = resource.language, resource.other_language
    ids = inputs.read_one(documents) if documents else None
    if len(files) == given == 2:
        passages = corpus.read_aligned(files[0], files[1], languages, ids)
    elif len(files) == 1:
        raise InputError(
            "A corpus needs two line-aligned files, or an archive of paired documents."
        ).at(files[0].name)
    else:
        passages = corpus.read_paired(files, languages, ids)
    measure(resource, passages, map(tuple, passages))
    resource.documents = len({passage.document for passage in passages})
    sides = sorted(
        zip(languages, ([p.source for p in passages], [p.target for p in passages]), strict=True)
    )
    resource.text_checksum = fingerprint(sides)
    fields = corpus.Passage._fields
    return lambda: bulk.insert(
        Passage, fields, passages, work.counter(_SAVING, len(passages)), resource=resource
    )


def measure(resource: Resource, entries: Sequence[object], rows: Iterable[object]) -> None:
    digest = hashlib.sha256(f"{resource.languages} {resource.version}".encode())
    for row in rows:
        digest.update(ascii(row).encode())
    resource.size, resource.checksum = len(entries), digest.hexdigest()


def _twin(resource: Resource) -> Resource | None:
    """An equal resource. A second copy of a corpus would count twice in every run."""
    equal = Resource.objects.ready(resource.kind).filter(
        checksum=resource.checksum, is_accepted=False
    )
    if resource.name and resource.kind != Kind.CORPUS:
        equal = equal.filter(name__iexact=resource.name)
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


def _require_free_name(resource: Resource) -> None:
    if Resource.objects.ready(resource.kind).filter(name__iexact=resource.name).exists():
        raise InputError("The name “{name}” is taken. Choose another.", name=resource.name)


def _summary(resource: Resource) -> Iterator[Message]:
    values = {"name": resource.name, "size": resource.size, "documents": resource.documents}
    yield message(_SUMMARIES[Kind(resource.kind)], **values)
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
