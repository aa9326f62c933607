"""The adjudicator's pages: the queue, and one synset to decide."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.accounts.access import Request
from annotation.adjudication import queue
from annotation.adjudication.deciding import decide, withdraw
from annotation.adjudication.forms import DecisionForm
from annotation.adjudication.links import AUTOMATIC, standing_decisions, study_links
from annotation.adjudication.visibility import decidable_unseen, without_answers
from annotation.common.forms import errors_on
from annotation.common.pages import page_of, posted, search_text
from annotation.judging.blindness import may_open
from annotation.judging.models import Relation
from annotation.judging.sheets import SenseRow, sheet_of
from annotation.resources.search import find_concepts, find_senses
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Item, Member, Purpose, Role


def cases(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.ADJUDICATOR)
    queue.assess(member.study)
    only = _shelf_name(request)
    items = queue.shelf_for(member, only)
    if text := search_text(request):
        items = items.filter(synset__in=find_concepts(member.study.source, text))
    return study_page(
        request,
        member,
        "adjudication/queue.html",
        page=page_of(request, items.select_related("synset", "case__decision")),
        filters={name: label for name, (label, _q) in queue.SHELVES.items()},
        only=only,
        q=text,
    )


def case(request: Request, study_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.ADJUDICATOR)
    study = member.study
    item = get_object_or_404(study.items.select_related("synset"), pk=item_id)
    context = {"item": item, "synset": item.synset, "hypernyms": item.synset.hypernyms()}
    blind = bool(item.revision) and not may_open(member, item)
    if blind and not decidable_unseen(member).filter(pk=item.pk).exists():
        if request.method == "POST":
            refusal = _("Somebody answered or decided this synset meanwhile, so nothing was saved.")
            messages.error(request, refusal)
        return study_page(request, member, "reports/synset.html", blind=True, **context)
    queue.assess(study)
    form, following = DecisionForm(item, *posted(request)), _following(request, member, item)
    if form.is_valid():
        with errors_on(form):
            _apply(request, member, item, form, blind=blind)
            return redirect(following)
    return study_page(
        request,
        member,
        "adjudication/case.html",
        form=form,
        following=following,
        blind=blind,
        is_read_only=item.purpose != Purpose.REAL and not member.may(Role.OWNER),
        relations=Relation.choices,
        purposes=Purpose.choices,
        **_case_context(item, form, blind=blind),
        **context,
    )


def look_up(request: Request, study_id: int) -> HttpResponse:
    member, text = member_of(request, study_id, Role.ADJUDICATOR), search_text(request)
    page = page_of(request, find_senses(member.study.target, text), 30)
    return study_page(request, member, "adjudication/found.html", page=page, q=text)


def _shelf_name(request: Request) -> str:
    return name if (name := request.GET.get("only", "")) in queue.SHELVES else ""


def _following(request: Request, member: Member, item: Item) -> str:
    """Return the address of the next synset on the shelf, or of the shelf after its last one."""
    only = _shelf_name(request)
    following = queue.after(queue.shelf_for(member, only), item)
    url = reverse("case", args=[item.study_id, following.pk]) if following else None
    return (url or reverse("cases", args=[item.study_id])) + (
        only and f"?{urlencode({'only': only})}"
    )


def _case_context(item: Item, form: DecisionForm, *, blind: bool) -> dict[str, Any]:
    """Return the answers, the decision that stands, and the values that the form starts with."""
    study = item.study
    decision = standing_decisions(study).filter(item=item).select_related("adjudicator").first()
    decided = dict(decision.ticks) if decision else {}
    if form.is_bound:
        chosen = form.cleaned_data.get("sense", {})
    elif decision or blind:
        chosen = decided
    else:
        links = study_links(study, only=item, provisional=True)
        chosen = {link.sense: link.relation for link in links if link.origin != AUTOMATIC}
    ticked = study.target.concepts.filter(pk__in=[*chosen, *decided]).values_list("pk", flat=True)
    sheet = sheet_of(item, also=ticked)
    if blind:
        sheet = without_answers(sheet, keep={*chosen, *decided})

    def most_ticked_first(row: SenseRow) -> tuple[int, bool, bool, int]:
        is_linked = row.sense.pk in chosen or row.sense.pk in decided
        return -sum(map(bool, row.ticks)), not is_linked, not row.offered, row.number or 0

    rows = sorted(sheet.rows, key=most_ticked_first)
    return {
        "sheet": sheet,
        "rows": [(row, chosen.get(row.sense.pk, "")) for row in rows],
        "decision": decision,
        "decided": decided,
        "note": form.data.get("note", decision.note if decision else ""),
        "purpose": form.chosen_purpose(),
    }


def _apply(
    request: Request, member: Member, item: Item, form: DecisionForm, *, blind: bool
) -> None:
    data = form.cleaned_data
    if data["withdraw"]:
        withdraw(item, seen_revision=data["revision"])
        done = _("The decision on {synset} is withdrawn.")
    else:
        decide(
            item,
            member.user,
            data["sense"],
            seen_revision=data["revision"],
            note=data["note"],
            purpose=form.chosen_purpose() if member.may(Role.OWNER) else "",
            saw_answers=not (blind and item.assignments.exclude(judgement=None).exists()),
        )
        done = _("Saved: {synset}.")
    messages.success(request, done.format(synset=item.synset))
    if successor := member.study.successors.filter(ready=True).first():
        warning = _("This study was carried over as “{name}”, which does not get this change.")
        messages.warning(request, warning.format(name=successor.name))
