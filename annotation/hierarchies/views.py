from collections.abc import Iterable, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from annotation.accounts.access import Request, require_admin
from annotation.common.array_files import NotStored
from annotation.common.forms import errors_on
from annotation.common.pages import download, numbers_in, page_of, search_text, wanted_download
from annotation.hierarchies import aligning, chart
from annotation.hierarchies.aligning import Asked, Joined
from annotation.hierarchies.forms import HierarchiesForm, StudyNameForm
from annotation.jobs.awaiting import awaited
from annotation.jobs.queue import enqueue
from annotation.resources.models import Kind, Resource
from annotation.resources.reading import translation_lists
from annotation.studies.research import require_researcher
from lexmap.formats.results import Cell, Column, Table
from lexmap.hierarchies.exports import EXPORTS, Mappings
from lexmap.lexicon import fold


def hierarchies(request: Request) -> HttpResponse:
    studied = {
        pk for one in require_researcher(request.user) for pk in (one.source_id, one.target_id)
    }
    resources = [
        one
        for one in Resource.objects.ready(Kind.TAXONOMY, Kind.WORDNET).order_by("kind", "name")
        if one.kind == Kind.TAXONOMY or request.user.is_admin or one.pk in studied
    ]
    form = HierarchiesForm(resources, request.GET if "source" in request.GET else None)
    context: dict[str, Any] = {"form": form, "resources": resources}
    if form.is_valid():
        try:
            joined = aligning.stored(form.asked.key)
        except NotStored:
            context |= awaited(request, aligning.plan_joining(form.asked, request.path))
        else:
            return _result(
                request,
                form.asked,
                joined,
                [form.resources[pk] for pk in form.asked.resources],
                context,
            )
    return render(request, "hierarchies/hierarchies.html", context)


def _result(
    request: Request, asked: Asked, joined: Joined, sides: list[Resource], context: dict[str, Any]
) -> HttpResponse:
    names, study = (
        (sides[0].name, sides[1].name),
        StudyNameForm(request.POST if "name" in request.POST else None),
    )
    if study.is_bound:
        require_admin(request)
    if study.is_valid():
        with errors_on(study):
            job = aligning.plan_judging(study.cleaned_data["name"], asked, joined)
            return redirect(enqueue(job, request.user))
    if (format := request.GET.get("format")) in EXPORTS:
        write, *kind = EXPORTS[format]
        file = download("-".join(names), *kind)
        file.writelines(write(Mappings.of(names, joined.taxonomies, joined.matches, asked.method)))
        return file
    context |= _trees(request, joined) | _listing(request, joined)
    if "download" in request.GET:
        tables = {"list": _table(context["listed"], context["only"], asked.signature)}
        if wanted := wanted_download(request, "-".join(names), tables, {"trees": context["chart"]}):
            return wanted
    context |= {"sides": sides, "study_form": study, "signature": asked.signature}
    # Both sides may be parts of one wordnet.
    context["titles"] = [
        f"{side}: {side.concepts.get(key=root)}" if root else str(side)
        for side, root in zip(sides, asked.roots, strict=True)
    ]
    languages = sides[0].language, sides[1].language
    context["lacks_translations"] = len(set(languages)) > 1 and not translation_lists(languages)
    return render(request, "hierarchies/hierarchies.html", context)


def _trees(request: Request, joined: Joined) -> dict[str, Any]:
    source, query = joined.taxonomies[0], request.GET.copy()
    wanted = [at for at in numbers_in(query.pop("under", [])) if at < len(source)]
    focus = wanted[0] if wanted else chart.first_fork(joined)
    children = Paginator(chart.children_of(joined, focus), chart.ROWS).get_page(
        query.pop("branches", [1])[0]
    )
    link = "" if "download" in query else f"?{query.urlencode()}&under="
    path = [] if focus is None else chart.path_to(source, focus)
    return {
        "chart": chart.joined_trees(joined, focus, list(children), link),
        "narrow_chart": chart.joined_trees(joined, focus, list(children), link, narrow=True),
        "path": [(at, source.concepts[at].words[0]) for at in path],
        "branches": children,
    }


def _listing(request: Request, joined: Joined) -> dict[str, Any]:
    """The matches, least sure first; or one side's concepts that have no partner."""
    only, text = request.GET.get("only", ""), fold(search_text(request))
    lists: dict[str, list[Any]] = {"": sorted(joined.matches, key=lambda one: one.score)}
    for side, name in enumerate(("source", "target")):
        alone = set(range(len(joined.taxonomies[side]))) - {one[side] for one in joined.matches}
        lists[name] = [(None, at, None) if side else (at, None, None) for at in sorted(alone)]
    only = only if only in lists else ""

    def concepts(row: Any) -> list[Any]:
        return [
            None if at is None else own.concepts[at]
            for own, at in zip(joined.taxonomies, row, strict=False)
        ]

    rows = [
        row
        for row in lists[only]
        if not text or any(text in fold(" ".join(one.words)) for one in concepts(row) if one)
    ]
    page = page_of(request, rows, 25)
    return {
        "only": only,
        "q": search_text(request),
        "counts": list(map(len, lists.values())),
        "page": page,
        "rows": [(*concepts(row), row[2], row[0]) for row in page],
        "listed": ((*concepts(row), row[2]) for row in rows),  # of every page
    }


def _table(listed: Iterable[Sequence[Any]], only: str, signature: str) -> Table:
    """Return the page's list for its download: each row's concepts and, for a match, its score."""
    columns = []
    for side, label in [("source", _("Source")), ("target", _("Target"))]:
        if only in ("", side):
            columns += [
                Column(side, _("Id"), group=label),
                Column(f"{side}_words", _("Words"), group=label),
            ]
    rows: list[list[Cell]] = []
    for *concepts, score in listed:
        names = [text for own in concepts if own for text in (own.id, ", ".join(own.words))]
        rows.append(names if only else [*names, score])
    if only:
        return Table(_("Concepts without a partner"), columns, rows, signature=signature)
    return Table(_("Matches"), [*columns, Column("score", _("Score"), 2)], rows, "", signature)
