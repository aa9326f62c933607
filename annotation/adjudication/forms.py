from django import forms

from annotation.judging.forms import TicksForm
from annotation.studies.models import Purpose


class DecisionForm(TicksForm):
    revision = forms.IntegerField(min_value=0, max_value=2**31 - 2)
    note = forms.CharField(required=False, max_length=5000)
    purpose = forms.ChoiceField(choices=Purpose.choices, required=False)
    withdraw = forms.BooleanField(required=False)
