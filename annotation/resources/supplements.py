"""Giving an ILI map, or the list of core concepts, to the wordnets that it fits."""

from django.utils.translation import gettext_noop

from annotation.common import bulk
from annotation.common.messages import Message, message
from annotation.jobs.work import Work
from annotation.resources.choosing import require_present
from annotation.resources.models import Kind, Mark, Resource, Supplement
from lexmap.errors import InputError
from lexmap.formats.marks import Marks

Fit = dict[Resource, dict[int, str]]  # a wordnet -> its synsets' values


def fitting_wordnets(marks: Marks) -> tuple[Fit, list[Message]]:
    """Return the values that each fitting wordnet will have, and what changes for it.

    Offsets of another version match here and there by chance, so nearly all must match.
    """
    fit: Fit = {}
    said = []
    for wordnet in Resource.objects.ready(Kind.WORDNET):
        ids, found, unknown = wordnet.id_resolver(), dict[int, str](), []
        for id, value in marks.values.items():
            try:
                found[ids.resolve(id)] = value
            except InputError:
                unknown.append(id)
        if len(marks.values) - len(unknown) >= 0.9 * min(len(marks.values), wordnet.size):
            combine = _with_earlier_ili_ids if marks.kind == Supplement.ILI else _as_core_list
            fit[wordnet], changes = combine(wordnet, found)
            said += changes
            if unknown:
                said.append(
                    message(
                        "Left out. Ids that are not in it: {count:,} ({examples}).",
                        count=len(unknown),
                        examples="; ".join(unknown[:3]) + "; …" * (len(unknown) > 3),
                    )
                )
    if not fit:
        raise InputError(
            "This lists synsets, but not those of a wordnet here. Import their wordnet first."
        )
    return fit, said


def _with_earlier_ili_ids(
    wordnet: Resource, found: dict[int, str]
) -> tuple[dict[int, str], list[Message]]:
    """A map adds to earlier maps and corrects them. The wordnet's own file has the last word."""
    new = _not_contradicting(found, wordnet.own_ili_ids("pk"))
    earlier = dict(wordnet.marks(Supplement.ILI).values_list("concept", "value"))
    kept = _not_contradicting(earlier, new)
    said = [
        message(
            "Synsets of “{name}” that get an ILI id: {count:,}.", name=wordnet.name, count=len(new)
        )
    ]
    if earlier:
        said.append(
            message(
                "ILI ids from earlier maps. Kept: {kept:,}. Replaced: {replaced:,}.",
                kept=len(kept),
                replaced=len(earlier) - len(kept),
            )
        )
    if count := len(found) - len(new):
        said.append(
            message(
                "Left out. Lines that the wordnet's own file contradicts: {count:,}.", count=count
            )
        )
    return kept | new, said


def _not_contradicting(ili_ids: dict[int, str], settled: dict[int, str]) -> dict[int, str]:
    """Drop those that would give a synset a second ILI id, or an ILI id a second synset."""
    used = set(settled.values())
    return {
        synset: ili
        for synset, ili in ili_ids.items()
        if settled.get(synset) == ili or not (synset in settled or ili in used)
    }


def _as_core_list(wordnet: Resource, found: dict[int, str]) -> tuple[dict[int, str], list[Message]]:
    """A list of core concepts is a whole, so it replaces an earlier one."""
    said = [message("Core concepts of “{name}”: {count:,}.", name=wordnet.name, count=len(found))]
    if count := wordnet.marks(Supplement.CORE).count():
        said.append(message("This replaces its earlier list, which had {count:,}.", count=count))
    return found, said


def import_marks(work: Work, marks: Marks, report: list[Message]) -> None:
    current = Supplement.objects.filter(kind=marks.kind, ready=True)
    before = set(current.values_list("pk", flat=True))
    fit, said = fitting_wordnets(marks)
    drafts = []
    for wordnet, values in fit.items():
        draft = wordnet.supplements.create(kind=marks.kind, size=len(values), job=work.job)
        saving = work.counter(gettext_noop("Saving"), len(values))
        bulk.insert(Mark, ("concept", "value"), values.items(), saving, supplement=draft)
        drafts.append(draft)
    with work.finishing(max(fit, key=lambda one: one.size).get_absolute_url(), *said, *report):
        require_present([wordnet.pk for wordnet in fit])
        if current.filter(wordnet__in=fit).exclude(pk__in=before).exists():
            raise InputError("Another such file was imported meanwhile. Import this one again.")
        current.filter(wordnet__in=fit).update(ready=False)
        for draft in drafts:
            draft.publish()
