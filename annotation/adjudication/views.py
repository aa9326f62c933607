from collections import Counter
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
from annotation.adjudication.links import AUTOMATIC, ORIGIN_NAMES, standing_decisions, study_links
from annotation.common.forms import errors_on
from annotation.common.pages import page_of, posted, search_text
from annotation.judging.blindness import hidden_from, may_open, may_still_judge, note_sight, open_to
from annotation.judging.models import Relation
from annotation.judging.sheets import sheet_of
from annotation.resources.search import find_concepts
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Item, Member, Purpose, Role


def _shelf_name(request: Request) -> str:
    return name if (name := request.GET.get("only", "")) in queue.SHELVES else ""


def cases(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.ADJUDICATOR)
    queue.assess(member.study)
    only, items = _shelf_name(request), open_to(member)
    if only == "all":  # an unanswered synset gives nothing away, and may be wanted for practice
        items |= member.study.items.filter(revision=0)
    if text := search_text(request):
        items = items.filter(synset__in=find_concepts(member.study.source, text))
    return study_page(
        request,
        member,
        "adjudication/queue.html",
        page=page_of(request, queue.shelf(items, only).select_related("synset", "case__decision")),
        filters={name: label for name, (label, _q) in queue.SHELVES.items()},
        only=only,
        q=text,
    )


def case(request: Request, study_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.ADJUDICATOR)
    study = member.study
    item = get_object_or_404(study.items.select_related("synset"), pk=item_id)
    context = {"item": item, "synset": item.synset, "hypernyms": item.synset.hypernyms()}
    if item.revision and not may_open(member, item):
        return study_page(request, member, "reports/synset.html", blind=True, **context)
    queue.assess(study)
    form, following = DecisionForm(*posted(request)), _following(request, member, item)
    if form.is_valid():
        with errors_on(form):
            _apply(member, item, form)
            messages.success(request, _("Saved: {synset}.").format(synset=item.synset))
            return redirect(following)

    decision = standing_decisions(study).filter(item=item).select_related("adjudicator").first()
    if form.is_bound:
        chosen = form.cleaned_data.get("sense", {})
    else:
        chosen = {
            link.sense: link.relation
            for link in study_links(study, only=item, provisional=True)
            if link.origin != AUTOMATIC
        }
    sheet = sheet_of(
        item, also=study.target.concepts.filter(pk__in=chosen).values_list("pk", flat=True)
    )
    rows = sorted(
        sheet.rows, key=lambda row: (-sum(map(bool, row.ticks)), row.sense.pk not in chosen)
    )
    return study_page(
        request,
        member,
        "adjudication/case.html",
        form=form,
        sheet=sheet,
        rows=[(row, chosen.get(row.sense.pk, "")) for row in rows],
        decision=decision,
        note=request.POST.get("note", decision.note if decision else ""),
        following=following,
        relations=Relation.choices,
        purposes=Purpose.choices,
        **context,
    )


def look_up(request: Request, study_id: int) -> HttpResponse:
    member, text = member_of(request, study_id, Role.ADJUDICATOR), search_text(request)
    senses = find_concepts(member.study.target, text).filter(xref=False)[: 30 if text else 0]
    return study_page(request, member, "adjudication/found.html", senses=senses, q=text)


def links(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.ADJUDICATOR, Role.RESEARCHER)
    study, found = member.study, study_links(member.study)
    totals = {"links": len(found), "synsets": len({link.item for link in found})}
    origins = Counter(link.origin for link in found)
    note_sight(request.user, study.source_id, study.target_language)
    items = study.items.exclude(pk__in=hidden_from(member))
    if text := search_text(request):
        items = items.filter(synset__in=find_concepts(study.source, text))
    visible = set(items.values_list("pk", flat=True))
    page = page_of(request, [link for link in found if link.item in visible])
    own = study.items.select_related("synset").in_bulk({link.item for link in page})
    senses = study.target.concepts.in_bulk({link.sense for link in page})
    return study_page(
        request,
        member,
        "adjudication/links.html",
        page=page,
        rows=[(one, own[one.item], senses[one.sense], ORIGIN_NAMES[one.origin]) for one in page],
        origins=[(ORIGIN_NAMES[origin], count) for origin, count in origins.most_common()],
        totals=totals,
        blind=may_still_judge(member),
        q=text,
    )


def _following(request: Request, member: Member, item: Item) -> str:
    only = _shelf_name(request)
    following = queue.after(queue.shelf(open_to(member), only), item)
    url = reverse("case", args=[item.study_id, following.pk]) if following else None
    return (url or reverse("cases", args=[item.study_id])) + (
        only and f"?{urlencode({'only': only})}"
    )


def _apply(member: Member, item: Item, form: DecisionForm) -> None:
    data = form.cleaned_data
    if data["withdraw"]:
        withdraw(item, seen_revision=data["revision"])
    else:
        purpose = data["purpose"] if member.may(Role.OWNER) else ""
        decide(
            item,
            member.user,
            data["sense"],
            seen_revision=data["revision"],
            note=data["note"],
            purpose=purpose,
        )
