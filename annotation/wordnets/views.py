"""The list of wordnets, and one wordnet's lists, tree, history and settings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.common.forms import errors_as_messages, errors_on
from annotation.common.pages import page_of, posted, search_text
from annotation.common.stale import atomic_if_posted, require_unchanged
from annotation.resources.search import with_relation
from annotation.studies.access import studies_with
from annotation.studies.models import Role
from annotation.wordnets import shelves
from annotation.wordnets.access import require_maker, visitor_of, wordnet_page, wordnets_of
from annotation.wordnets.forms import CollaboratorForm, WordnetForm
from annotation.wordnets.graphs import graph_of
from annotation.wordnets.history import edits_for, steps_of
from annotation.wordnets.making import delete_wordnet, set_rank
from annotation.wordnets.models import Rank, Wordnet
from annotation.wordnets.nodes import node_of, nodes_of, synset_url
from annotation.wordnets.sheets import branches_of
from lexmap.errors import InputError
from lexmap.publishing.constraints import ABOVE, BELOW, targets


def wordnets(request: Request) -> HttpResponse:
    context = {
        "wordnets": wordnets_of(request.user).prefetch_related("studies"),
        "may_make": bool(studies_with(request.user, Role.OWNER)),
    }
    return render(request, "wordnets/list.html", context)


def new_wordnet(request: Request) -> HttpResponse:
    require_maker(request.user)
    form = WordnetForm(
        request.user, *posted(request), initial={"studies": request.GET.getlist("study")}
    )
    if form.is_valid():
        with errors_on(form):
            return redirect(form.store())
    return render(request, "wordnets/new.html", {"form": form})


def browse(request: Request, wordnet_id: int) -> HttpResponse:
    visitor, text = visitor_of(request, wordnet_id), search_text(request)
    wordnet = visitor.wordnet
    visitor.catch_up()
    only = shelves.shelf_in(request.GET)
    found = shelves.listed(visitor, only, text)
    page = page_of(request, list(found))
    nodes = nodes_of(visitor, page, found)
    for key, node in nodes.items():
        node.url = synset_url(wordnet_id, key, only)
    figures = None if request.headers.get("HX-Target") == "found" else shelves.figures(wordnet)
    absent = {name: figures and not figures[name] for name in ("core", "provisional")}
    absent["unchecked"] = not wordnet.base_id
    return wordnet_page(
        request,
        visitor,
        "wordnets/browse.html",
        figures=figures,
        filters={name: one.label for name, one in shelves.SHELVES.items() if not absent.get(name)},
        only=only,
        heading=shelves.SHELVES[only].heading,
        q=text,
        page=page,
        nodes=nodes.values(),
    )


def tree(request: Request, wordnet_id: int) -> HttpResponse:
    """The tops of the trees or, for an opened branch, what is under one synset."""
    visitor = visitor_of(request, wordnet_id)
    wordnet = visitor.wordnet
    graph = graph_of(wordnet.source, wordnet.current_facts)
    if key := request.GET.get("id", "").replace("\0", ""):
        branches = branches_of(visitor, graph, targets(graph[key], BELOW))
        return wordnet_page(request, visitor, "wordnets/branches.html", branches=branches)
    visitor.catch_up()
    parents = wordnet.source.concepts.filter(with_relation(BELOW))
    keys = set(parents.exclude(with_relation(ABOVE)).values_list("key", flat=True))
    keys |= {key for edge in graph.changes if edge.name in ABOVE for key in edge[::2]}
    graph.load(keys)
    tops = [key for key in keys if targets(graph[key], BELOW) and not targets(graph[key], ABOVE)]
    branches = sorted(branches_of(visitor, graph, tops), key=lambda one: one.node.pos)
    return wordnet_page(request, visitor, "wordnets/tree.html", page=page_of(request, branches))


def history(request: Request, wordnet_id: int) -> HttpResponse:
    """List all edits, or those of the synset that the query names."""
    visitor = visitor_of(request, wordnet_id)
    subject = node_of(visitor, key) if (key := request.GET.get("id", "")) else None
    page = page_of(request, edits_for(visitor, key))
    steps = steps_of(visitor, page, key)
    return wordnet_page(
        request, visitor, "wordnets/history.html", page=page, steps=steps, subject=subject
    )


def settings(request: Request, wordnet_id: int) -> HttpResponse:
    visitor = visitor_of(request, wordnet_id, Rank.OWNER)
    is_team = "username" in request.POST
    team = CollaboratorForm(request.POST if is_team else None)
    # What is checked for staleness is read in the transaction that saves.
    with atomic_if_posted(request):
        own = Wordnet.objects.get(pk=wordnet_id)  # a form changes its instance even when it fails
        form = WordnetForm(request.user, None if is_team else posted(request)[0], instance=own)
        people = own.collaborators.select_related("user").order_by("-rank", "user__username")
        roles = [(person.user_id, person.rank) for person in people]
        if team.is_valid():
            with errors_on(team):
                user, rank = team.cleaned_data["username"], team.cleaned_data["rank"]
                if user == request.user and not user.is_admin:
                    raise InputError("Another owner must change your own role.")
                require_unchanged(request.POST, roles)
                set_rank(own, user, rank)
                return redirect(request.path)
        if form.is_valid():
            with errors_on(form):
                form.store()
                messages.success(request, _("The settings were saved."))
                return redirect(request.path)
    return wordnet_page(
        request, visitor, "wordnets/settings.html", form=form, team=team, people=people, roles=roles
    )


@require_POST
def delete(request: Request, wordnet_id: int) -> HttpResponse:
    wordnet = visitor_of(request, wordnet_id, Rank.OWNER).wordnet
    with errors_as_messages(request):
        delete_wordnet(wordnet)
        messages.success(request, _("“{name}” was deleted.").format(name=wordnet))
        return redirect("wordnets")
    return redirect("wordnet-settings", wordnet_id)
