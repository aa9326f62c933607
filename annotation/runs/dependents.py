"""What the deletion of a corpus or a word list means for runs."""

from collections.abc import Iterator

from django.urls import reverse

from annotation.common.deletion import Dependent, depends_on
from annotation.common.messages import message
from annotation.resources.models import Resource
from annotation.runs.models import Run


@depends_on(Resource)
def runs_that_read(resource: Resource) -> Iterator[Dependent]:
    for run in Run.objects.filter(study__ready=True).select_related("study"):
        if resource.pk not in (*run.recipe.get("corpora", ()), *run.recipe.get("translations", ())):
            continue
        names = {"name": run.name, "study": run.study.name}
        # Only a ranker that learns from its own study is refitted while it assists.
        blocks = run.file == run.study.ranking and run.recipe.get("teacher") == run.study_id
        if blocks:
            effect = message(
                "The run “{name}” assists the judges of “{study}”, and is refitted with it.",
                **names,
            )
        else:
            effect = message(
                "The run “{name}” of “{study}” would keep its scores, but could not be repeated.",
                **names,
            )
        yield Dependent(effect, reverse("runs", args=[run.study_id]), blocks)
