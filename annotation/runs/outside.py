"""Taking another system's scores as a run."""

import numpy as np
from django.utils.translation import gettext_noop

from annotation.common.messages import message
from annotation.common.names import clean_name
from annotation.jobs import inputs
from annotation.jobs.inputs import Input
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.judging.panels import pair_keys
from annotation.runs.models import Run
from annotation.runs.results import Results
from annotation.runs.running import publish_run, require_free_name
from annotation.studies.models import Study
from lexmap.arrays import fingerprint
from lexmap.errors import InputError
from lexmap.formats.study_files import read_scores
from lexmap.mapping.selection import select
from lexmap.mapping.settings import USUAL_RULE, Rule
from lexmap.mapping.suggestions import Suggestions


def plan_run_import(
    study: Study, source: Input, *, name: str, rule: str = "", replace: bool = False
) -> Job:
    """Without a rule, the file's own selection is used or, if it has none, the default rule."""
    name = clean_name(name)
    if not replace:
        require_free_name(study, name)
    return plan(
        import_run,
        gettext_noop("Import of a run"),
        f"{name} ({study.name})",
        study_id=study.pk,
        source=source,
        name=name,
        rule=rule and str(Rule.parse(rule)),
        replace=replace,
    )


def import_run(
    work: Work, *, study_id: int, source: Input, name: str, rule: str, replace: bool
) -> None:
    study = Study.objects.get(pk=study_id)
    work.report(gettext_noop("Reading the file"))
    file = inputs.read_one(source)
    given = read_scores(file, study.source.id_resolver(), study.target.id_resolver())
    items = list(study.items.order_by("position").values_list("pk", "synset", "suggestions"))
    scored = [[one for one in senses if (synset, one) in given] for _, synset, senses in items]
    rows = [
        given[item[1], one] for item, senses in zip(items, scored, strict=True) for one in senses
    ]
    if not rows:
        raise InputError("None of its pairs is a suggestion of the study.").at(file.name)
    suggestions, scores = Suggestions.from_lists(scored), np.array([row.score for row in rows])
    if not rule and rows[0].selected is not None:
        selected = np.array([row.selected for row in rows], bool)
    else:
        rule = rule or USUAL_RULE
        selected = select(scores, suggestions, Rule.parse(rule))

    digest = fingerprint(suggestions.sizes, scores, selected)[:8]
    signature = f"method:outside|scores:@{digest}|select:{rule or 'own'}|{study.signature}"
    run = Run(study=study, name=name, method="outside", signature=signature)
    keys = pair_keys(np.array([pk for pk, *_ in items]), suggestions)
    counts = [
        (
            gettext_noop("Pairs that are not suggestions, and were left out: {count:,}."),
            len(given) - len(rows),
        ),
        (
            gettext_noop("Suggestions with no score, which come last: {count:,}."),
            study.suggestions - len(rows),
        ),
    ]
    remarks = [message(template, count=count) for template, count in counts if count]
    publish_run(
        work,
        run,
        Results(keys, scores[None], selected[None]).save(suggestions, {}),
        name,
        replace,
        *remarks,
    )
