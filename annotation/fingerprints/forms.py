from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.common.forms import validating
from annotation.common.languages import language_label
from annotation.fingerprints.taking import Asked
from annotation.resources.embeddings import recent_revisions
from annotation.resources.forms import EncoderField
from annotation.resources.scope import Scope


class FingerprintForm(forms.Form):
    corpus = forms.TypedChoiceField(label=_("Corpus"), coerce=int, required=False, empty_value=None)
    words = forms.IntegerField(label=_("Words a part"), min_value=10, max_value=10**6)
    rank = forms.IntegerField(label=_("Rank"), required=False, min_value=2, max_value=300)
    encoder = EncoderField(initial="none", required=False)
    query = forms.CharField(required=False, max_length=400)
    translation = forms.CharField(required=False, max_length=400)

    def __init__(self, scope: Scope, data: Any) -> None:
        # A small corpus needs small parts, to have some thirty of them.
        words = min(1000, max(sum(one.size for one in scope.corpora) // 40 * 10, 10))
        super().__init__(data and {"encoder": "none", **data.dict()}, initial={"words": words})
        self.scope = scope
        corpora = [(one.pk, one.name) for one in scope.corpora]
        self.fields["corpus"].choices = [("", _("All")), *corpora]  # type: ignore[attr-defined]
        for name, language in zip(("query", "translation"), scope.languages, strict=True):
            self.fields[name].label = _("Query in {language}").format(
                language=language_label(language)
            )
            self.fields[name].widget.attrs |= {
                "lang": language,
                "class": "long",
                "placeholder": _("Empty: random passages"),
            }

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and bool(data["query"]) != bool(data["translation"]):
            self.add_error(None, _("Give the query in both languages, or in neither."))
        with validating():
            self.revisions = recent_revisions(data.get("encoder") or "none")

    def asked(self) -> Asked:
        data = self.cleaned_data
        return Asked(
            self.scope.languages,
            [one.pk for one in self.scope.corpora if data["corpus"] in (None, one.pk)],
            data["words"],
            data["rank"],
            data["encoder"] or "none",
            query=[*filter(None, (data["query"], data["translation"]))],
            revisions=self.revisions,
        )
