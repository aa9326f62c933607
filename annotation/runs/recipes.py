"""What a run is made from, and the signature and name that follow from it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from django.db.models import Q

from annotation.adjudication.links import standing_decisions
from annotation.judging.panels import counted_answers, load_panel
from annotation.resources.choosing import require_present
from annotation.resources.models import Kind, Resource, Resources
from annotation.resources.reading import distinct_texts
from annotation.resources.scope import Scope, signature_of
from annotation.studies.models import Study
from lexmap import __version__
from lexmap.arrays import fingerprint
from lexmap.errors import InputError
from lexmap.mapping.methods import METHODS
from lexmap.mapping.settings import Settings, encoder_models
from lexmap.ranking import STARTING_WEIGHTS
from lexmap.spaces.encoder import default_encoder, model_key, models_signature, require_installed


def corpora_for(study: Study, method: str = "lsa") -> Resources:
    """Those of its language pair. LSA within one language can use any that has that language."""
    corpora, language = Resource.objects.ready(Kind.CORPUS), study.source_language
    if language == study.target_language and not METHODS[method].learns:
        return corpora.filter(Q(language=language) | Q(other_language=language))
    return corpora.between(language, study.target_language)


def default_corpora(study: Study, method: str = "lsa") -> list[Resource]:
    return distinct_texts(corpora_for(study, method))


@dataclass(frozen=True)
class Recipe:
    study: Study
    method: str
    settings: Settings
    corpora: Sequence[Resource]
    translations: Sequence[Resource]
    teacher: Study | None  # whose links a method that learns is fitted on

    def check(self) -> None:
        """Refuse now what could be seen to fail."""
        method, settings = METHODS[self.method], self.settings
        method.rule(settings)
        if "encoder" in method.settings and (settings.encoder != "none" or not method.learns):
            require_installed()
            if settings.encoder == "none":
                raise InputError("The method encoder needs an encoder.")
        if not method.needs_corpus:
            return
        if self.method == "alignment" and self.study.source_language == self.study.target_language:
            raise InputError("The method alignment needs two different languages.")
        if not self.corpora:
            raise InputError(
                "The method {method} needs a parallel corpus of “{source}” and “{target}”. "
                "Import one.",
                method=self.method,
                source=self.study.source_language,
                target=self.study.target_language,
            )
        scope = Scope.of(self.study.source, self.study.target, self.corpora)
        documents = scope.outline().count(settings.collection)
        if "rank" in method.settings:
            settings.rank_for(documents)

    def stored(self) -> dict[str, Any]:
        used = METHODS[self.method].settings
        settings = asdict(self.settings) | {"select": METHODS[self.method].rule(self.settings)}
        return {
            "method": self.method,
            "settings": {name: value for name, value in settings.items() if name in used},
            "corpora": [corpus.pk for corpus in self.corpora],
            "translations": [one.pk for one in self.translations],
            "teacher": self.teacher and self.teacher.pk,
        }

    @classmethod
    def restored(cls, study: Study, stored: dict[str, Any]) -> Self:
        teacher = Study.objects.filter(pk=stored["teacher"], ready=True).first()
        if stored["teacher"] and not teacher:
            raise InputError("The study to learn from has been deleted.")
        corpora, lists = (require_present(stored[kind]) for kind in ("corpora", "translations"))
        return cls(study, stored["method"], Settings(**stored["settings"]), corpora, lists, teacher)

    def signature(self) -> str:
        parts = [f"method:{self.method}", *self._spelled(self.settings), self.study.signature]
        resources = {"corpora": self.corpora, "translations": self.translations}
        if METHODS[self.method].learns:
            parts.append(f"weights:@{fingerprint(STARTING_WEIGHTS.read_text())[:8]}")
            parts.append(f"train:{_lessons(self.teacher) if self.teacher else 'none'}")
        if "encoder" in METHODS[self.method].settings and (
            models := encoder_models(self.settings.encoder)
        ):
            parts.append(f"models:{models_signature([model_key(model) for model in models])}")
        parts += [signature_of(kind, used) for kind, used in resources.items() if used]
        return "|".join([*parts, f"lexmap:{__version__}"])

    def default_name(self) -> str:
        """The method, and whatever differs from the defaults."""
        usual = self._spelled(Settings(encoder=default_encoder()))
        changed = [part for part in self._spelled(self.settings) if part not in usual]
        if METHODS[self.method].learns and self.teacher != self.study:
            changed.append(f"train:{self.teacher or 'none'}")
        short = (
            part.removeprefix("select:").replace("sentence-transformers/", "") for part in changed
        )
        return " ".join([self.method, *short])[:90]

    def _spelled(self, settings: Settings) -> list[str]:
        method = METHODS[self.method]
        return replace(settings, select=method.rule(settings)).spelled(method.settings)


def _lessons(teacher: Study) -> str:
    judged = load_panel(teacher, counted_answers(teacher))
    decided = list(standing_decisions(teacher).order_by("item").values_list("item", "ticks"))
    digest = fingerprint(judged.signature, decided, teacher.link_rule, teacher.checksum)[:8]
    return f"{teacher.name}@{digest}"
