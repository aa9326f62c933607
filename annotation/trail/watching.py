"""Noting each change to people, rights, rules and results, whichever page or command made it.

It hears `save` and `delete`, so a watched field is never written by a queryset's `update`.
Answers, decisions and a wordnet's edits keep histories of their own.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple

from axes.signals import user_locked_out
from django.apps import apps
from django.contrib.auth.signals import user_logged_in
from django.db.models import Model, signals
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_noop

from annotation.accounts.models import User
from annotation.accounts.people import find_user
from annotation.common.rows import noted
from annotation.jobs.work import current_job
from annotation.trail.models import Action, Event
from annotation.wordnets.models import Rank


class Watched(NamedTuple):
    label: str
    subject: str  # a format string over the instance
    fields: str = ""


_RULES = "judges_per_synset overlap_percent overlap_judges allows_relations check_every link_rule"
WATCHED = {
    "accounts.user": Watched(gettext_noop("Person"), "{0}", "is_admin is_active password"),
    "accounts.token": Watched(gettext_noop("Token"), "{0.user}: {0.name}"),
    "resources.resource": Watched(gettext_noop("Resource"), "{0}"),
    "resources.supplement": Watched(gettext_noop("Resource"), "{0.wordnet}: {0.kind}"),
    "corpora.sample": Watched(gettext_noop("Sample"), "{0}"),
    "corpora.alignment": Watched(gettext_noop("Alignment"), "{0}"),
    "studies.study": Watched(
        gettext_noop("Study"),
        "{0}",
        f"name {_RULES} guideline_version is_paused publishes_definitions ranking",
    ),
    "studies.member": Watched(gettext_noop("Member"), "{0.study}: {0.user}", "roles"),
    "studies.invitation": Watched(gettext_noop("Invitation"), "{0.study}", "roles places"),
    "judging.batch": Watched(gettext_noop("Judgements"), "{0.study}: {0.file}"),
    "runs.run": Watched(gettext_noop("Run"), "{0.study}: {0}", "method"),
    "adjudication.audit": Watched(
        gettext_noop("Audit"), "{0.study}", "precision is_accepted is_cancelled"
    ),
    "experiments.experiment": Watched(gettext_noop("Experiment"), "{0}"),
    "thesauri.thesaurus": Watched(gettext_noop("Thesaurus"), "{0}"),
    "wordnets.wordnet": Watched(
        gettext_noop("Wordnet"), "{0}", "name is_open keeps_unchecked email url citation"
    ),
    "wordnets.collaborator": Watched(gettext_noop("Member"), "{0.wordnet}: {0.user}", "rank"),
    "wordnets.release": Watched(gettext_noop("Release"), "{0}", "licence is_withdrawn"),
}

_request: ContextVar[HttpRequest | None] = ContextVar("request", default=None)
Handler = Callable[[HttpRequest], HttpResponse]


def middleware(get_response: Handler) -> Handler:
    def remember(request: HttpRequest) -> HttpResponse:
        token = _request.set(request)
        try:
            return get_response(request)
        finally:
            _request.reset(token)

    return remember


def start() -> None:
    for model in map(apps.get_model, WATCHED):
        signals.pre_save.connect(_look_before, model)
        signals.post_save.connect(_saved, model)
        signals.pre_delete.connect(_deleting, model)
    noted.connect(_noted)
    user_logged_in.connect(_logged_in)
    user_locked_out.connect(_locked_out)


def _values(instance: Model | None) -> dict[str, Any] | None:
    """None if there is nothing that anyone can see: a draft counts from when it is ready."""
    if not instance or not getattr(instance, "ready", True):
        return None
    names = WATCHED[instance._meta.label_lower].fields.split()
    values = {name: getattr(instance, name) for name in names}
    if "ranking" in values:  # its file's name changes with every refit
        values["is_assisted"] = bool(values.pop("ranking"))
    if "rank" in values:
        values["rank"] = Rank(values["rank"]).name.lower()
    return values


def _stored(instance: Model) -> dict[str, Any] | None:
    return _values(type(instance)._base_manager.filter(pk=instance.pk).first())


def _look_before(instance: Model, **signal: object) -> None:
    vars(instance)["_before"] = _stored(instance) if instance.pk else None


def _saved(instance: Model, **signal: object) -> None:
    before, after = vars(instance).pop("_before"), _stored(instance)
    if after is None:
        if before is not None:
            _note(Action.DELETED, instance)
    elif before is None:
        given = [[name, None, value] for name, value in after.items() if value]
        _note(Action.MADE, instance, [one for one in given if one[0] not in ("password", "name")])
    elif changes := [
        [name, before[name], after[name]] for name in after if before[name] != after[name]
    ]:
        hidden = [[one[0], None, None] if one[0] == "password" else one for one in changes]
        _note(Action.CHANGED, instance, hidden)


def _deleting(instance: Model, **signal: object) -> None:
    if _stored(instance) is not None:
        _note(Action.DELETED, instance)


def _noted(instance: Model, values: dict[str, object], **signal: object) -> None:
    _note(Action.CHANGED, instance, [[name, None, value] for name, value in values.items()])


def _logged_in(user: User, **signal: object) -> None:
    _note(Action.LOGGED_IN, user)


def _locked_out(username: str | None, **signal: object) -> None:
    """Only real names, since people type passwords there too; and once, however long it goes on."""
    if user := find_user(username or ""):
        last = Event.objects.filter(kind="accounts.user", subject=user.username).first()
        if not last or last.action != Action.LOCKED_OUT:
            _note(Action.LOCKED_OUT, user)


def _note(action: Action, instance: Model, changes: list[list[Any]] | None = None) -> None:
    request, job, kind = _request.get(), current_job.get(), instance._meta.label_lower
    actor = getattr(request, "user", None) if request else job and job.owner
    Event.objects.create(
        actor=actor.username if isinstance(actor, User) else "",
        address=request.META.get("REMOTE_ADDR", "") if request else "",
        action=action,
        kind=kind,
        subject=WATCHED[kind].subject.format(instance),
        changes=changes or [],
    )
