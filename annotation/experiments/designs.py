"""What an experiment is made of: one grid, or the paper's several, and what scores them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import reduce
from statistics import median
from typing import Any, NamedTuple, Self

from django.db import transaction

from annotation.accounts.models import User
from annotation.common.names import clean_name
from annotation.experiments.models import Experiment, Part
from annotation.judging.panels import counted_answers
from annotation.resources.models import Resource
from annotation.resources.scope import Scope, signature_of
from annotation.studies.models import Study
from lexmap import __version__
from lexmap.arrays import fingerprint
from lexmap.errors import InputError
from lexmap.experiments import paper
from lexmap.experiments.grid import TASKS, Grid
from lexmap.experiments.workload import Workload
from lexmap.formats.files import File
from lexmap.formats.study_files import read_synsets
from lexmap.formats.word_list import read_words

_SENTENCE = 400  # characters


class Plan(NamedTuple):
    name: str  # translated when shown
    grid: Grid
    scope: Scope


def listed_sources(file: File, task: str, scope: Scope) -> list[str]:
    if task != "concepts" or not (wordnet := scope.lexicons[0]):
        return read_words(file)
    keys = dict(wordnet.concepts.values_list("pk", "key"))
    return [keys[pk] for pk in read_synsets(file, wordnet.id_resolver())]


def with_levels(scope: Scope) -> list[Resource]:
    """The first of the corpora whose ids give verses and chapters, or the like."""
    candidates = (one for one in scope.corpora if len(scope.reading([one]).outline().levels) > 1)
    return [one for one in [next(candidates, None)] if one]


@dataclass(frozen=True)
class Design:
    plans: Sequence[Plan]
    translations: Sequence[Resource]
    study: Study | None
    is_paper: bool = False

    @classmethod
    def of_grid(
        cls, grid: Grid, scope: Scope, translations: Sequence[Resource], study: Study | None
    ) -> Self:
        plans = [Plan(TASKS[grid.task].label, grid, scope)]
        return cls(plans, [], study) if grid.task == "study" else cls(plans, translations, None)

    @classmethod
    def of_paper(
        cls,
        scope: Scope,
        second: Sequence[Resource],
        lines: int | None,
        translations: Sequence[Resource],
        study: Study | None,
    ) -> Self:
        """`scope` holds corpus 1. Without `second`, the tables of corpus 2 are left out."""
        _require_corpora(scope)
        lines = lines or _lines_an_article(scope)
        grids = paper.first_corpus_grids(
            scope.outline(), lines, lexicons=scope.has_lexicons, study=bool(study)
        )
        plans = [Plan(name, grid, scope) for name, grid in grids]
        if second:
            verses = scope.reading(second)
            plans += [Plan(*named, verses) for named in paper.second_corpus_grids(verses.outline())]
        return cls(plans, translations, study, is_paper=True)

    def workload(self) -> Workload:
        """Refuses now what could be seen to fail."""
        for _, grid, scope in self.plans:
            _require_corpora(scope)
            if grid.task == "study":
                _require_judgements(self.study)
            elif not self.translations:
                raise InputError("Translations are needed to score the results. Import some.")
            if grid.task == "concepts" and not scope.has_lexicons:
                raise InputError("Concept mapping needs a wordnet and a dictionary.")
        return reduce(
            Workload.plus, (Workload.of(one.grid, one.scope.outline()) for one in self.plans)
        )

    def stored(self) -> dict[str, Any]:
        plans = [
            {"name": name, "grid": _plain(grid), "scope": scope.stored()}
            for name, grid, scope in self.plans
        ]
        translations = sorted(one.pk for one in self.translations)
        return {"plans": plans, "translations": translations, "is_paper": self.is_paper}

    def create(self, name: str, author: User | None) -> Experiment:
        """Nothing runs until it is started."""
        self.workload()
        with transaction.atomic():
            if Experiment.objects.filter(name__iexact=(name := clean_name(name))).exists():
                raise InputError("The name “{name}” is taken. Choose another.", name=name)
            experiment = Experiment.objects.create(
                name=name,
                design=self.stored(),
                pair=self.plans[0].scope.pair,
                study=self.study,
                signatures=list(map(self._signature, self.plans)),
                author=author,
            )
            shares = [
                (at, part._asdict())
                for at, plan in enumerate(self.plans)
                for part in plan.grid.parts()
            ]
            Part.objects.bulk_create(
                Part(experiment=experiment, grid=grid, share=share)
                for grid, share in [(None, {}), *shares]
            )
        return experiment

    def _signature(self, plan: Plan) -> str:
        grid = plan.grid
        parts = [f"task:{grid.task}"]
        parts += [f"{name.replace('_', '-')}:{','.join(one)}" for name, one in grid.values.items()]
        parts += [f"sample:{grid.sample}", f"lines:{grid.lines or 'ids'}", plan.scope.signature]
        if self.study and grid.task == "study":
            parts.append(f"study:{self.study.name}@{self.study.checksum[:8]}")
        else:
            parts += [f"sources:{grid.sources}", signature_of("translations", self.translations)]
        parts += [f"list:@{fingerprint(list(grid.listed))[:8]}"] * bool(grid.listed)
        return "|".join([*parts, f"lexmap:{__version__}"])


def _lines_an_article(scope: Scope) -> int | None:
    """Where documents are single sentences, enough of them to be like the paper's articles."""
    passages, documents = (
        sum(getattr(one, n) for one in scope.corpora) for n in ("size", "documents")
    )
    texts = [
        text for one in scope.corpora for text in one.passages.values_list("source", flat=True)[:50]
    ]
    if passages < 2 * documents and median(map(len, texts)) < _SENTENCE and passages >= 2000:
        return min(24, passages // 1000)
    return None


def _plain(grid: Grid) -> dict[str, Any]:
    values = {name: list(values) for name, values in grid.values.items()}
    return asdict(grid) | {"values": values, "listed": list(grid.listed)}


def _require_corpora(scope: Scope) -> None:
    if not scope.corpora:
        raise InputError("Choose at least one corpus.")


def _require_judgements(study: Study | None) -> None:
    if not study:
        raise InputError("Choose the study whose judges score the results.")
    if not counted_answers(study).exists():
        raise InputError("“{name}” has no judgements yet.", name=study.name)
