"""The judge's pages. Nothing here reads another judge's answer."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.common.forms import errors_on
from annotation.common.pages import page_of, posted, search_text
from annotation.jobs.inputs import from_upload
from annotation.jobs.queue import enqueue
from annotation.judging.answers import save_answer
from annotation.judging.assigning import assignments_of, next_assignment
from annotation.judging.cards import render_card
from annotation.judging.forms import AnswerForm, ImportForm, PageForm
from annotation.judging.importing import plan_judgement_import
from annotation.judging.models import Assignment, State
from annotation.resources.search import find_concepts
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Member, Role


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
        card=assignment and render_card(member.study, assignment),
        done=_done(member),
        store=f"lexmap:{settings.INSTALLATION}:{member.user_id}:{study_id}",
        csrf_cookie=settings.CSRF_COOKIE_NAME,
    )


@require_POST
def answer(request: Request, study_id: int, item_id: int) -> HttpResponse:
    """Save, and send one more synset along, so that a cycle takes one request."""
    if request.POST.get("judge", str(request.user.pk)) != str(request.user.pk):
        return HttpResponse(status=401)  # someone else has logged in since the page was opened
    member = member_of(request, study_id, Role.JUDGE)
    form = AnswerForm(request.POST)
    if form.is_valid():
        with errors_on(form):
            with transaction.atomic():
                try:
                    save_answer(member, item_id, form.answer())
                except Assignment.DoesNotExist:
                    raise Http404 from None
                following = _following(member, form.cleaned_data)
            return _reply(member, following)
    return _refusal(form)


@require_POST
def prefetch(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.JUDGE)
    form = PageForm(request.POST)
    if not form.is_valid():
        return _refusal(form)
    return _reply(member, _following(member, form.cleaned_data))


def previous(request: Request, study_id: int) -> HttpResponse:
    """The synset that the judge answered before the one given, or their last."""
    member = member_of(request, study_id, Role.JUDGE)
    answered = assignments_of(member).exclude(judgement=None)
    form = PageForm(request.GET)
    have = form.cleaned_data["have"] if form.is_valid() else []
    if oldest := answered.filter(item__in=have).order_by("pk").first():
        answered = answered.filter(pk__lt=oldest.pk)
    found = answered.order_by("pk").last()
    return JsonResponse({"card": found and render_card(member.study, found)})


def history(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.JUDGE)
    answered = assignments_of(member).exclude(judgement=None).order_by("-judgement")
    if text := search_text(request):
        answered = answered.filter(item__synset__in=find_concepts(member.study.source, text))
    rows = answered.select_related("item__synset", "judgement")
    page = page_of(request, rows.prefetch_related("judgement__ticks__sense"))
    return study_page(request, member, "judging/history.html", page=page, q=text)


def import_judgements(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.OWNER)
    form = ImportForm(*posted(request))
    if form.is_valid():
        job = plan_judgement_import(member.study, from_upload(form.cleaned_data["file"]))
        return redirect(enqueue(job, request.user, request.path))
    return study_page(request, member, "judging/import.html", form=form)


def _following(member: Member, data: dict[str, Any]) -> Assignment | None:
    return next_assignment(member, data["have"]) if data["more"] else None


def _done(member: Member) -> int:
    return assignments_of(member).filter(state__in=[State.ANSWERED, State.LATE]).count()


def _reply(member: Member, following: Assignment | None) -> JsonResponse:
    card = following and render_card(member.study, following)
    return JsonResponse({"done": _done(member), "card": card})


def _refusal(form: PageForm) -> JsonResponse:
    causes = (str(error) for errors in form.errors.values() for error in errors)
    return JsonResponse({"error": " ".join(causes)}, status=400)
