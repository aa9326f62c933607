from django.db import models
from django.utils import timezone

from annotation.accounts.models import User
from annotation.studies.models import Item, Study


class Decision(models.Model):
    """An adjudicator's links for one synset. It is never changed: a new one takes its place."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="decisions")
    adjudicator = models.ForeignKey(User, models.PROTECT, related_name="decisions")
    ticks = models.JSONField()  # [sense, relation] pairs
    note = models.TextField(blank=True)
    revision = models.PositiveIntegerField()  # the item's, so that later answers are noticed
    created = models.DateTimeField(default=timezone.now)


class Case(models.Model):
    """Why an item may need an adjudicator, and the decision that stands.

    Apart from the decision, it is worked out when the queue is read, so that no judge waits for it.
    """

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="case")
    revision = models.PositiveIntegerField(default=0)  # of the item, when it was last assessed
    disagreement = models.FloatField(default=0)
    has_added = models.BooleanField(default=False)  # a sense that was not a suggestion
    is_flagged = models.BooleanField(default=False)
    decision = models.OneToOneField(Decision, models.PROTECT, null=True)


class Audit(models.Model):
    """Links that a ranker is sure of, and the random sample of them that judges check blind.

    It holds its own copy of them, because the ranker goes on changing.
    """

    study = models.ForeignKey(Study, models.CASCADE, related_name="audits")
    author = models.ForeignKey(User, models.PROTECT)
    signature = models.TextField()  # the run's
    precision = models.FloatField()  # that the owner asks for
    threshold = models.FloatField()
    candidates = models.JSONField()  # [item, sense, probability]
    sample = models.JSONField()  # [item, sense]
    is_accepted = models.BooleanField(default=False)
    is_cancelled = models.BooleanField(default=False)  # its sample is no longer served first
    created = models.DateTimeField(default=timezone.now)
