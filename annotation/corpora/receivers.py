from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from annotation.common.messages import Message, message
from annotation.corpora.models import Alignment
from annotation.resources.models import Resource
from annotation.runs.signals import corpora_chosen


@receiver(corpora_chosen)
def missing_corrections(corpora: Sequence[Resource], **signal: Any) -> list[Message]:
    """Return a warning for each corpus whose text has an alignment with changes that it lacks."""
    texts = {corpus.text_checksum: corpus for corpus in corpora}
    changed = Alignment.objects.filter(ready=True, revision__gt=0, corpus__text_checksum__in=texts)
    lacking = {
        alignment.corpus.text_checksum: alignment.corpus.name
        for alignment in changed.select_related("corpus")
        if alignment.has_unused_changes or (alignment.is_newest and not alignment.is_in_use)
    }
    return [
        message(
            "“{name}” lacks the latest corrections to the alignment of “{aligned}”. "
            "An admin can give them to the runs on the alignment's page.",
            name=texts[text].name,
            aligned=aligned,
        )
        for text, aligned in lacking.items()
    ]
