"""One synset's page, and the edits that are made on it."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.common.forms import errors_as_messages, errors_on
from annotation.common.pages import page_of, posted, search_text
from annotation.wordnets import shelves
from annotation.wordnets.access import Visitor, visitor_of, wordnet_page
from annotation.wordnets.actions import apply_action, last_edit_id, typed_words
from annotation.wordnets.editing import Editor
from annotation.wordnets.forms import ConceptForm, EditForm
from annotation.wordnets.graphs import word_classes
from annotation.wordnets.history import edits_for, steps_of
from annotation.wordnets.models import Rank
from annotation.wordnets.nodes import node_of, nodes_of, synset_url
from annotation.wordnets.sheets import relation_label, sheet_of
from lexmap.publishing.constraints import CONSTRAINTS, NOT_APPLICABLE

_TARGETS_A_PAGE = 12
_EDITS_SHOWN = 10
# The actions that take typed text: its name in the template, and in the form that was sent.
_TYPED = {
    "add-word": ("word", "word"),
    "set-definition": ("definition", "text"),
    "add-example": ("example", "text"),
}


def synset(request: Request, wordnet_id: int) -> HttpResponse:
    visitor = visitor_of(request, wordnet_id)
    visitor.catch_up()
    return _synset_page(request, visitor, request.GET)


def _synset_page(request: Request, visitor: Visitor, data: Mapping[str, Any]) -> HttpResponse:
    """Show a synset. `data` is the query, or a refused form, whose text then stays in its field."""
    node, only = node_of(visitor, data.get("id", "")), shelves.shelf_in(data)
    sheet = sheet_of(visitor, node)
    typed = {"definition": node.definition}
    if request.method == "POST" and data.get("action") in _TYPED:
        field, sent = _TYPED[data["action"]]
        typed[field] = data.get(sent, "")
    constraints = {
        name: _(constraint.label)
        for name, constraint in CONSTRAINTS.items()
        if node.pos == "v" or not constraint.is_semantic
    }
    edits = list(edits_for(visitor, node.key)[: _EDITS_SHOWN + 1])
    return wordnet_page(
        request,
        visitor,
        "wordnets/synset.html",
        may_edit=visitor.may_edit and not node.is_hidden,
        typed=typed,
        constraints=constraints,
        chosen=name if (name := data.get("relation")) in constraints else sheet["next_missing"],
        steps=steps_of(visitor, edits[:_EDITS_SHOWN], node.key),
        has_more_steps=len(edits) > _EDITS_SHOWN,
        last_edit=None if sheet["concept"] else last_edit_id(visitor, node.key),
        only=only,
        list_name=shelves.SHELVES[only].label,
        **sheet,
    )


def following(request: Request, wordnet_id: int) -> HttpResponse:
    """Go to the next synset of a list, or back to the list after its last."""
    visitor, only = visitor_of(request, wordnet_id), shelves.shelf_in(request.GET)
    if key := shelves.next_on(visitor, only, request.GET.get("id", "").replace("\0", "")):
        return redirect(synset_url(wordnet_id, key, only))
    return redirect(f"{visitor.wordnet.get_absolute_url()}?only={only}")


def find_target(request: Request, wordnet_id: int) -> HttpResponse:
    """List the concepts that match, of the word class that the constraint takes."""
    visitor, text = visitor_of(request, wordnet_id, Rank.EDITOR), search_text(request)
    node, relation = node_of(visitor, request.GET.get("id", "")), request.GET.get("relation", "")
    wanted = "n" if relation in CONSTRAINTS and CONSTRAINTS[relation].is_semantic else node.pos
    keys = shelves.listed(visitor, "", text) if text else {}
    classes = word_classes(visitor.wordnet, keys)
    fitting = [key for key in keys if classes.get(key) == wanted and key != node.key]
    page = page_of(request, fitting, _TARGETS_A_PAGE)
    return wordnet_page(
        request,
        visitor,
        "wordnets/targets.html",
        page=page,
        found=nodes_of(visitor, page).values(),
        node=node,
        relation=relation,
        relation_label=relation_label(relation),
        q=text,
        only=shelves.shelf_in(request.GET),
    )


@require_POST
def edit(request: Request, wordnet_id: int) -> HttpResponse:
    visitor, form = visitor_of(request, wordnet_id, Rank.EDITOR), EditForm(request.POST)
    node = node_of(visitor, request.POST.get("id", ""))
    if node.is_hidden:
        raise PermissionDenied
    visitor.catch_up()
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))
    if form.is_valid():
        data = form.cleaned_data
        with errors_as_messages(request):
            if notice := apply_action(visitor, node.key, data, request.POST):
                messages.info(request, notice)
            if data["action"] == "remove-concept":
                messages.success(request, _("“{name}” was deleted.").format(name=node))
                return redirect("wordnet-history", wordnet_id)
            # The next concept that is typed is most likely for the same constraint.
            relation = "" if data["target"] == NOT_APPLICABLE else data["relation"]
            only = shelves.shelf_in(request.POST)
            return redirect(synset_url(wordnet_id, node.key, only, relation))
    return _synset_page(request, visitor, request.POST)


def new_concept(request: Request, wordnet_id: int) -> HttpResponse:
    visitor = visitor_of(request, wordnet_id, Rank.EDITOR)
    parent = node_of(visitor, key) if (key := request.GET.get("under")) else None
    initial = {"hypernym": parent.key, "pos": parent.pos} if parent else {}
    form = ConceptForm(*posted(request), initial=initial)
    if form.is_valid():
        with errors_on(form):
            data = dict(form.cleaned_data)
            words = typed_words(visitor.wordnet, data.pop("word"))
            id = Editor(visitor.wordnet, request.user).add_concept(words, **data)
            return redirect(synset_url(wordnet_id, id))
    return wordnet_page(request, visitor, "wordnets/new_concept.html", form=form, parent=parent)


@require_POST
def undo(request: Request, wordnet_id: int, edit_id: int) -> HttpResponse:
    visitor = visitor_of(request, wordnet_id, Rank.EDITOR)
    undone = get_object_or_404(edits_for(visitor), pk=edit_id)
    with errors_as_messages(request):
        Editor(visitor.wordnet, request.user).undo(undone)
    key = request.POST.get("stay", "").replace("\0", "")  # the synset whose page has the button
    if key and word_classes(visitor.wordnet, [key]):
        return redirect(synset_url(wordnet_id, key, shelves.shelf_in(request.POST)))
    return redirect("wordnet-history", wordnet_id)
