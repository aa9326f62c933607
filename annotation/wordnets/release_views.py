"""Releases, and the downloads of releases and of studies."""

from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.common.forms import errors_as_messages, errors_on
from annotation.common.pages import page_of, posted
from annotation.common.rows import change
from annotation.common.stale import require_unchanged
from annotation.jobs.queue import enqueue
from annotation.jobs.views import active_jobs
from annotation.resources.models import Supplement
from annotation.studies.access import member_of
from annotation.wordnets.access import Visitor, visitor_of, wordnet_page
from annotation.wordnets.exporting import release_download, release_of, study_download
from annotation.wordnets.forms import ReleaseForm
from annotation.wordnets.graphs import source_warnings
from annotation.wordnets.models import Change, Rank
from annotation.wordnets.nodes import Node, nodes_of
from annotation.wordnets.releasing import plan_release, provisional_links
from annotation.wordnets.sheets import relation_label
from lexmap.publishing.changes import BASE_KINDS, KINDS, target_of
from lexmap.publishing.content import LICENCES, UNCHECKED
from lexmap.publishing.exports import EXPORTS


def releases(request: Request, wordnet_id: int) -> HttpResponse:
    visitor = visitor_of(request, wordnet_id)
    wordnet = visitor.wordnet
    if request.method == "POST" and not visitor.is_owner:
        raise PermissionDenied
    made = list(wordnet.releases.filter(ready=True))
    last, names = made[0].licence if made else "", {url: name for name, url in LICENCES.items()}
    form = ReleaseForm(*posted(request), initial={"licence": names.get(last, last)})
    publishing = list(wordnet.studies.filter(publishes_definitions=True).order_by("name"))
    if form.is_valid():
        with errors_on(form):
            # The form says whether the dictionary's texts will go out.
            require_unchanged(request.POST, publishing)
            job = plan_release(wordnet, **form.cleaned_data)
            return redirect(enqueue(job, request.user, request.path))
    if visitor.is_owner:
        visitor.catch_up()
    source = wordnet.source
    has_ili = source.marks(Supplement.ILI).exists() or source.ili_ids(
        source.concepts.values_list("key", flat=True)[:20]
    )
    return wordnet_page(
        request,
        visitor,
        "wordnets/releases.html",
        releases=made,
        form=form,
        licences=LICENCES,
        exports=EXPORTS,
        has_ili=has_ili,
        publishing=publishing,
        provisional=provisional_links(wordnet) if visitor.is_owner else 0,
        warnings=list(source_warnings(source)) if visitor.is_owner else [],
        **active_jobs(request),
    )


def release(request: Request, wordnet_id: int, number: int) -> HttpResponse:
    visitor = visitor_of(request, wordnet_id)
    found = release_of(visitor, number)
    counted = [
        [(kind, _(label), found.counts.get(kind, 0)) for kind, label in kinds.items()]
        for kinds in (KINDS, BASE_KINDS)
    ]
    labels = {
        kind: label
        for kinds in counted
        for kind, label, count in kinds
        if count and kind != UNCHECKED
    }
    only = kind if (kind := request.GET.get("only", "")) in labels else ""
    changes = found.changes.exclude(synset__in=visitor.hidden).order_by("pk")
    page = page_of(request, changes.filter(kind=only) if only else changes)
    return wordnet_page(
        request,
        visitor,
        "wordnets/release.html",
        release=found,
        exports=EXPORTS,
        since_last=[one for one in counted[0] if one[2]],
        against_base=counted[1] if any(one[2] for one in counted[1]) else [],
        filters={"": _("All"), **labels},
        only=only,
        page=page,
        rows=_change_rows(visitor, list(page), labels),
    )


def _change_rows(
    visitor: Visitor, changes: list[Change], labels: dict[str, str]
) -> list[tuple[str, Node | None, str]]:
    """Return each change's label, synset and text. Synsets have the words that they had then."""
    targets = {row: target_of(row.kind, row.text) for row in changes}
    nodes = nodes_of(visitor, {*(row.synset for row in changes), *targets.values()})

    def as_released(key: str, words: str) -> Node:
        shown = words.split(", ") if words and not nodes[key].is_hidden else []
        return replace(nodes[key], words=shown, provisional_words=[])

    described = []
    for row, target in targets.items():
        text = row.text
        if target:
            label = relation_label(text.partition(" ")[0])
            text = f"{label}: {as_released(target, row.target_words)}"
        node = as_released(row.synset, row.words) if row.synset else None
        described.append((labels[row.kind], node, text))
    return described


def release_file(request: Request, wordnet_id: int, number: int, format: str) -> HttpResponse:
    visitor = visitor_of(request, wordnet_id)
    with errors_as_messages(request):
        return release_download(visitor, number, format)
    return redirect("releases", wordnet_id)


@require_POST
def withdraw(request: Request, wordnet_id: int, number: int) -> HttpResponse:
    """Or offer it again."""
    made = visitor_of(request, wordnet_id, Rank.OWNER).wordnet.releases
    found = get_object_or_404(made, ready=True, number=number)
    is_withdrawn = "restore" not in request.POST
    if found.is_withdrawn == is_withdrawn:
        messages.info(request, _("Nothing changed, because that was done already."))
    change(found, is_withdrawn=is_withdrawn)
    return redirect("releases", wordnet_id)


def study_file(request: Request, study_id: int, format: str) -> HttpResponse:
    member = member_of(request, study_id)
    with errors_as_messages(request):
        return study_download(
            member,
            format,
            names="names" in request.GET,
            everything="all" in request.GET,
            details="details" in request.GET,
            provisional="provisional" in request.GET,
        )
    return redirect("links", study_id)
