"""Word pairs that people accept. They make a word list, the only resource that changes."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from annotation.accounts.models import User
from annotation.resources.importing import free_name, measure
from annotation.resources.models import Kind, Resource, Resources, Translation
from lexmap.errors import InputError
from lexmap.lexicon import MAX_NAME_LENGTH, fold


def accepted_pairs(languages: tuple[str, str]) -> dict[tuple[str, str], User]:
    """Newest first, each with who accepted it."""
    rows = Translation.objects.filter(resource__in=_accepted_lists(languages)).order_by("-pk")
    return {
        (one.source, one.target)
        if one.resource.language == languages[0]
        else (one.target, one.source): one.author
        for one in rows.select_related("resource", "author")
        if one.author
    }


def may_withdraw(user: User, author: User | None) -> bool:
    return user.is_admin or user == author


def set_accepted(
    languages: tuple[str, str], word: str, translation: str, user: User, *, is_accepted: bool
) -> None:
    pair = [fold(word), fold(translation)]
    if not all(0 < len(one) <= MAX_NAME_LENGTH and one.isprintable() for one in pair):
        raise InputError("A word must have 1 to {limit} characters.", limit=MAX_NAME_LENGTH)
    with transaction.atomic():
        # There are several lists if a language had several codes when they were made.
        lists = list(_accepted_lists(languages)) or [_new_list(languages)]
        fields = [
            {"resource": own, "source": source, "target": target}
            for own in lists
            for source, target in [pair if own.language == languages[0] else pair[::-1]]
        ]
        rows = [row for wanted in fields for row in Translation.objects.filter(**wanted)]
        if not is_accepted:
            if not all(may_withdraw(user, row.author) for row in rows):
                raise PermissionDenied
            for row in rows:
                row.delete()
        elif not rows:
            Translation.objects.create(**fields[0], author=user)
        # Whatever was derived from a list is filed under its checksum, and so is made anew.
        for resource in lists:
            measure(resource, sorted(resource.translations.values_list("source", "target")))
            resource.save()


def _accepted_lists(languages: tuple[str, str]) -> Resources:
    return Resource.objects.ready(Kind.TRANSLATIONS).between(*languages).filter(is_accepted=True)


def _new_list(languages: tuple[str, str]) -> Resource:
    resource = Resource(kind=Kind.TRANSLATIONS, is_accepted=True, ready=True, size=0)
    resource.language, resource.other_language = languages
    resource.name = free_name(resource, "-".join(["accepted", *languages]))
    resource.save()
    return resource
