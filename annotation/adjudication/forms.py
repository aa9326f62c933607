from typing import Any

from django import forms

from annotation.judging.forms import TicksForm
from annotation.studies.models import Item, Purpose


class DecisionForm(TicksForm):
    revision = forms.IntegerField(min_value=0, max_value=2**31 - 2)  # the item's, as shown
    note = forms.CharField(required=False, max_length=5000)
    purpose = forms.ChoiceField(choices=Purpose.choices, required=False)
    shown_purpose = forms.ChoiceField(choices=Purpose.choices, required=False)
    withdraw = forms.BooleanField(required=False)

    def __init__(self, item: Item, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.item = item

    def chosen_purpose(self) -> str:
        """Return the user's "Use as" if they changed it, or else the item's, which may be newer."""
        data = getattr(self, "cleaned_data", {})
        is_changed = data.get("purpose") and data["purpose"] != data.get("shown_purpose")
        return str(data["purpose"] if is_changed else self.item.purpose)
