import uuid

from django.db import models
from django.utils import timezone


class StoredName(models.CharField):
    """Names a file in the storage, which backups then hold and tidying spares."""


class Installation(models.Model):
    """One row. The storage holds its id too, which shows that the two belong together."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    created = models.DateTimeField(default=timezone.now)


class Submission(models.Model):
    """A form that was sent lately, and the redirect that answered it. See `submissions`."""

    key = models.CharField(max_length=64, primary_key=True)
    location = models.TextField(blank=True)  # empty until it has been answered
    cookies = models.JSONField(default=list)
    created = models.DateTimeField(default=timezone.now, db_index=True)
