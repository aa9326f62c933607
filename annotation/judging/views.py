"""The judge's pages. Nothing here reads another judge's answer."""

from typing import Any, cast

from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.common.forms import errors_on
from annotation.common.messages import localised
from annotation.common.pages import page_of, search_text
from annotation.common.tags import count
from annotation.judging import cards
from annotation.judging.answers import AnsweredElsewhere, save_answer, undo_answer
from annotation.judging.assigning import JudgeQueue, assignments_of, next_assignment, why_nothing
from annotation.judging.entries import entries_html, senses_of
from annotation.judging.forms import AnswerForm, PageForm
from annotation.judging.models import GIVEN, Assignment, Relation, State
from annotation.resources.models import Concept
from annotation.resources.search import find_concepts, find_senses
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Member, Role, Study
from lexmap.lexicon import fold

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
    if successor := _judged_continuation(member):
        return _send_on(request, member, successor, item_id)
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
                        undo_answer(member, item_id, data["undo"], form.seen())
                    else:
                        save_answer(member, item_id, form.answer())
                    queue = JudgeQueue(member, data["have"], data["ahead"])
                    following = queue.next() if data["more"] else None
            except Assignment.DoesNotExist:
                raise Http404 from None
            except AnsweredElsewhere as error:
                return _conflict(member, item_id, error)
            return _reply(queue, following, data)
    return _refusal(form)


@require_POST
def prefetch(request: Request, study_id: int) -> HttpResponse:
    if _is_someone_elses_page(request):
        return HttpResponse(status=401)
    member = member_of(request, study_id, Role.JUDGE)
    form = PageForm(request.POST)
    if not form.is_valid():
        return _refusal(form)
    with transaction.atomic():
        queue = JudgeQueue(member, form.cleaned_data["have"], form.cleaned_data["ahead"])
        following = queue.next()
    return _reply(queue, following, form.cleaned_data)


def previous(request: Request, study_id: int) -> HttpResponse:
    """The synset that the judge answered before those that the page holds."""
    member = member_of(request, study_id, Role.JUDGE)
    answered = assignments_of(member).exclude(judgement=None)
    form = PageForm(request.GET)
    have = form.cleaned_data["have"] if form.is_valid() else []
    # By judgement, since synsets are not always answered in the order in which they were reserved.
    if oldest := answered.filter(item__in=have).order_by("judgement").first():
        answered = answered.filter(judgement__lt=oldest.judgement_id)
    found = answered.order_by("judgement").last()
    return JsonResponse({"card": found and cards.render_card(member.study, found)})


def look_up(request: Request, study_id: int) -> HttpResponse:
    """Senses from the whole dictionary, a page at a time."""
    study, text = member_of(request, study_id, Role.JUDGE).study, search_text(request)
    page = page_of(request, find_senses(study.target, text), _FOUND)
    senses = senses_of(cast("QuerySet[Concept]", page.object_list))
    # Only when no word matches are senses found by their definitions, and then all of them are.
    by_word = any(
        fold(word).startswith(fold(text)) or fold(text) not in fold(sense.definition)
        for sense in senses
        for word in sense.words
    )
    reply: dict[str, object] = {"html": entries_html(senses, {}), "by_word": by_word}
    if page.has_next():
        reply["next"] = page.next_page_number()
        reply["shown"] = _("{shown} of {total} senses are shown.").format(
            shown=count(page.end_index()), total=count(page.paginator.count)
        )
    return JsonResponse(reply)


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


def _is_someone_elses_page(request: Request) -> bool:
    """Another person may have logged in, in another tab, since the page was opened."""
    return request.POST.get("judge", str(request.user.pk)) != str(request.user.pk)


def _judged_continuation(member: Member) -> Study | None:
    """Return the study that this one was carried over to, if the member is a judge there."""
    study = member.study.continuation
    there = study and study.members.filter(user=member.user_id).first()
    return study if there and there.may(Role.JUDGE) else None


def _send_on(request: Request, member: Member, study: Study, item_id: int | None) -> HttpResponse:
    text = _(
        "“{old}” goes on as “{new}”, with a new edition of the dictionary. Your answers came "
        "along. Where you ticked a sense that is gone, you are asked again."
    )
    messages.info(request, text.format(old=member.study, new=study))
    synset = member.study.items.filter(pk=item_id or 0).values("synset")
    if own := study.assignments.filter(judge=member.user_id, item__synset__in=synset).first():
        return redirect("revisit", study.pk, own.item_id)
    return redirect("judge", study.pk)


def _conflict(member: Member, item_id: int, error: AnsweredElsewhere) -> JsonResponse:
    """Show the answer that stands, so that the judge can keep it or replace it knowingly."""
    assignment = assignments_of(member).get(item_id=item_id)
    context = {"study": member.study, "judgement": assignment.judgement}
    reply = {
        "error": localised(error),
        "version": assignment.judgement and assignment.judgement.version,
        "stands": render_to_string("judging/answer.html", context),
        "card": cards.render_card(member.study, assignment),
    }
    return JsonResponse(reply, status=409)


def _reply(queue: JudgeQueue, following: Assignment | None, data: dict[str, Any]) -> JsonResponse:
    member, study = queue.member, queue.member.study
    reply: dict[str, object] = {
        "card": cards.render_card(study, following) if following else None,
        "order": [str(item) for item in queue.order()],
        "assisted": bool(study.ranking),
        "moved": bool(_judged_continuation(member)),
    }
    if data["more"] and not reply["order"]:
        reply["why"] = why_nothing(member)
    if study.guideline_version > (data["read"] or 0):
        context = {"guideline": study.guidelines.first()}
        reply["guideline"] = render_to_string("studies/guideline.html", context)
    return JsonResponse(reply)


def _refusal(form: PageForm) -> JsonResponse:
    causes = (str(error) for errors in form.errors.values() for error in errors)
    return JsonResponse({"error": " ".join(causes)}, status=400)
