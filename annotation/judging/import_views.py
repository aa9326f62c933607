"""The page on which an owner imports judgements, or withdraws an import."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from annotation.accounts.access import Request
from annotation.common.forms import errors_as_messages
from annotation.common.pages import numbers_in, posted
from annotation.common.tags import count
from annotation.jobs.inputs import from_upload
from annotation.jobs.queue import enqueue
from annotation.judging.batches import imported_batches, withdraw_batch
from annotation.judging.forms import ImportForm
from annotation.judging.importing import plan_judgement_import
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Role, Study


def import_judgements(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.OWNER)
    if "withdraw" in request.POST:
        return _withdraw(request, member.study)
    form = ImportForm(*posted(request))
    if form.is_valid():
        file, replace = from_upload(form.cleaned_data["file"]), form.cleaned_data["replace"]
        job = plan_judgement_import(member.study, file, replace=replace)
        return redirect(enqueue(job, request.user, request.path))
    batches = imported_batches(member.study).annotate(size=Count("judgements")).filter(size__gt=0)
    return study_page(request, member, "judging/import.html", form=form, batches=batches)


def _withdraw(request: Request, study: Study) -> HttpResponse:
    batch = get_object_or_404(
        imported_batches(study), pk__in=numbers_in([request.POST["withdraw"]])
    )
    with errors_as_messages(request):
        text = _("The import was withdrawn. Answers that no longer count: {count}.")
        messages.success(request, text.format(count=count(withdraw_batch(batch))))
    return redirect("import-judgements", study.pk)
