"""What a resource's deletion means for experiments."""

from collections.abc import Iterator
from typing import Any

from annotation.common.deletion import Dependent, depends_on
from annotation.common.messages import message
from annotation.experiments.models import Experiment
from annotation.resources.models import Kind, Resource


@depends_on(Resource)
def experiments_that_read(resource: Resource) -> Iterator[Dependent]:
    for experiment in Experiment.objects.all():
        url, name = experiment.get_absolute_url(), experiment.name
        is_read = resource.pk in _resources_in(experiment.design)
        if is_read and experiment.parts.filter(is_done=False).exists():
            effect = message("The experiment “{name}” needs it to finish.", name=name)
            yield Dependent(effect, url, blocks=True)
        elif _is_listed_under(experiment, resource):
            effect = message("The experiment “{name}” could not be found without it.", name=name)
            yield Dependent(effect, url, blocks=True)
        elif is_read:
            effect = message(
                "The experiment “{name}” would keep its results, but could not be repeated.",
                name=name,
            )
            yield Dependent(effect, url)


def _is_listed_under(experiment: Experiment, resource: Resource) -> bool:
    """Researchers see an experiment only while its languages have a corpus."""
    scope = experiment.design["plans"][0]["scope"]
    corpora = Resource.objects.ready(Kind.CORPUS).between(*scope["languages"])
    return list(corpora[:2]) == [resource]


def _resources_in(design: dict[str, Any]) -> set[int]:
    scopes = [plan["scope"] for plan in design["plans"]]
    in_scopes = (pk for scope in scopes for pk in (*scope["corpora"], *scope["lexicons"]))
    return {*design["translations"], *in_scopes}
