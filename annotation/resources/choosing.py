"""Finding the resources that a command or a job means."""

from collections.abc import Sequence

from django.db.models import QuerySet

from annotation.common.names import by_name
from annotation.resources.models import LEXICONS, Resource
from lexmap.errors import InputError


def lexicons(kind: str, name: str | None) -> list[Resource]:
    """The named lexicon, of either kind; or else every one of this kind."""
    of_kind = Resource.objects.ready(kind)
    if name:
        either = Resource.objects.ready(*LEXICONS)
        return [of_kind.filter(name__iexact=name).first() or by_name(either, name)]
    if not of_kind:
        raise InputError("There is no {kind} yet. Run `lexmap import {kind}` first.", kind=kind)
    return list(of_kind)


def the_one(kind: str, fitting: Sequence[Resource]) -> Resource:
    if len(set(fitting)) > 1:
        names = " or ".join(sorted({resource.name for resource in fitting}))
        raise InputError("More than one {kind} fits. Add --{kind} {names}.", kind=kind, names=names)
    return fitting[0]


def named(fitting: QuerySet[Resource], names: Sequence[str] | None) -> list[Resource]:
    return list({by_name(fitting, name) for name in names or ()})


def require_present(ids: Sequence[int]) -> list[Resource]:
    """Call it again after reading their rows: a deletion takes rows only after hiding them."""
    found = Resource.objects.ready().in_bulk(ids)
    if len(found) < len(set(ids)):
        raise InputError("A resource that this job needs has been deleted.")
    return [found[id] for id in ids]
