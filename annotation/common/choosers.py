"""Forms in which one choice decides which of the other fields are read."""

from django import forms
from django.utils.datastructures import MultiValueDict


class ChooserForm(forms.BaseForm):
    """Gives each field that the chosen option does not read its initial value, whatever was sent.

    A field names the options that read it in `shown_for`, and the page hides it for the others. So
    a hidden field can never block the form, and it is as new if the form comes back with an error.
    """

    chooser: str  # the name of the field that holds the choice

    def full_clean(self) -> None:
        if self.is_bound:
            self._reset_hidden_fields()
        super().full_clean()

    def _reset_hidden_fields(self) -> None:
        chosen = self[self.chooser].data
        data, files = MultiValueDict[str, object](), self.files.copy()
        for field in self:
            readers = getattr(field.field, "shown_for", None)
            value = field.data
            if readers is not None and chosen not in readers.split():
                value = field.field.prepare_value(field.initial)
                files.pop(field.html_name, None)
            if value is not None:
                data.setlist(
                    field.html_name, list(value) if isinstance(value, list | tuple) else [value]
                )
        self.data, self.files = data, files
