from django.db import models
from django.utils import timezone

from annotation.jobs.models import Job
from annotation.studies.models import Study


class Snapshot(models.Model):
    """A report with its intervals, which a worker computes so that no page has to."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="snapshots")
    filters = models.CharField(max_length=64)  # a digest of them
    state = models.CharField(max_length=64)  # a digest of the answers, runs and rules
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    report = models.TextField(blank=True)  # JSON, as text because it holds NaN
    created = models.DateTimeField(default=timezone.now)
