from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from annotation.common.forms import NameField, validating
from annotation.jobs.inputs import from_project, from_upload
from annotation.resources.contents import Order
from annotation.resources.models import Kind, Resource
from lexmap.formats.wn_project import PROJECT_ID
from lexmap.languages import language_code
from lexmap.mapping.settings import encoder_models
from lexmap.spaces.encoder import (
    ALIGNING_ENCODER,
    RECOMMENDED_ENCODER,
    default_encoder,
    is_installed,
)

_ENGLISH_BY_DEFAULT = _("Empty: what the file says, or else English.")


class LanguageField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", _("An ISO 639 code, such as en, id or jv."))
        super().__init__(max_length=60, widget=forms.TextInput({"class": "short"}), **options)

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        with validating():
            return text and language_code(text)


class EncoderField(forms.ChoiceField):
    recommended = RECOMMENDED_ENCODER

    def __init__(self, **options: Any) -> None:
        options.setdefault("initial", partial(default_encoder, self.recommended))
        super().__init__(
            label=_("Encoder"), choices=partial(_encoders, self.recommended), **options
        )


class AligningEncoderField(EncoderField):
    recommended = ALIGNING_ENCODER

    def __init__(self) -> None:
        help_text = _("It aligns a little better, and takes about a minute for 600 pairs.")
        super().__init__(required=False, help_text=help_text)


def _encoders(recommended: str) -> list[tuple[str, Any]]:
    if not is_installed():
        return [("none", _("None: lexmap[encoder] is not installed"))]
    names = dict.fromkeys([recommended, *encoder_models(recommended), *settings.ENCODERS])
    return [
        *((name, name.replace("sentence-transformers/", "")) for name in names),
        ("none", _("None")),
    ]


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = _FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [file for one in data or [None] if (file := clean_one(one))]


class UploadForm(forms.Form):
    kind: Kind
    title: Any
    field_order = ["file"]
    language = LanguageField(
        label=_("Language"),
        required=False,
        help_text=_("An ISO 639 code, such as id or jv. Not needed if the file says it."),
    )
    file = FilesField()
    name = NameField(
        label=_("Name"),
        required=False,
        help_text=_("Leave it empty to use the file's name."),
        widget=forms.TextInput(
            {
                "hx-get": ".",
                "hx-trigger": "input changed delay:300ms",
                "hx-target": "#id_name_helptext",
            }
        ),
    )

    def order(self) -> Order:
        data = self.cleaned_data
        order = Order(
            self.kind,
            [],
            [data[key] for key in ("language", "other_language") if data.get(key)],
            data["name"],
            data.get("version", ""),
            previous=data["previous"].pk if data.get("previous") else None,
            splits=data.get("splits", False),
            encoder=data.get("encoder") or "none",
        )
        # Only now, so that a refused form leaves no file behind.
        files = [*data["file"], *filter(None, [data.get("other_file")])]
        order.sources = list(map(from_upload, files)) or [from_project(data["project"])]
        order.documents = from_upload(data["documents"]) if data.get("documents") else None
        return order


class WordnetForm(UploadForm):
    kind, title = Kind.WORDNET, _("Upload a wordnet")
    field_order = ["file", "project"]
    file = FilesField(
        label=_("Files"),
        required=False,
        help_text=_(
            "WN-LMF, WNDB, OMW tab or a table, compressed or not. "
            "Or, for a wordnet that is here, an ILI map or the list of core concepts."
        ),
    )
    project = forms.RegexField(
        rf"^{PROJECT_ID.pattern}\Z",
        label=_("Or download a project of the wn library"),
        required=False,
        max_length=80,
        help_text=_("omw-en:1.4 is WordNet 3.0, and oewn:2024 is Open English Wordnet."),
        widget=forms.TextInput({"class": "short"}),
    )
    language = LanguageField(label=_("Language"), required=False, help_text=_ENGLISH_BY_DEFAULT)
    version = forms.CharField(
        label=_("Version"),
        required=False,
        max_length=40,
        help_text=_("Only if the files do not say it themselves."),
        widget=forms.TextInput({"class": "short"}),
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and bool(data["file"]) == bool(data["project"]):
            self.add_error("file", _("Choose files or name a project, but not both."))


class DictionaryForm(UploadForm):
    kind, title = Kind.DICTIONARY, _("Upload a dictionary")
    file = FilesField(
        label=_("Files"),
        help_text=_(
            "A table with one sense a row (CSV, TSV, Excel or JSON), KBBI's JSON, StarDict, "
            "TEI Lex-0 or a Wiktionary extract, compressed or not."
        ),
    )
    previous = forms.ModelChoiceField(
        Resource.objects.ready(Kind.DICTIONARY),
        label=_("A new edition of"),
        required=False,
        empty_label="—",
        help_text=_("You then see what changed, and can carry studies over to it."),
    )


class TranslationsForm(UploadForm):
    kind, title = Kind.TRANSLATIONS, _("Upload translations")
    field_order = ["file", "language", "other_language"]
    file = FilesField(
        label=_("Files"),
        help_text=_(
            "A table with one word pair a row (CSV, TSV, Excel or JSON), or a FreeDict dictionary."
        ),
    )
    language = LanguageField(label=_("First language"), initial="en")
    other_language = LanguageField(label=_("Second language"), help_text="")


class CorpusForm(TranslationsForm):
    kind, title = Kind.CORPUS, _("Upload a parallel corpus")
    field_order = ["language", "other_language", "file", "other_file", "documents"]
    file = FilesField(
        label=_("Files"),
        help_text=_(
            "TMX, an OPUS archive, a table with a column for each language, an archive of paired "
            "documents (en/1.txt and id/1.txt), or the first language's text."
        ),
    )
    other_file = forms.FileField(
        label=_("Text in the second language"),
        required=False,
        help_text=_("Only beside a text in the first language."),
    )
    documents = forms.FileField(
        label=_("Document ids"),
        required=False,
        help_text=_("For each line, the id of its document. Without it each line is a document."),
    )
    splits = forms.BooleanField(
        label=_("Split into sentences"),
        required=False,
        help_text=_("For whole documents or paragraphs. Their lines then need not match."),
    )
    encoder = AligningEncoderField()
    encoder.shown_for = "splits"  # type: ignore[attr-defined]


class TaxonomyForm(UploadForm):
    kind, title = Kind.TAXONOMY, _("Upload a taxonomy")
    file = FilesField(
        label=_("File"),
        help_text=_(
            "OWL or SKOS, as RDF/XML or Turtle; or a table with the columns child and parent."
        ),
    )
    language = LanguageField(label=_("Language"), required=False, help_text=_ENGLISH_BY_DEFAULT)


FORMS = {
    form.kind.value: form
    for form in (WordnetForm, DictionaryForm, TranslationsForm, CorpusForm, TaxonomyForm)
}
