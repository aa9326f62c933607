"""How far a study is, how fast it goes, and what each judge has done."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median
from typing import Any

import numpy as np
from django.db.models import Avg, CharField, Count, F, Max, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Cast, Least, Left
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.common import bulk
from annotation.judging.models import GIVEN, Judgement, Relation, State, Tick
from annotation.judging.panels import counted_answers, load_panel
from annotation.studies.models import Purpose, Role, Study
from lexmap.evaluation.intervals import Estimate, proportion
from lexmap.formats.results import Column, Table

PACE_DAYS = 14
CHART_DAYS = 30


@dataclass(frozen=True)
class Progress:
    needed: int  # judgements
    given: int
    synsets: int  # practice and check items aside
    complete: int  # synsets with all their judges
    per_day: float
    median_seconds: float | None
    days: list[tuple[date, int]]

    @property
    def days_left(self) -> int | None:
        left = self.needed - self.given
        return -int(-left // self.per_day) if self.per_day and left else None

    @property
    def finish(self) -> date | None:
        """None beyond a century, where a date would say less than the days do."""
        days = self.days_left
        return timezone.now().date() + timedelta(days) if days and days < 36_500 else None


def _prefix(field: str, length: int) -> Left:
    """A timestamp's day or month in UTC. Django's own functions call Python for each SQLite row."""
    return Left(Cast(field, CharField()), length)


def progress_of(study: Study) -> Progress:
    """The pace is that of the last two weeks, or of the days since judging began."""
    totals = study.items.filter(purpose=Purpose.REAL).aggregate(
        needed=Sum("wanted", default=0),
        given=Sum(Least("answered", "wanted"), default=0),
        synsets=Count("pk"),
        complete=Count("pk", filter=Q(answered__gte=F("wanted"))),
    )
    today = timezone.now().date()
    answers = study.assignments.filter(
        state=State.ANSWERED, purpose=Purpose.REAL, answered_at__isnull=False
    )
    by_day = dict(answers.values_list(_prefix("answered_at", 10)).annotate(Count("pk")))
    dates = [today - timedelta(ago) for ago in reversed(range(CHART_DAYS))]
    days = [(day, by_day.get(day.isoformat(), 0)) for day in dates]
    since_start = (today - date.fromisoformat(min(by_day, default=today.isoformat()))).days + 1
    span = max(1, min(PACE_DAYS, since_start))
    timed = answers.filter(seconds__gt=0).order_by("-judgement")
    seconds = list(timed.values_list("seconds", flat=True)[:1000])
    return Progress(
        **totals,
        per_day=sum(count for _day, count in days[-span:]) / span,
        median_seconds=median(filter(None, seconds)) if seconds else None,
        days=days,
    )


def team_table(study: Study) -> Table:
    """Assisted judgements count here: no system is being compared."""
    answered, real = Q(state__in=GIVEN), Q(purpose=Purpose.REAL)
    totals = (
        study.assignments.exclude(judgement=None)
        .values_list("judge")
        .annotate(
            synsets=Count("pk", filter=answered & real),
            skipped=Count("pk", filter=Q(state=State.SKIPPED)),
            flagged=Count("pk", filter=Q(judgement__flagged=True)),
            seconds=Avg("seconds", filter=answered & real),
            last=Max(_prefix("answered_at", 10)),
        )
    )
    own = {judge: rest for judge, *rest in totals}
    kappas, checks = _kappas(study), _checks(study)
    rows = []
    for member in study.members.select_related("user").order_by("user"):
        if member.user_id in own or Role.JUDGE in member.roles:
            *counts, seconds, last = own.get(member.user_id, [0, 0, 0, None, None])
            agreement = kappas.get(member.user_id), *checks.get(member.user_id, (0, None))
            rows.append([member.user.username, *counts, seconds, *agreement, last])
    columns = [
        Column("judge", _("Judge")),
        Column("synsets", _("Synsets")),
        Column("skipped", _("Skipped")),
        Column("flagged", _("Flagged")),
        Column("seconds", _("Seconds a synset"), 1),
        Column("kappa", _("Kappa with the others"), 2),
        Column("checks", _("Checks")),
        Column("checks_right", _("Share right"), 2),
        Column("last_active", _("Last answer")),
    ]
    note = _(
        "The seconds are a mean over answered synsets, each with its corrections. "
        "A check is right if exactly the expected senses were ticked."
    )
    return Table(_("Judges"), columns, rows, note)


def _kappas(study: Study) -> dict[int, float]:
    from lexmap.evaluation.cohen import with_the_others  # scipy
    from lexmap.evaluation.ratings import Ratings

    judged = load_panel(study, counted_answers(study))
    statistic = with_the_others(Ratings.of_panel(judged.panel)[0], study.size)
    values = statistic(np.ones((1, study.size)))[0]
    return dict(zip(judged.judges.tolist(), values.tolist(), strict=True))


def _checks(study: Study) -> dict[int, tuple[int, Estimate]]:
    """For each judge: how many checks they answered, and the share right with Wilson's interval."""
    answers = study.assignments.filter(
        state=State.ANSWERED, purpose=Purpose.CHECK, item__purpose=Purpose.CHECK
    )
    results = defaultdict(list)
    for one in answers.select_related("item", "judgement").prefetch_related("judgement__ticks"):
        ticks = one.judgement.ticks.all() if one.judgement else ()
        exact = {tick.sense_id for tick in ticks if tick.relation == Relation.EXACT}
        results[one.judge_id].append(exact == set(one.item.expected))
    return {judge: (len(own), proportion(sum(own), len(own))) for judge, own in results.items()}


def work_table(study: Study) -> Table:
    """Only work in the browser. A synset is paid once, in the month of its first answer."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    own = Judgement.objects.filter(item__study=study, batch=None)
    # A correction of an imported or carried answer is no first answer.
    first = Judgement.objects.filter(
        Q(replaces=None) | Q(replaces__skipped=True),
        item=OuterRef("item"),
        judge=OuterRef("judge"),
        batch=None,
        skipped=False,
    )
    answered = study.assignments.exclude(answered_at=None).annotate(
        given_as=Subquery(first.order_by("-pk").values("purpose")[:1])
    )
    for month, judge, purpose in bulk.raw_rows(_by_month(answered, "answered_at", "given_as")):
        counts[month, judge][purpose] += 1
    for month, judge in _by_month(own.filter(assignment__state=State.SKIPPED), "created"):
        counts[month, judge]["skips"] += 1
    for month, judge in _corrections(study):
        counts[month, judge]["corrections"] += 1
    kinds = *Purpose.values, "corrections", "skips"
    times = _by_month(own, "created").annotate(time=Sum("seconds", default=0))
    rows = [
        [month, judge, *(counts[month, judge][kind] for kind in kinds), time / 3600]
        for month, judge, time in sorted(times)
    ]
    columns = [
        Column("month", _("Month")),
        Column("judge", _("Judge")),
        Column("synsets", _("Synsets")),
        Column("practice", _("Practice")),
        Column("checks", _("Checks")),
        Column("corrections", _("Corrections")),
        Column("skips", _("Skipped")),
        Column("hours", _("Hours"), 2),
    ]
    note = _(
        "A synset counts once, in the month (UTC) of its first answer, or as skipped if it has "
        "none. A correction counts if it changed the answer. What was undone or imported does not "
        "count. Hours are the time that synsets were in view, without pauses of more than two "
        "minutes."
    )
    return Table(_("Work by judge and month"), columns, rows, note)


def _corrections(study: Study) -> Iterator[tuple[str, str]]:
    """Yield the month and judge of each correction that changed an answer and was not undone."""
    later = Judgement.objects.filter(item__study=study, replaces__skipped=False)
    fields = "pk", "replaces", "batch", "none_reason", "replaces__none_reason"
    corrections = {row[2]: row for row in bulk.raw_rows(_by_month(later, "created", *fields))}
    ticks = defaultdict(set)
    for ids in bulk.id_lists({pk for row in corrections.values() for pk in row[2:4]}):
        rows = Tick.objects.filter(judgement__in=ids).values_list("judgement", "sense", "relation")
        for judgement, sense, relation in bulk.raw_rows(rows):
            ticks[judgement].add((sense, relation))
    # An undone correction is not on the way from a current judgement back to the first.
    standing = [
        pk
        for pk in later.exclude(assignment=None).values_list("pk", flat=True)
        if pk in corrections
    ]
    while standing:
        month, judge, pk, earlier, batch, reason, old_reason = corrections[standing.pop()]
        if not batch and (ticks[pk], reason) != (ticks[earlier], old_reason):
            yield month, judge
        if earlier in corrections:
            standing.append(earlier)


def _by_month(rows: QuerySet[Any], field: str, *more: str) -> QuerySet[Any, Any]:
    return rows.values_list(_prefix(field, 7), "judge__username", *more)
