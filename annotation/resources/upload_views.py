"""Uploading a resource: the form, then the preview."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from annotation.accounts.access import Request, require_admin
from annotation.common.forms import errors_as_messages, errors_on
from annotation.common.messages import localised
from annotation.common.pages import posted
from annotation.common.stale import atomic_if_posted, require_unchanged
from annotation.jobs.models import Worker
from annotation.resources import bad_rows, previews
from annotation.resources.column_form import ColumnForm
from annotation.resources.contents import Order
from annotation.resources.details_form import DetailsForm
from annotation.resources.forms import FORMS
from annotation.resources.importing import require_free_name
from annotation.resources.models import LEXICONS, Concept, Kind, Resource, Upload
from lexmap.errors import InputError
from lexmap.formats.reading import Layout


def upload(request: Request, kind: str) -> HttpResponse:
    require_admin(request)
    if kind not in FORMS:
        raise Http404
    if "name" in request.GET and "HX-Request" in request.headers:
        return _name_check(request, kind)
    form = FORMS[kind](*posted(request), initial=_likely_languages(kind))
    if form.is_valid():
        with errors_on(form):
            return redirect(previews.start_preview(Upload(), form.order(), request.user))
    return render(request, "resources/upload.html", {"form": form})


def _name_check(request: Request, kind: str) -> HttpResponse:
    """Say that a name is taken while it is typed. Refusing the form would drop the chosen files."""
    problem = ""
    try:
        require_free_name(kind, " ".join(request.GET["name"].replace("\0", "").split()))
    except InputError as error:
        problem = localised(error)
    return render(request, "resources/name_check.html", {"problem": problem})


def _likely_languages(kind: str) -> dict[str, str]:
    if kind in LEXICONS:
        return {}
    wordnet = Resource.objects.ready(Kind.WORDNET).order_by("-size").first()
    language = wordnet.language if wordnet else "en"
    other = (
        Resource.objects.ready(Kind.DICTIONARY).exclude(language=language).order_by("-size").first()
    )
    return {"language": language, "other_language": other.language if other else ""}


def preview(request: Request, upload_id: int) -> HttpResponse:
    require_admin(request)
    with atomic_if_posted(request):
        return _preview(request, upload_id)


def _preview(request: Request, upload_id: int) -> HttpResponse:
    waiting = Upload.objects.select_related("job", "import_job").filter(pk=upload_id).first()
    if not waiting:
        return render(request, "resources/upload_gone.html", status=404)
    order, shown = Order(**waiting.order), waiting.preview
    if "download" in request.GET:
        return bad_rows.as_download(str(order), waiting.bad_rows)
    if waiting.import_job and not waiting.is_waiting:
        if request.method == "POST":
            messages.info(request, _("Its import had already been started."))
            return redirect(waiting.import_job)
        return render(
            request, "resources/upload_imported.html", {"upload": waiting, "order": order}
        )
    if request.POST.get("action") == "discard":
        previews.discard(waiting)
        return redirect("upload", order.kind)

    is_submitted = request.method == "POST" and _is_current(request, waiting)
    details, form = DetailsForm(order, shown.get("checksum", ""), request.POST), None
    if "layout" in shown:
        languages = [] if order.kind in LEXICONS else order.languages
        data = request.POST if is_submitted else None
        form = ColumnForm(Layout(**shown["layout"]), languages, data)
    is_valid = is_submitted and details.is_valid() and (not form or form.is_valid())
    if is_valid:
        return _read_again_or_import(request, waiting, details, form)
    context = {
        "upload": waiting,
        "order": order,
        "preview": shown,
        "job": waiting.job,
        "workers": Worker.alive().count(),
        "form": form,
        "details": details,
        "concepts": [Concept(key=one.pop("id"), **one) for one in shown.get("concepts", ())],
    }
    return render(request, "resources/preview.html", context)


def _is_current(request: Request, waiting: Upload) -> bool:
    """Whether the posted page showed this preview. If it did not, the user is told."""
    with errors_as_messages(request):
        require_unchanged(request.POST, waiting.job_id)
        return True
    return False


def _read_again_or_import(
    request: Request, waiting: Upload, details: DetailsForm, form: ColumnForm | None
) -> HttpResponse:
    """An import is never of anything but what was previewed. Only its name may be new."""
    order, is_readable = details.order, "size" in waiting.preview
    # Headings that name the new languages settle the columns better than the guesses shown.
    finds_columns = details.changes_languages and order.kind not in LEXICONS
    if form and (form.has_changed() or not (is_readable or finds_columns)):
        order = form.applied_to(order)
    order = details.applied_to(order)
    is_corrected = details.changes_reading or (form and form.has_changed())
    if request.POST.get("action") == "import" and is_readable:
        if not is_corrected:
            return redirect(previews.confirm(waiting, order, request.user))
        messages.info(request, _("It is read again with your changes. Check it, then import it."))
    return redirect(previews.start_preview(waiting, order, request.user))
