"""Choosing a view of a grid's results, in the URL."""

from django import forms
from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext

from annotation.experiments.findings import Findings
from lexmap.experiments.pivot import AXES, View, value_label
from lexmap.experiments.results import MEASURES


class PivotForm(forms.Form):
    """A choice that the results do not offer is passed over.

    A browser sends nothing for a list with no tick, and a link may leave a list out to mean all of
    it. The page's form tells the two apart by sending `ticked`.
    """

    def __init__(self, findings: Findings, query: QueryDict) -> None:
        self.findings, axes = findings, findings.axes
        super().__init__(
            query if "rows" in query else QueryDict(view_query(findings, findings.usual_view))
        )
        varying = [(name, gettext(AXES[name])) for name in axes]
        self.fields["rows"] = forms.ChoiceField(label=gettext("Rows"), choices=varying)
        self.fields["columns"] = forms.ChoiceField(
            label=gettext("Columns"), choices=[("", "—"), *varying], required=False
        )
        self._ticks(
            "measure",
            gettext("Measures"),
            {one: gettext(MEASURES[one]) for one in findings.measures},
        )
        for name, values in axes.items():
            if len(values) > 1 and name != "system":
                self._ticks(
                    name, gettext(AXES[name]), {one: value_label(one, gettext) for one in values}
                )
        self.full_clean()

    def _ticks(self, name: str, label: str, choices: dict[str, str]) -> None:
        self.fields[name] = forms.MultipleChoiceField(
            label=label,
            choices=list(choices.items()),
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "inline"}),
        )

    @property
    def unticked(self) -> list[str]:
        """Return the labels of the lists in which the user has left nothing ticked."""
        if "ticked" not in self.data:
            return []
        lists = [field for field in self if isinstance(field.field, forms.MultipleChoiceField)]
        return [str(field.label) for field in lists if not field.data]

    @property
    def view(self) -> View:
        data = self.cleaned_data
        rows, columns = data.get("rows", self.findings.usual_view.rows), data.get("columns", "")
        only = {name: data[name] for name in self.findings.axes if data.get(name)}
        return View(rows, columns if columns != rows else "", data.get("measure", ()), only)


def view_query(findings: Findings, view: View) -> str:
    pivot = findings.pivot(view)
    ticked = {name: values for name, values in pivot.axes.items() if name != "system"}
    only = {name: values for name, values in ticked.items() if len(findings.axes[name]) > 1}
    chosen = {"grid": str(findings.number), "rows": view.rows, "columns": view.columns}
    return urlencode({**chosen, "measure": pivot.measures, **only}, doseq=True)
