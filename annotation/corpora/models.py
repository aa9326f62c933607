from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.common import bulk
from annotation.jobs.models import Draft
from annotation.resources.models import Resource
from lexmap.bitext.faults import Fault
from lexmap.bitext.groups import DOUBTFUL
from lexmap.lexicon import MAX_NAME_LENGTH

# The name of each, and what it means.
FAULTS = {
    Fault.SWAPPED: (_("Swapped"), _("Each side is in the other's language.")),
    Fault.WRONG_LANGUAGE: (_("Wrong language"), _("One side is in another language.")),
    Fault.UNTRANSLATED: (_("Untranslated"), _("One side is empty, or a copy of the other.")),
    Fault.DUPLICATE: (_("Duplicate"), _("The same pair came earlier.")),
    Fault.MISMATCHED: (_("Badly matched"), _("The words and the lengths do not fit.")),
}


class Sample(models.Model):
    """Text whose language an admin vouches for."""

    language = models.CharField(max_length=20)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    text = models.TextField()
    checksum = models.CharField(max_length=64)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["language", "pk"]

    def __str__(self) -> str:
        return f"{self.language}: {self.name}"


class Health(models.Model):
    corpus = models.OneToOneField(Resource, models.CASCADE, related_name="+")
    faults = models.JSONField()  # a fault's code -> the primary keys of its passages
    known = models.JSONField()  # the languages that had been learnt from other text
    is_mostly_foreign = models.BooleanField()  # so it teaches nothing about its languages
    created = models.DateTimeField(default=timezone.now)


class SoundPair(models.Model):
    """A pair in which an admin has said that there is no fault, whatever a check finds."""

    corpus = models.ForeignKey(Resource, models.CASCADE, related_name="+")
    passage = models.PositiveBigIntegerField()  # its primary key, as in `Health.faults`

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus", "passage"], name="one_verdict_a_passage")
        ]


class Alignment(Draft):
    """A corpus's passages, cut into sentences and grouped. Admins correct the groups."""

    corpus = models.ForeignKey(Resource, models.CASCADE, related_name="+")
    signature = models.TextField()
    revision = models.PositiveIntegerField(default=0)  # raised by each change to its pairs
    # What “Use in runs” last made of it: the corpus, from which revision, and with which groups.
    used_as = models.ForeignKey(Resource, models.SET_NULL, null=True, related_name="+")
    used_revision = models.PositiveIntegerField(default=0)
    uses_doubtful = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.corpus.name

    def get_absolute_url(self) -> str:
        return reverse("alignment", args=[self.pk])

    @classmethod
    def of_corpus(cls, corpus: Resource) -> models.QuerySet["Alignment"]:
        """Return the finished ones, newest first."""
        return cls.objects.filter(corpus=corpus, ready=True).order_by("-pk")

    @property
    def is_newest(self) -> bool:
        return Alignment.of_corpus(self.corpus).first() == self

    @property
    def is_in_use(self) -> bool:
        """Whether runs get its pairs, as they were when “Use in runs” was last chosen."""
        used = Alignment.objects.filter(corpus=self.corpus_id, used_as__ready=True)
        return used.order_by("used_as_id").last() == self

    @property
    def has_unused_changes(self) -> bool:
        return self.revision != self.used_revision and self.is_in_use

    @property
    def groups(self) -> models.QuerySet["Group"]:
        return Group.objects.filter(document__alignment=self).order_by("document", "place")

    def discard(self) -> None:
        bulk.delete(self.groups)
        bulk.delete(self.documents.all())
        self.delete()


class Document(models.Model):
    alignment = models.ForeignKey(Alignment, models.CASCADE, related_name="documents")
    name = models.CharField(max_length=MAX_NAME_LENGTH + 20)
    points = models.JSONField()  # some of SIMR's, for the plot
    # If it has one, only those of its groups count that someone confirms.
    fault = models.PositiveSmallIntegerField(default=0)
    # These follow from its groups.
    pairs = models.PositiveIntegerField()
    doubtful = models.PositiveIntegerField()
    omitted = models.PositiveIntegerField()  # sentences

    def get_absolute_url(self) -> str:
        return reverse("aligned-document", args=[self.alignment_id, self.pk])

    @property
    def fault_name(self) -> str:
        return str(FAULTS[Fault(self.fault)][0])


class Group(models.Model):
    """A correction replaces groups with new rows, so a stale page cannot change the wrong one."""

    document = models.ForeignKey(Document, models.CASCADE, db_index=False, related_name="groups")
    place = models.PositiveIntegerField()  # the sentences before it, of both sides together
    sources = models.JSONField()
    targets = models.JSONField()
    # The same in numbers, so that a plot need not read the text.
    source_count = models.PositiveIntegerField()
    target_count = models.PositiveIntegerField()
    source_size = models.PositiveIntegerField()
    target_size = models.PositiveIntegerField()
    confidence = models.FloatField()  # 0 after a correction, until it is confirmed
    is_confirmed = models.BooleanField(default=False)
    is_corrected = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["document", "place"])]

    @property
    def sides(self) -> tuple[list[str], list[str]]:
        return self.sources, self.targets

    @property
    def is_doubtful(self) -> bool:
        return not self.is_confirmed and (self.confidence < DOUBTFUL or self.document.fault > 0)
