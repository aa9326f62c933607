"""What a resource's deletion means for the rows built on it, its editions and people's work."""

from collections.abc import Iterator

from django.db import models

from annotation.common.deletion import Dependent, depends_on
from annotation.common.messages import message
from annotation.resources.models import Resource


@depends_on(Resource)
def built_on(resource: Resource) -> Iterator[Dependent]:
    """Yield the rows of other apps, such as studies and wordnets, whose foreign keys protect it."""
    rows = dict.fromkeys(
        row
        for link in Resource._meta.related_objects
        if link.related_model._meta.app_label != "resources" and link.on_delete is models.PROTECT
        for row in getattr(resource, str(link.get_accessor_name())).all()
    )
    for row in rows:
        effect = message("“{name}” is built on it.", name=str(row))
        yield Dependent(effect, row.get_absolute_url(), blocks=True)


@depends_on(Resource)
def later_editions(resource: Resource) -> Iterator[Dependent]:
    """A sense is matched only with the edition before, so a middle edition holds the chain."""
    for edition in resource.editions.filter(ready=True):
        if resource.previous:
            effect = message(
                "It links “{old}” to “{new}”, so that studies can be carried over.",
                old=resource.previous.name,
                new=edition.name,
            )
        else:
            effect = message("“{name}” would lose its list of changes.", name=edition.name)
        yield Dependent(effect, edition.get_absolute_url(), blocks=bool(resource.previous))


@depends_on(Resource)
def accepted_word_pairs(resource: Resource) -> Iterator[Dependent]:
    """Any other resource can be imported again from its file."""
    if resource.is_accepted and resource.size:
        yield Dependent(
            message(
                "Word pairs that people accepted, which no file holds, would be lost: {count:,}.",
                count=resource.size,
            )
        )
