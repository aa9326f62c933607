"""Asking the apps above this one what a user should know before a run reads some corpora."""

from collections.abc import Iterable
from typing import Any

from django.dispatch import Signal

from annotation.common.messages import Message
from annotation.resources.models import Resource

# With `corpora`. Each receiver returns a list of messages.
corpora_chosen = Signal()


def corpus_warnings(corpora: Iterable[Resource]) -> list[Message]:
    answers: list[tuple[Any, Any]] = corpora_chosen.send(Resource, corpora=list(corpora))
    return [warning for _receiver, warnings in answers for warning in warnings]
