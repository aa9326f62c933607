import re
from collections.abc import Iterable
from typing import Any, Self

from django.db import models
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.common import bulk
from annotation.common.models import StoredName
from annotation.jobs.models import Draft, Job, State
from lexmap.formats.ids import IdResolver
from lexmap.lexicon import MAX_NAME_LENGTH


class Kind(models.TextChoices):
    WORDNET = "wordnet", _("Wordnet")
    DICTIONARY = "dictionary", _("Dictionary")
    TRANSLATIONS = "translations", _("Translations")
    CORPUS = "corpus", _("Corpus")
    TAXONOMY = "taxonomy", _("Taxonomy")


LEXICONS = (Kind.WORDNET, Kind.DICTIONARY, Kind.TAXONOMY)


class Resources(models.QuerySet["Resource"]):
    def ready(self, *kinds: str) -> Self:
        return self.filter(ready=True, kind__in=kinds or Kind.values)

    def between(self, one: str, other: str) -> Self:
        """Bilingual resources of these languages, whichever way round they were imported."""
        return self.filter(
            models.Q(language=one, other_language=other)
            | models.Q(language=other, other_language=one)
        )


class Resource(Draft):
    """An imported file's content, which never changes afterwards. Judges may add senses."""

    kind = models.CharField(max_length=20, choices=Kind)
    name = models.CharField(max_length=100)
    language = models.CharField(max_length=20)
    other_language = models.CharField(max_length=20, blank=True)
    version = models.CharField(max_length=40, blank=True)
    checksum = models.CharField(max_length=64)  # of the content, however the file was saved
    text_checksum = models.CharField(max_length=64, blank=True)  # a corpus's, whatever its ids
    size = models.PositiveIntegerField()  # concepts, word pairs or passages
    documents = models.PositiveIntegerField(default=0)
    is_accepted = models.BooleanField(default=False)  # not a file, but word pairs that users chose
    licence = models.CharField(max_length=300, blank=True)  # where the file says it
    report = models.JSONField(default=list)  # messages: its format, and what was left out
    bad_rows = StoredName(max_length=100, blank=True)  # see `annotation.resources.bad_rows`
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="editions")

    objects = Resources.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "name"], condition=models.Q(ready=True), name="one_resource_a_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("resource", args=[self.pk])

    @property
    def language_pair(self) -> tuple[str, str]:
        """A lexicon's second is empty."""
        return self.language, self.other_language

    @property
    def languages(self) -> str:
        return "–".join(filter(None, self.language_pair))

    @property
    def signature(self) -> str:
        return f"{self.name}@{self.checksum[:8]}"

    @property
    def successor(self) -> "Resource | None":
        """The newest corpus of the same text, which runs use in place of this one."""
        same = Resource.objects.ready(Kind.CORPUS).filter(text_checksum=self.text_checksum)
        return same.filter(pk__gt=self.pk).order_by("pk").last()

    @property
    def imported(self) -> models.QuerySet["Concept"]:
        return self.concepts.filter(author=None)

    def id_resolver(self) -> IdResolver[int]:
        """From the ids in users' files to concepts' primary keys."""

        def aliases() -> list[tuple[str, int]]:
            rows = self.concepts.exclude(aliases=[]).order_by("pk").values_list("aliases", "pk")
            own = [(alias, pk) for names, pk in rows.iterator() for alias in names]
            return [*own, *self.marks(Supplement.ILI).values_list("value", "concept")]

        keys = dict(self.concepts.values_list("key", "pk"))
        return IdResolver(self.name, keys, self.version, aliases)

    def marks(self, kind: str) -> models.QuerySet["Mark"]:
        current = self.supplements.filter(ready=True, kind=kind)
        return Mark.objects.filter(supplement__in=current)

    def ili_ids(self, keys: Iterable[str] | None = None) -> dict[str, str]:
        """By synset id: from the wordnet's own file, or else from an ILI map."""
        marks = self.marks(Supplement.ILI)
        if keys is not None:
            marks = marks.filter(concept__in=self.concepts.filter(key__in=keys))
        mapped = dict(bulk.raw_rows(marks.values_list("concept__key", "value")))
        return mapped | self.own_ili_ids("key", keys)

    def own_ili_ids(self, by: str, keys: Iterable[str] | None = None) -> dict[Any, str]:
        """Return the ILI ids that the wordnet's own file gives, by a column of their synsets."""
        concepts = self.concepts.all() if keys is None else self.concepts.filter(key__in=keys)
        own = bulk.raw_rows(concepts.values_list(by, Cast("aliases", models.TextField())))
        found = ((synset, re.search(r'"(i\d+)"', aliases)) for synset, aliases in own)
        return {synset: ili[1] for synset, ili in found if ili}

    def discard(self) -> None:
        for supplement in self.supplements.all():
            supplement.discard()
        for rows in (self.word_set, self.concepts, self.translations, self.passages):
            bulk.delete(rows.all())
        self.delete()


class Concept(models.Model):
    """A synset or a sense: see `lexmap.lexicon.Concept`."""

    resource = models.ForeignKey(Resource, models.PROTECT, related_name="concepts")
    key = models.CharField(max_length=MAX_NAME_LENGTH)
    words = models.JSONField()
    definition = models.TextField()
    examples = models.JSONField(default=list)
    pos = models.CharField(max_length=40, blank=True)
    root = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    homonym = models.CharField(max_length=40, blank=True)
    labels = models.JSONField(default=list)
    xref = models.BooleanField(default=False)
    relations = models.JSONField(default=dict)  # a relation's name -> keys in this resource
    # Those of them that hold only between single words. Null if the import did not record which.
    word_relations = models.JSONField(null=True)
    aliases = models.JSONField(default=list)
    ranks = models.JSONField(default=list)
    # Set on a sense that a judge proposed. Such a sense is in no search and no matrix.
    author = models.ForeignKey(User, models.PROTECT, null=True, db_index=False, related_name="+")
    # The same sense in the previous edition, which may have been deleted since.
    earlier = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, db_index=False, db_constraint=False, related_name="+"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["resource", "key"], name="one_concept_a_key")
        ]

    def __str__(self) -> str:
        return ", ".join(self.words)

    def get_absolute_url(self) -> str:
        return reverse("concept", args=[self.resource_id, self.pk])

    def hypernyms(self) -> list["Concept"]:
        keys = self.relations.get("hypernym", []) + self.relations.get("instance_hypernym", [])
        return (
            list(Concept.objects.filter(resource_id=self.resource_id, key__in=keys)) if keys else []
        )


class Word(models.Model):
    """The index from a folded word to its concepts. It has no other, which keeps imports quick."""

    resource = models.ForeignKey(Resource, models.PROTECT, db_index=False)
    text = models.TextField()
    concept = models.ForeignKey(
        Concept, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+"
    )

    class Meta:
        indexes = [models.Index(fields=["resource", "text", "concept"])]


class Translation(models.Model):
    resource = models.ForeignKey(Resource, models.PROTECT, related_name="translations")
    source = models.TextField()
    target = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, null=True, db_index=False, related_name="+")


class Passage(models.Model):
    resource = models.ForeignKey(Resource, models.PROTECT, related_name="passages")
    document = models.CharField(max_length=MAX_NAME_LENGTH)
    source = models.TextField()
    target = models.TextField()


class Supplement(Draft):
    """What a further file says of a wordnet's synsets. Only the newest of a kind is ready."""

    ILI, CORE = "ili", "core"

    wordnet = models.ForeignKey(Resource, models.PROTECT, related_name="supplements")
    kind = models.CharField(max_length=10)
    size = models.PositiveIntegerField()

    def discard(self) -> None:
        bulk.delete(self.marks.all())
        self.delete()


class Mark(models.Model):
    supplement = models.ForeignKey(Supplement, models.PROTECT, related_name="marks")
    concept = models.ForeignKey(Concept, models.DO_NOTHING, related_name="+")
    value = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)


class Upload(models.Model):
    """Files that wait for an admin to look at their preview and import them.

    They stay until an import succeeds, so that one which fails can be tried again.
    """

    order = models.JSONField()  # see `annotation.resources.contents.Order`
    preview = models.JSONField(default=dict)
    bad_rows = StoredName(max_length=100, blank=True)  # see `annotation.resources.bad_rows`
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")  # of the preview
    import_job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("preview", args=[self.pk])

    @property
    def is_waiting(self) -> bool:
        """Whether it is neither imported nor being imported."""
        return not self.import_job or self.import_job.state in (State.FAILED, State.CANCELLED)
