from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.common import bulk
from annotation.jobs.models import Draft
from annotation.resources.models import Concept
from annotation.studies.models import Item, Purpose, Study


class Relation(models.TextChoices):
    """What the sense is to the synset."""

    EXACT = "exact", _("exact")
    BROADER = "broader", _("broader")
    NARROWER = "narrower", _("narrower")
    RELATED = "related", _("related")


class NoneReason(models.TextChoices):
    GAP = "gap", _("The language has no such word")
    MISSING = "missing", _("The word is not offered")


class Batch(Draft):
    """One import of judgements."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="batches")
    file = models.CharField(max_length=300)
    new_judges = models.JSONField(default=list)
    is_withdrawn = models.BooleanField(default=False)  # its judgements are kept, but none counts

    def discard(self) -> None:
        bulk.delete(self.judgements.all())
        unused = User.objects.filter(judgements=None, memberships=None, last_login=None)
        unused = unused.filter(pk__in=self.new_judges)
        Concept.objects.filter(resource=self.study.target_id, author__in=unused).delete()
        unused.delete()
        self.delete()


class Judgement(models.Model):
    """One answer as it was given. It is never changed: a correction is a further judgement."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="judgements")
    judge = models.ForeignKey(User, models.PROTECT, related_name="judgements")
    shown = models.JSONField()  # the suggestions
    none_reason = models.CharField(max_length=10, choices=NoneReason, blank=True)
    seconds = models.FloatField(null=True)
    assisted = models.BooleanField(default=False)
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.REAL)
    guideline_version = models.PositiveIntegerField(default=0)  # 0: there were none
    skipped = models.BooleanField(default=False)  # no answer, but perhaps a flag or a comment
    flagged = models.BooleanField(default=False)
    comment = models.TextField(blank=True)
    # What was current before it, and is again if it is undone.
    replaces = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    token = models.UUIDField(null=True, unique=True)  # makes sending it twice harmless
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="judgements")
    created = models.DateTimeField(default=timezone.now)

    @property
    def version(self) -> str:
        """Its name on the judge's page, which knows its own answers only by their tokens."""
        return self.token.hex if self.token else str(self.pk)

    def earlier(self) -> "Judgement | None":
        """Return the judgement that is current again if this one is taken back."""
        before = self.replaces
        return before.earlier() if before and before.batch and before.batch.is_withdrawn else before


class Tick(models.Model):
    judgement = models.ForeignKey(Judgement, models.CASCADE, related_name="ticks", db_index=False)
    sense = models.ForeignKey(Concept, models.PROTECT, related_name="ticks")
    relation = models.CharField(max_length=10, choices=Relation, default=Relation.EXACT)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["judgement", "sense"], name="one_tick")]


class State(models.TextChoices):
    RESERVED = "reserved"
    ANSWERED = "answered"
    SKIPPED = "skipped"
    RELEASED = "released"  # the reservation ran out
    LATE = "late"  # answered after its place had gone to someone else: kept, but not counted


class Assignment(models.Model):
    """Where one judge stands with one item, and which of their judgements is the current one."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="assignments", db_index=False)
    item = models.ForeignKey(Item, models.PROTECT, related_name="assignments", db_index=False)
    judge = models.ForeignKey(User, models.PROTECT, related_name="assignments", db_index=False)
    state = models.CharField(max_length=10, choices=State, default=State.RESERVED)
    judgement = models.OneToOneField(Judgement, models.PROTECT, null=True)
    expires = models.DateTimeField(null=True)  # set while reserved
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.REAL)
    answered_at = models.DateTimeField(null=True)  # first, and in the browser
    seconds = models.FloatField(null=True)  # all their time on the item, with corrections
    # The judge has seen a system's ranking of this item, or its results.
    assisted = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "judge"], name="one_assignment")]
        indexes = [
            models.Index(fields=["study", "judge", "state"]),
            models.Index(
                fields=["expires"], condition=models.Q(expires__isnull=False), name="reservations"
            ),
        ]


GIVEN = (State.ANSWERED, State.LATE)
