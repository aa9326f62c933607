"""Starting a run, and doing it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.core.files.storage import default_storage
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_noop

from annotation.common.messages import Message, message
from annotation.common.names import clean_name
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.resources.choosing import require_present
from annotation.resources.models import Kind, Resource, Resources
from annotation.runs.models import Run
from annotation.runs.results import Results
from annotation.studies.models import Study
from lexmap import __version__
from lexmap.arrays import fingerprint
from lexmap.errors import InputError
from lexmap.mapping.methods import METHODS, map_senses
from lexmap.mapping.settings import Settings

JUDGES_ONLY, SELECTS_NOTHING = gettext_noop("judges only"), gettext_noop("selects nothing")


def corpora_for(study: Study) -> Resources:
    """Those of its language pair. A study within one language can use any that has it."""
    corpora, language = Resource.objects.ready(Kind.CORPUS), study.source_language
    if language == study.target_language:
        return corpora.filter(Q(language=language) | Q(other_language=language))
    return corpora.between(language, study.target_language)


def default_corpora(study: Study) -> list[Resource]:
    """A text that was imported twice, say with other document ids, must not count twice."""
    return list({one.text_checksum: one for one in corpora_for(study).order_by("pk")}.values())


def plan_run(
    study: Study,
    method: str,
    settings: Settings,
    *,
    corpora: Sequence[Resource] = (),
    name: str = "",
    replace: bool = False,
) -> Job:
    """Refuses now what could be seen to fail. Without `corpora`, all that fit are used."""
    used: list[Resource] = []
    if METHODS[method].reads_corpus:
        used = sorted(corpora or default_corpora(study), key=lambda corpus: corpus.name)
        _check_corpora(study, method, settings, used)
    name = name and clean_name(name)
    signature = run_signature(study, method, settings, used)
    if name and not replace:
        require_free_name(study, name, signature)
    return plan(
        do_run,
        gettext_noop("Run"),
        f"{name or _default_name(method, settings)} ({study.name})",
        study_id=study.pk,
        method=method,
        settings=asdict(settings),
        corpora=[corpus.pk for corpus in used],
        name=name,
        replace=replace,
    )


def _check_corpora(study: Study, method: str, settings: Settings, used: list[Resource]) -> None:
    if not used:
        raise InputError(
            "The method {method} needs a parallel corpus of “{source}” and “{target}”. Import one.",
            method=method,
            source=study.source_language,
            target=study.target_language,
        )
    documents = settings.documents_of(sum(corpus.documents for corpus in used))
    if "rank" in METHODS[method].settings:
        settings.rank_for(documents)


def run_signature(study: Study, method: str, settings: Settings, corpora: list[Resource]) -> str:
    parts = [f"method:{method}", *_spelled(method, settings), study.signature]
    if corpora:
        digest = fingerprint([corpus.checksum for corpus in corpora])[:8]
        parts.append(f"corpora:{'+'.join(corpus.name for corpus in corpora)}@{digest}")
    return "|".join([*parts, f"lexmap:{__version__}"])


def _spelled(method: str, settings: Settings) -> list[str]:
    words = {"True": "yes", "False": "no", "None": "all"}
    values = ((name, str(getattr(settings, name))) for name in METHODS[method].settings)
    return [f"{name.replace('_', '-')}:{words.get(value, value)}" for name, value in values]


def _default_name(method: str, settings: Settings) -> str:
    """The method, and whatever differs from the defaults."""
    usual = _spelled(method, Settings())
    changed = [part for part in _spelled(method, settings) if part not in usual]
    return " ".join([method, *(part.removeprefix("select:") for part in changed)])[:90]


def require_free_name(study: Study, name: str, signature: str = "") -> None:
    other = study.runs.filter(name__iexact=name).exclude(signature=signature)
    if other.exists() or name.casefold() in (JUDGES_ONLY, SELECTS_NOTHING):
        raise InputError(
            "The name “{name}” is taken. Choose another, or replace that run.", name=name
        )


def do_run(
    work: Work,
    *,
    study_id: int,
    method: str,
    settings: dict[str, Any],
    corpora: list[int],
    name: str,
    replace: bool,
) -> None:
    from annotation.runs.problems import load_problem  # scipy, which the web server never needs

    study, chosen, used = (
        Study.objects.get(pk=study_id),
        Settings(**settings),
        require_present(corpora),
    )
    signature = run_signature(study, method, chosen, used)
    equal = study.runs.filter(signature=signature)
    if twin := (equal.filter(name__iexact=name) if name else equal).first():
        said = message(
            "The run “{name}” already has these settings. Nothing changed.", name=twin.name
        )
        with work.finishing(reverse("agreement", args=[study.pk]), said):
            return
    problem, keys = load_problem(study, used, chosen, work.report)
    scores, selected = map_senses(method, problem, chosen)
    run = Run(study=study, name=name, method=method, signature=signature, facts=dict(scores.facts))
    results = Results(keys, scores.draws, selected)
    publish_run(
        work,
        run,
        results.save(problem.suggestions, scores.evidence),
        _default_name(method, chosen),
        replace,
    )


def publish_run(
    work: Work, run: Run, file: str, default_name: str, replace: bool, *remarks: Message
) -> None:
    study = run.study
    run.file, run.author = file, work.job.owner
    try:
        with work.finishing(reverse("agreement", args=[study.pk])):
            run.name = run.name or (default_name if replace else _numbered(study, default_name))
            for old in study.runs.filter(name__iexact=run.name):
                if replace or old.signature == run.signature:
                    old.remove(successor=file)
            require_free_name(study, run.name)
            run.save()
            work.tell(message("The run “{name}” is ready.", name=run.name), *remarks)
    except BaseException:
        default_storage.delete(file)
        raise


def _numbered(study: Study, base: str) -> str:
    name, number = base, 1
    while study.runs.filter(name__iexact=name).exists():
        number += 1
        name = f"{base} ({number})"
    return name
