"""The judge's pages. Nothing here reads another judge's answer."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.common.forms import errors_on
from annotation.common.pages import page_of, posted, search_text
from annotation.jobs.inputs import from_upload
from annotation.jobs.queue import enqueue
from annotation.judging import cards
from annotation.judging.answers import save_answer, undo_answer
from annotation.judging.assigning import assignments_of, next_assignment, why_nothing
from annotation.judging.entries import entries_html, senses_of
from annotation.judging.forms import AnswerForm, ImportForm, PageForm
from annotation.judging.importing import plan_judgement_import
from annotation.judging.models import GIVEN, Assignment, Relation, State
from annotation.resources.search import find_concepts
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Member, Role

_FOUND = 60  # senses that a search shows
_HISTORY_FILTERS = {
    "": (_("All"), Q()),
    "skipped": (_("Skipped"), Q(state=State.SKIPPED)),
    "flagged": (_("Flagged"), Q(judgement__flagged=True)),
    "commented": (_("With a comment"), ~Q(judgement__comment="")),
}


def judge(request: Request, study_id: int, item_id: int | None = None) -> HttpResponse:
    """The next synset, or one that the judge has had before."""
    member = member_of(request, study_id, Role.JUDGE)
    if item_id is None:
        assignment = next_assignment(member)
    else:
        assignment = get_object_or_404(assignments_of(member), item_id=item_id)
    return study_page(
        request,
        member,
        "judging/judge.html",
        card=assignment and cards.render_card(member.study, assignment),
        done=assignments_of(member).filter(state__in=GIVEN).count(),
        guideline=member.study.guidelines.first(),
        relations=Relation.choices,
        store=f"lexmap:{settings.INSTALLATION}:{member.user_id}:{study_id}",
        csrf_cookie=settings.CSRF_COOKIE_NAME,
    )


@require_POST
def answer(request: Request, study_id: int, item_id: int) -> HttpResponse:
    """Save or undo, and send one more synset along, so that a cycle takes one request."""
    if _is_someone_elses_page(request):
        return HttpResponse(status=401)
    member = member_of(request, study_id, Role.JUDGE)
    form = AnswerForm(request.POST)
    if form.is_valid():
        data = form.cleaned_data
        with errors_on(form):
            try:
                with transaction.atomic():
                    if data["undo"]:
                        undo_answer(member, item_id, data["undo"])
                    else:
                        save_answer(member, item_id, form.answer())
                    following = next_assignment(member, data["have"]) if data["more"] else None
            except Assignment.DoesNotExist:
                raise Http404 from None
            return _reply(member, following, data)
    return _refusal(form)


@require_POST
def prefetch(request: Request, study_id: int) -> HttpResponse:
    if _is_someone_elses_page(request):
        return HttpResponse(status=401)
    member = member_of(request, study_id, Role.JUDGE)
    form = PageForm(request.POST)
    if not form.is_valid():
        return _refusal(form)
    return _reply(member, next_assignment(member, form.cleaned_data["have"]), form.cleaned_data)


def previous(request: Request, study_id: int) -> HttpResponse:
    """The synset that the judge answered before those that the page holds."""
    member = member_of(request, study_id, Role.JUDGE)
    answered = assignments_of(member).exclude(judgement=None)
    form = PageForm(request.GET)
    have = form.cleaned_data["have"] if form.is_valid() else []
    if oldest := answered.filter(item__in=have).order_by("pk").first():
        answered = answered.filter(pk__lt=oldest.pk)
    found = answered.order_by("pk").last()
    return JsonResponse({"card": found and cards.render_card(member.study, found)})


def look_up(request: Request, study_id: int) -> HttpResponse:
    """Senses from the whole dictionary."""
    study, text = member_of(request, study_id, Role.JUDGE).study, search_text(request)
    found = senses_of(find_concepts(study.target, text).filter(xref=False)[:_FOUND])
    return JsonResponse({"html": entries_html(found, {})})


def other_synsets(request: Request, study_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.JUDGE)
    item = get_object_or_404(assignments_of(member), item_id=item_id).item
    context = {"words": cards.other_synsets(item), "language": member.study.source_language}
    return JsonResponse({"html": render_to_string("judging/others.html", context)})


def history(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.JUDGE)
    answered = assignments_of(member).exclude(judgement=None).order_by("-judgement")
    only = request.GET.get("only", "")
    answered = answered.filter(_HISTORY_FILTERS.get(only, _HISTORY_FILTERS[""])[1])
    if text := search_text(request):
        answered = answered.filter(item__synset__in=find_concepts(member.study.source, text))
    rows = answered.select_related("item__synset", "judgement")
    return study_page(
        request,
        member,
        "judging/history.html",
        page=page_of(request, rows.prefetch_related("judgement__ticks__sense")),
        q=text,
        only=only,
        filters={key: label for key, (label, _q) in _HISTORY_FILTERS.items()},
    )


def import_judgements(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.OWNER)
    form = ImportForm(*posted(request))
    if form.is_valid():
        file, replace = from_upload(form.cleaned_data["file"]), form.cleaned_data["replace"]
        job = plan_judgement_import(member.study, file, replace=replace)
        return redirect(enqueue(job, request.user, request.path))
    return study_page(request, member, "judging/import.html", form=form)


def _is_someone_elses_page(request: Request) -> bool:
    """Another person may have logged in, in another tab, since the page was opened."""
    return request.POST.get("judge", str(request.user.pk)) != str(request.user.pk)


def _reply(member: Member, following: Assignment | None, data: dict[str, Any]) -> JsonResponse:
    study = member.study
    reply = {"card": cards.render_card(study, following) if following else None}
    if data["more"] and not following:
        reply["why"] = why_nothing(member)
    if study.guideline_version > (data["read"] or 0):
        context = {"guideline": study.guidelines.first()}
        reply["guideline"] = render_to_string("studies/guideline.html", context)
    return JsonResponse(reply)


def _refusal(form: PageForm) -> JsonResponse:
    causes = (str(error) for errors in form.errors.values() for error in errors)
    return JsonResponse({"error": " ".join(causes)}, status=400)
