from typing import Any

from django.http import QueryDict

from annotation.common.forms import validating
from annotation.resources.models import Kind
from annotation.resources.scope import Scope
from annotation.resources.space_fields import SpaceForm
from lexmap.mapping.settings import Settings


class ExplorerForm(SpaceForm):
    """It is read from the URL, so that a view can be shared. What is left out has its default."""

    def __init__(self, scope: Scope, query: QueryDict) -> None:
        data: dict[str, Any] = {"weighting": Settings.weighting, "seed": Settings.seed}
        data |= {name: query[name] for name in self.base_fields if query.get(name)}
        data["corpora"] = query.getlist("corpora") or [one.pk for one in scope.corpora]
        super().__init__(data)
        self.scope, self.settings = scope, Settings()
        self.fields["corpora"].queryset = scope.available(Kind.CORPUS)  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors:
            with validating():
                self.scope = self.scope.reading(self.cleaned_data["corpora"])
                self.settings = self.given(self.fields.keys() - {"corpora"})
                self.settings.rank_for(self.scope.outline().count(self.settings.collection))
