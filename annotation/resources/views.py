from django.contrib import messages
from django.db import models, transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request, require_admin
from annotation.common.forms import errors_on
from annotation.common.pages import page_of, posted, search_text
from annotation.jobs.queue import enqueue
from annotation.jobs.views import active_jobs
from annotation.resources import search
from annotation.resources.forms import FORMS
from annotation.resources.models import LEXICONS, Kind, Resource


def _resource(request: Request, resource_id: int) -> Resource:
    require_admin(request)
    return get_object_or_404(Resource.objects.ready(), pk=resource_id)


def resources(request: Request) -> HttpResponse:
    require_admin(request)
    ready = list(Resource.objects.ready())
    context = {
        "kinds": [
            (kind, FORMS[kind].title, [one for one in ready if one.kind == kind]) for kind in Kind
        ],
        **active_jobs(request),
    }
    return render(request, "resources/list.html", context)


def upload(request: Request, kind: str) -> HttpResponse:
    require_admin(request)
    if kind not in FORMS:
        raise Http404
    form = FORMS[kind](*posted(request), initial=_likely_languages(kind))
    if form.is_valid():
        with errors_on(form):
            return redirect(enqueue(form.plan(), request.user, request.path))
    return render(request, "resources/upload.html", {"form": form})


def _likely_languages(kind: str) -> dict[str, str]:
    if kind in LEXICONS:
        return {}
    wordnet = Resource.objects.ready(Kind.WORDNET).order_by("-size").first()
    language = wordnet.language if wordnet else "en"
    other = (
        Resource.objects.ready(Kind.DICTIONARY).exclude(language=language).order_by("-size").first()
    )
    return {"language": language, "other_language": other.language if other else ""}


def resource(request: Request, resource_id: int) -> HttpResponse:
    found, text = _resource(request, resource_id), search_text(request)
    find = {Kind.TRANSLATIONS: search.find_translations, Kind.CORPUS: search.find_passages}
    rows = find.get(Kind(found.kind), search.find_concepts)(found, text)
    context = {"resource": found, "q": text, "page": page_of(request, rows)}
    return render(request, "resources/resource.html", context | {"users": _users_of(found)})


def concept(request: Request, resource_id: int, concept_id: int) -> HttpResponse:
    lexicon = _resource(request, resource_id)
    found = get_object_or_404(lexicon.concepts, pk=concept_id)
    keys = [key for keys in found.relations.values() for key in keys]
    related = {other.key: other for other in lexicon.concepts.filter(key__in=keys)}
    relations = [
        (name.replace("_", " "), [related[key] for key in keys])
        for name, keys in found.relations.items()
    ]
    context = {"resource": lexicon, "concept": found, "relations": relations}
    return render(request, "resources/concept.html", context)


@require_POST
def delete(request: Request, resource_id: int) -> HttpResponse:
    with transaction.atomic():
        found = _resource(request, resource_id)
        if _users_of(found):
            messages.error(request, _("A study uses this resource, so it stays."))
            return redirect(found)
        found.ready = False  # gone for every reader now; the sweeper removes its rows
        found.save()
    messages.success(request, _("“{name}” was deleted.").format(name=found))
    return redirect("resources")


def _users_of(resource: Resource) -> set[models.Model]:
    """What other apps have built on a resource, and protect it for."""
    return {
        row
        for link in Resource._meta.related_objects
        if link.related_model._meta.app_label != "resources"
        for row in getattr(resource, str(link.get_accessor_name())).all()
    }
