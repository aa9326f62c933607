"""The jobs that check a corpus's health, and that leave the faulty pairs out."""

from collections.abc import Iterable

import numpy as np
from django.urls import reverse
from django.utils.translation import gettext_noop

from annotation.common.messages import message
from annotation.corpora.models import Health, SoundPair
from annotation.corpora.passages import (
    passages_of,
    replace_corpus,
)
from annotation.corpora.samples import known_texts, teachers
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.resources.choosing import require_present
from annotation.resources.models import Resource
from annotation.resources.reading import listed_translations
from lexmap.bitext.faults import Fault
from lexmap.errors import InputError
from lexmap.formats.results import Column, Table
from lexmap.progress import Progress


def plan_check(corpus: Resource) -> Job:
    title = gettext_noop("Health report")
    return plan(check, title, corpus.name, key=f"health {corpus.pk}", corpus_id=corpus.pk)


def check(work: Work, *, key: str, corpus_id: int) -> None:
    health = examined(require_present([corpus_id])[0], work.report)
    count = sum(map(len, health.faults.values()))
    said = message(
        "Pairs with a fault: {count:,} of {size:,}.", count=count, size=health.corpus.size
    )
    with work.finishing(reverse("corpus-health", args=[corpus_id]), said):
        require_present([corpus_id])
        Health.objects.filter(corpus=corpus_id).delete()
        leave_out_sound_pairs(health)  # those that were declared so during the check
        health.save()


def examined(corpus: Resource, progress: Progress) -> Health:
    """Not saved."""
    from lexmap.bitext.health import check_pairs

    progress(gettext_noop("Learning the languages"), 0)
    passages, languages = passages_of(corpus), corpus.language_pair
    sides = [one.source for one in passages.values()], [one.target for one in passages.values()]
    known, ids = known_texts(teachers(unlike=corpus)), np.array(list(passages))
    found = check_pairs(sides, languages, known, listed_translations(languages), progress)
    health = Health(
        corpus=corpus,
        faults={fault.code: ids[found == fault].tolist() for fault in Fault},
        known=list(known),
        is_mostly_foreign=np.isin(found, [Fault.SWAPPED, Fault.WRONG_LANGUAGE]).mean() > 0.3,
    )
    leave_out_sound_pairs(health)
    return health


def leave_out_sound_pairs(health: Health) -> None:
    """Take the pairs that an admin has declared sound off the report, without saving it."""
    sound = set(SoundPair.objects.filter(corpus=health.corpus).values_list("passage", flat=True))
    for code, ids in health.faults.items():
        health.faults[code] = [pk for pk in ids if pk not in sound]


def plan_cleaning(health: Health, faults: Iterable[str]) -> Job:
    """Swapped pairs are turned round, and the others are left out."""
    if newer := health.corpus.successor:  # or sentences would give way to documents again
        raise InputError("Runs use “{name}” now. Clean that, or delete it first.", name=newer.name)
    chosen = {code: health.faults[code] for code in faults}
    if not any(chosen.values()):
        raise InputError("No pair has one of the chosen faults.")
    turned = chosen.pop(Fault.SWAPPED.code, [])
    lists = {"turned": turned, "dropped": [pk for ids in chosen.values() for pk in ids]}
    title = gettext_noop("Cleaning")
    return plan(clean, title, health.corpus.name, corpus_id=health.corpus_id, **lists)


def clean(work: Work, *, corpus_id: int, turned: list[int], dropped: list[int]) -> None:
    [corpus] = require_present([corpus_id])
    passages = passages_of(corpus)
    for pk in turned:
        passages[pk] = passages[pk].turned()
    for pk in dropped:
        del passages[pk]
    said = message(
        "From “{name}”. Pairs left out: {dropped:,}. Turned round: {turned:,}.",
        name=corpus.name,
        dropped=len(dropped),
        turned=len(turned),
    )
    replace_corpus(work, corpus, list(passages.values()), "clean", said)


def fault_table(health: Health) -> Table:
    passages = passages_of(health.corpus)
    rows = {pk: row for row, pk in enumerate(passages, 1)}
    found = sorted((pk, code) for code, ids in health.faults.items() for pk in ids)
    columns = [Column(name, name) for name in ("pair", "fault", "document", "source", "target")]
    return Table("", columns, [[rows[pk], code, *passages[pk]] for pk, code in found])
