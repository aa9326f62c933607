"""Deleting a resource that nothing needs."""

from django.db import transaction

from annotation.common.deletion import require_unneeded
from annotation.common.rows import change
from annotation.resources.models import Resource


def delete_resource(resource: Resource) -> None:
    with transaction.atomic():
        require_unneeded(resource)
        # Gone for every reader now; the sweeper removes its rows.
        change(resource, ready=False)
        resource.editions.update(previous=None)
