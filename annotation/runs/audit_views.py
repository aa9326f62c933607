from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.adjudication.models import Audit
from annotation.adjudication.queue import NO_JUDGE_LEFT
from annotation.common.forms import errors_as_messages, errors_on
from annotation.common.pages import posted
from annotation.runs.audits import (
    accept,
    audits_under_way,
    cancel,
    finding_of,
    standing_of,
    start_audit,
    surest_links,
    waiting_items,
    withdraw,
)
from annotation.runs.models import Run
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Role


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
    under_way = audits_under_way(member.study)
    newest = member.study.audits.order_by("-is_accepted", "-pk")[:5]
    latest, percents = rankers.last(), [60, 70, 80, 90]
    counts = surest_links(latest, [percent / 100 for percent in percents])[2] if latest else []
    available = list(zip(percents, counts, strict=False))
    return study_page(
        request,
        member,
        "runs/audits.html",
        form=form,
        panels=[_panel(audit) for audit in dict.fromkeys([*under_way, *newest])],
        is_under_way=bool(under_way),
        latest=latest,
        available=available,
    )


@require_POST
def settle(request: Request, study_id: int, audit_id: int) -> HttpResponse:
    study = member_of(request, study_id, Role.OWNER).study
    audit = get_object_or_404(study.audits, pk=audit_id)
    with errors_as_messages(request):
        if "withdraw" in request.POST:
            withdraw(audit, request.POST)
            messages.success(request, _("The automatic links are withdrawn."))
        elif "cancel" in request.POST:
            cancel(audit, request.POST)
            messages.success(request, _("The audit is cancelled."))
        else:
            accept(audit, request.POST)
            messages.success(request, _("The automatic links are accepted."))
    return redirect("audits", study_id)


def _panel(audit: Audit) -> dict[str, object]:
    """Return what the page says about one audit."""
    standing = standing_of(audit)
    return {
        "audit": audit,
        "finding": finding_of(audit),
        "stuck": waiting_items(audit).filter(NO_JUDGE_LEFT).count(),
        "standing": standing,
        "replaces_another": bool(standing[1]) and not audit.is_accepted,
    }
