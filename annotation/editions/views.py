from difflib import SequenceMatcher
from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from annotation.accounts.access import Request, require_admin
from annotation.common.forms import errors_as_messages
from annotation.common.pages import numbers_in, page_of
from annotation.editions.carrying import plan_carry
from annotation.editions.succession import earlier_editions
from annotation.jobs.queue import enqueue
from annotation.resources.models import Resource
from annotation.studies.models import Study
from lexmap.errors import InputError

_FILTERS = {"": _("Reworded"), "added": _("Added"), "removed": _("Removed")}


def _changes(edition: Resource, previous: Resource, only: str) -> QuerySet[Any]:
    carried = edition.imported.exclude(earlier=None)
    if only == "removed":
        return previous.imported.exclude(pk__in=carried.values("earlier"))
    if only == "added":
        return edition.imported.filter(earlier=None)
    return carried.exclude(definition=F("earlier__definition")).select_related("earlier")


def _compared(old: str, new: str) -> list[tuple[str, str]]:
    """Runs of words: as they were, and as they are."""
    before, after = old.split(), new.split()
    runs = SequenceMatcher(None, before, after).get_opcodes()
    return [(" ".join(before[a:b]), " ".join(after[c:d])) for _tag, a, b, c, d in runs]


def edition(request: Request, resource_id: int) -> HttpResponse:
    require_admin(request)
    found = get_object_or_404(Resource.objects.ready(), pk=resource_id)
    previous = get_object_or_404(Resource.objects.ready(), pk=found.previous_id)
    studies = Study.objects.filter(ready=True, target__in=earlier_editions(found))
    if request.method == "POST":
        with errors_as_messages(request):
            if not (
                study := studies.filter(pk__in=numbers_in(request.POST.getlist("study"))).first()
            ):
                raise InputError("That study has been deleted.")
            return redirect(enqueue(plan_carry(study, found), request.user, request.path))
        return redirect("edition", resource_id)
    only = name if (name := request.GET.get("only", "")) in _FILTERS else ""
    page = page_of(request, _changes(found, previous, only).order_by("pk"))
    context = {
        "resource": found,
        "summary": found.report[-1],
        "studies": studies.exclude(successors__ready=True),
        "filters": _FILTERS,
        "only": only,
        "page": page,
        "reworded": []
        if only
        else [(one, _compared(one.earlier.definition, one.definition)) for one in page],
    }
    return render(request, "editions/edition.html", context)
