from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.common import bulk
from annotation.jobs.models import Draft
from lexmap.formats.ids import IdResolver
from lexmap.lexicon import MAX_NAME_LENGTH


class Kind(models.TextChoices):
    WORDNET = "wordnet", _("Wordnet")
    DICTIONARY = "dictionary", _("Dictionary")
    TRANSLATIONS = "translations", _("Translations")
    CORPUS = "corpus", _("Corpus")


LEXICONS = (Kind.WORDNET, Kind.DICTIONARY)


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
    def languages(self) -> str:
        return "–".join(filter(None, [self.language, self.other_language]))

    @property
    def signature(self) -> str:
        return f"{self.name}@{self.checksum[:8]}"

    @property
    def imported(self) -> models.QuerySet["Concept"]:
        return self.concepts.filter(author=None)

    def id_resolver(self) -> IdResolver[int]:
        """From the ids in users' files to concepts' primary keys."""

        def aliases() -> list[tuple[str, int]]:
            rows = self.concepts.exclude(aliases=[]).values_list("aliases", "pk")
            return [(alias, pk) for names, pk in rows.iterator() for alias in names]

        keys = dict(self.concepts.values_list("key", "pk"))
        return IdResolver(self.name, keys, self.version, aliases)

    def discard(self) -> None:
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
    aliases = models.JSONField(default=list)
    ranks = models.JSONField(default=list)
    # Set on a sense that a judge proposed. Such a sense is in no search and no matrix.
    author = models.ForeignKey(User, models.PROTECT, null=True, db_index=False, related_name="+")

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
    """The index from a folded word to its concepts."""

    resource = models.ForeignKey(Resource, models.PROTECT, db_index=False)
    text = models.TextField()
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="spellings")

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
