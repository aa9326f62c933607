from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request, require_admin
from annotation.common.deletion import dependents_of
from annotation.common.forms import errors_as_messages
from annotation.common.pages import page_of, search_text
from annotation.jobs.views import active_jobs
from annotation.resources import bad_rows, search
from annotation.resources.deleting import delete_resource
from annotation.resources.forms import FORMS
from annotation.resources.models import Kind, Resource, Upload
from annotation.resources.reading import distinct_texts


def resource_of(request: Request, resource_id: int, *kinds: str) -> Resource:
    require_admin(request)
    return get_object_or_404(Resource.objects.ready(*kinds), pk=resource_id)


def resources(request: Request) -> HttpResponse:
    require_admin(request)
    ready = list(Resource.objects.ready())
    uploads = Upload.objects.select_related("job", "import_job")
    context = {
        "kinds": [
            (kind, FORMS[kind].title, [one for one in ready if one.kind == kind]) for kind in Kind
        ],
        "in_use": distinct_texts(Resource.objects.ready(Kind.CORPUS)),
        "uploads": [upload for upload in uploads if upload.is_waiting],
        **active_jobs(request),
    }
    return render(request, "resources/list.html", context)


def _unless_deleted(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view its resource. An old link to a deleted one leads on to the others."""

    @wraps(view)
    def with_resource(request: Request, resource_id: int, **rest: int) -> HttpResponse:
        require_admin(request)
        if found := Resource.objects.ready().filter(pk=resource_id).first():
            return view(request, found, **rest)
        return render(request, "resources/resource_gone.html", status=404)

    return with_resource


@_unless_deleted
def resource(request: Request, found: Resource) -> HttpResponse:
    if "download" in request.GET:
        return bad_rows.as_download(found.name, found.bad_rows)
    text = search_text(request)
    rows = search.find_entries(found, text)
    context = {"resource": found, "q": text, "page": page_of(request, rows)}
    extras = {
        "dependents": dependents_of(found),
        "supplements": found.supplements.filter(ready=True),
    }
    return render(request, "resources/resource.html", context | extras)


@_unless_deleted
def concept(request: Request, lexicon: Resource, concept_id: int) -> HttpResponse:
    found = get_object_or_404(lexicon.concepts, pk=concept_id)
    keys = [key for keys in found.relations.values() for key in keys]
    related = {other.key: other for other in lexicon.concepts.filter(key__in=keys)}
    relations = [
        (name.replace("_", " "), [related[key] for key in keys])
        for name, keys in found.relations.items()
    ]
    aliases = dict.fromkeys([*found.aliases, *lexicon.ili_ids([found.key]).values()])
    context = {"resource": lexicon, "concept": found, "relations": relations, "aliases": aliases}
    return render(request, "resources/concept.html", context)


@require_POST
@_unless_deleted
def delete(request: Request, found: Resource) -> HttpResponse:
    with errors_as_messages(request):
        delete_resource(found)
        messages.success(request, _("“{name}” was deleted.").format(name=found))
        return redirect("resources")
    return redirect(found)
