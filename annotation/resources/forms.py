from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from annotation.common.forms import NameField, validating
from annotation.jobs.inputs import from_upload
from annotation.jobs.models import Job
from annotation.resources.importing import plan_import
from annotation.resources.models import Kind
from lexmap.languages import language_code
from lexmap.mapping.settings import encoder_models
from lexmap.spaces.encoder import RECOMMENDED_ENCODER, default_encoder, is_installed


class LanguageField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", _("An ISO 639 code, such as en, id or jv."))
        super().__init__(max_length=60, widget=forms.TextInput({"class": "short"}), **options)

    def clean(self, value: Any) -> str:
        with validating():
            return language_code(super().clean(value))


class UploadForm(forms.Form):
    kind: Kind
    title: Any
    file = forms.FileField(label=_("File"))
    language = LanguageField(label=_("Language"))
    name = NameField(
        label=_("Name"), required=False, help_text=_("Leave it empty to use the file's name.")
    )

    def plan(self) -> Job:
        data = self.cleaned_data
        return plan_import(
            self.kind,
            [from_upload(data[key]) for key in ("file", "other_file") if data.get(key)],
            [data[key] for key in ("language", "other_language") if key in data],
            name=data["name"],
            version=data.get("version", ""),
            documents=from_upload(data["documents"]) if data.get("documents") else None,
        )


class WordnetForm(UploadForm):
    kind, title = Kind.WORDNET, _("Upload a wordnet")
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A zip or tar archive of WNDB files (data.noun and the rest), "
            "or a table with the columns id, words, definition and hypernyms."
        ),
    )
    language = LanguageField(label=_("Language"), initial="en")
    version = forms.CharField(
        label=_("Version"),
        required=False,
        max_length=40,
        help_text=_("Only if the files do not say it themselves."),
        widget=forms.TextInput({"class": "short"}),
    )


class DictionaryForm(UploadForm):
    kind, title = Kind.DICTIONARY, _("Upload a dictionary")
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "CSV, TSV or JSON Lines, one sense a row, with the columns word and definition, "
            "and optionally id, pos and examples. Gzip is fine."
        ),
    )


class TranslationsForm(UploadForm):
    kind, title = Kind.TRANSLATIONS, _("Upload translations")
    field_order = ["file", "language", "other_language"]
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "CSV, TSV or JSON Lines, one word pair a row, with columns named after the two "
            "languages. Gzip is fine."
        ),
    )
    language = LanguageField(label=_("First language"), initial="en")
    other_language = LanguageField(label=_("Second language"), help_text="")


class CorpusForm(TranslationsForm):
    kind, title = Kind.CORPUS, _("Upload a parallel corpus")
    field_order = ["language", "file", "other_language", "other_file", "documents"]
    file = forms.FileField(
        label=_("Text in the first language, or an archive"),
        help_text=_(
            "One sentence or paragraph a line. Or an archive of paired documents, "
            "named like en/1.txt and id/1.txt."
        ),
    )
    other_file = forms.FileField(
        label=_("Text in the second language"),
        required=False,
        help_text=_("Line for line the same text. Not needed with an archive."),
    )
    documents = forms.FileField(
        label=_("Document ids"),
        required=False,
        help_text=_("For each line, the id of its document. Without it each line is a document."),
    )


FORMS = {
    form.kind.value: form for form in (WordnetForm, DictionaryForm, TranslationsForm, CorpusForm)
}


class EncoderField(forms.ChoiceField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("initial", default_encoder)
        super().__init__(label=_("Encoder"), choices=_encoder_choices, **options)


def _encoder_choices() -> list[tuple[str, Any]]:
    if not is_installed():
        return [("none", _("None: the encoder extra is not installed"))]
    names = [RECOMMENDED_ENCODER, *encoder_models(RECOMMENDED_ENCODER), *settings.ENCODERS]
    return [
        *((name, name.replace("sentence-transformers/", "")) for name in names),
        ("none", _("None")),
    ]
