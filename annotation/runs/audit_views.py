from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.common.forms import errors_on
from annotation.common.messages import localised
from annotation.common.pages import posted
from annotation.runs.audits import accept, finding_of, start_audit, surest_links, withdraw
from annotation.runs.models import Run
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Role
from lexmap.errors import InputError


class AuditForm(forms.Form):
    run = forms.ModelChoiceField(Run.objects.none(), label=_("Run"), empty_label=None)
    precision = forms.IntegerField(
        label=_("Precision, in per cent"), initial=80, min_value=50, max_value=99
    )
    size = forms.IntegerField(
        label=_("Links to audit"),
        initial=150,
        min_value=10,
        max_value=2000,
        help_text=_("A larger sample gives a narrower interval."),
    )


def audits(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.OWNER)
    form, rankers = AuditForm(*posted(request)), member.study.runs.filter(method="ranker")
    form.fields["run"].queryset = rankers.order_by("-pk")  # type: ignore[attr-defined]
    if form.is_valid():
        with errors_on(form):
            data = form.cleaned_data
            start_audit(data["run"], data["precision"] / 100, data["size"], request.user)
            return redirect("audits", study_id)
    newest = list(member.study.audits.order_by("-is_accepted", "-pk")[:5])
    found = [(audit, finding_of(audit)) for audit in newest]
    latest, percents = rankers.last(), [60, 70, 80, 90]
    counts = surest_links(latest, [percent / 100 for percent in percents])[2] if latest else []
    available = list(zip(percents, counts, strict=False))
    return study_page(
        request,
        member,
        "runs/audits.html",
        form=form,
        audits=found,
        latest=latest,
        available=available,
    )


@require_POST
def settle(request: Request, study_id: int, audit_id: int) -> HttpResponse:
    study = member_of(request, study_id, Role.OWNER).study
    audit = get_object_or_404(study.audits, pk=audit_id)
    if "withdraw" in request.POST:
        withdraw(audit)
        return redirect("audits", study_id)
    try:
        accept(audit)
    except InputError as error:
        messages.error(request, localised(error))
    return redirect("audits", study_id)
