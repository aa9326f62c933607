"""Starting a run, and doing it."""

from collections.abc import Sequence
from typing import Any, Literal

from django.core.files.storage import default_storage
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_noop

from annotation.common.messages import Message, message
from annotation.common.names import clean_name
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Stopped, Work
from annotation.resources.models import Resource
from annotation.runs.models import Run
from annotation.runs.recipes import Recipe, default_corpora
from annotation.runs.results import Results
from annotation.studies.making import word_lists
from annotation.studies.models import Study
from lexmap.errors import InputError
from lexmap.evaluation.agreement import JUDGES_ONLY, SELECTS_NOTHING
from lexmap.mapping.methods import METHODS, map_senses
from lexmap.mapping.settings import Settings


def plan_run(
    study: Study,
    method: str,
    settings: Settings,
    *,
    corpora: Sequence[Resource] = (),
    translations: Sequence[Resource] = (),
    teacher: Study | Literal["own"] | None = "own",
    name: str = "",
    replace: bool = False,
) -> Job:
    """Without `corpora` or `translations`, all that fit are used."""
    used = sorted(corpora or default_corpora(study, method), key=lambda corpus: corpus.name)
    fitted_on = study if teacher == "own" else teacher
    chosen = METHODS[method]
    recipe = Recipe(
        study,
        method,
        settings,
        used if chosen.reads_corpus else [],
        sorted(translations or word_lists(study.source, study.target), key=str)
        if chosen.learns
        else [],
        fitted_on if chosen.learns else None,
    )
    recipe.check()
    name = name and clean_name(name)
    if name and not (replace or _same_recipe(study, recipe.stored(), name)):
        require_free_name(study, name)
    return _job(study, recipe.stored(), name, replace, name or recipe.default_name())


def plan_refit(run: Run) -> Job:
    """The same run again, on the judgements as they are now.

    It does without corpora and word lists that were deleted since, as its new signature shows.
    """
    present = set(Resource.objects.ready().values_list("pk", flat=True))
    recipe = run.recipe | {
        kind: [pk for pk in run.recipe[kind] if pk in present]
        for kind in ("corpora", "translations")
    }
    return _job(run.study, recipe, run.name, recipe != run.recipe, run.name)


def _job(study: Study, recipe: dict[str, Any], name: str, replace: bool, title: str) -> Job:
    subject = f"{title} ({study.name})"
    return plan(
        do_run,
        gettext_noop("Run"),
        subject,
        study_id=study.pk,
        recipe=recipe,
        name=name,
        replace=replace,
    )


def _same_recipe(study: Study, recipe: dict[str, Any], name: str) -> Run | None:
    runs = study.runs.filter(name__iexact=name) if name else study.runs.all()
    return next((run for run in runs if run.recipe == recipe), None)


def require_free_name(study: Study, name: str) -> None:
    if study.runs.filter(name__iexact=name).exists() or name.casefold() in (
        JUDGES_ONLY,
        SELECTS_NOTHING,
    ):
        raise InputError(
            "The name “{name}” is taken. Choose another, or replace that run.", name=name
        )


def do_run(work: Work, *, study_id: int, recipe: dict[str, Any], name: str, replace: bool) -> None:
    """A run with the same recipe is brought up to date, and not made a second time."""
    from annotation.runs.problems import load_problem  # scipy, which the web server never needs

    study = Study.objects.get(pk=study_id)
    made = Recipe.restored(study, recipe)
    stamp, signature = made.teacher.stamp() if made.teacher else 0, made.signature()
    if twin := _same_recipe(study, recipe, name):
        name, replace = twin.name, True
    if twin and twin.signature == signature:
        said = message("The run “{name}” already has these settings. Nothing changed.", name=name)
        with work.finishing(reverse("agreement", args=[study.pk]), said):
            study.runs.filter(pk=twin.pk).update(stamp=stamp)
            return
    problem, keys = load_problem(
        study, made.corpora, made.settings, work.report, made.teacher, made.translations
    )
    scores, selected = map_senses(made.method, problem, made.settings)
    run = Run(
        study=study,
        name=name,
        method=made.method,
        recipe=recipe,
        stamp=stamp,
        signature=signature,
        facts=dict(scores.facts),
    )
    file = Results(keys, scores.draws, selected).save(
        problem.suggestions, scores.evidence, scores.reasons
    )
    publish_run(work, run, file, made.default_name(), replace)


def publish_run(
    work: Work, run: Run, file: str, default_name: str, replace: bool, *remarks: Message
) -> None:
    study = run.study
    run.file, run.author = file, work.job.owner
    try:
        with work.finishing(reverse("agreement", args=[study.pk])):
            run.name = run.name or (default_name if replace else _numbered(study, default_name))
            if replace and (old := study.runs.filter(name__iexact=run.name).first()):
                run.pk = old.pk  # so that open pages still find it
                old.give_up_file(successor=file)
            else:
                require_free_name(study, run.name)
            run.save()
            work.tell(message("The run “{name}” is ready.", name=run.name), *remarks)
    except (InputError, Stopped):  # after any other, it may have been committed all the same
        default_storage.delete(file)
        raise


def delete_run(run: Run) -> None:
    with transaction.atomic():
        for current in Run.objects.filter(pk=run.pk).select_related(
            "study"
        ):  # a refit renames its file
            if current.file == current.study.ranking:
                raise InputError("This run ranks the judges' suggestions, so it stays.")
            current.remove()


def _numbered(study: Study, base: str) -> str:
    name, number = base, 1
    while study.runs.filter(name__iexact=name).exists():
        number += 1
        name = f"{base} ({number})"
    return name
