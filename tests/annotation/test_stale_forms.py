import lxml.html
import pytest
from django import forms
from django.http import QueryDict
from django.utils.http import urlencode

from annotation.common.stale import StaleCheck, require_unchanged, version_input
from lexmap.errors import InputError

STORED = {"text": "one\ntwo", "count": 3, "is_paused": False, "roles": ["b", "a"]}


class Settings(StaleCheck, forms.Form):
    text = forms.CharField(widget=forms.Textarea)
    count = forms.IntegerField()
    is_paused = forms.BooleanField(required=False)
    roles = forms.MultipleChoiceField(choices=[("a", "Ay"), ("b", "Bee"), ("c", "Cee")])


def sent(html, **changes):
    """What a browser sends for the form in `html`."""
    values = {}
    for name, value in lxml.html.fromstring(f"<form>{html}</form>").form_values():
        values.setdefault(name, []).append(value.replace("\n", "\r\n"))
    return QueryDict(urlencode(values | changes, doseq=True))


def test_a_form_whose_values_still_hold_is_saved():
    assert Settings(sent(Settings(initial=STORED), count=4), initial=STORED).is_valid()


@pytest.mark.parametrize("theirs", [{"is_paused": True}, {"roles": ["c"]}, {"text": "other"}])
def test_a_stale_form_is_refused_and_saving_again_keeps_both_changes(theirs):
    stale = Settings(sent(Settings(initial=STORED), count=4), initial=STORED | theirs)
    assert not stale.is_valid() and "Someone changed this" in str(stale)
    again = Settings(sent(stale), initial=STORED | theirs)
    assert again.is_valid()
    expected = STORED | {"count": 4, "text": "one\r\ntwo", "roles": ["a", "b"]} | theirs
    assert again.cleaned_data | {"text": again.cleaned_data["text"].strip()} == expected


def test_where_both_changed_a_field_it_keeps_the_users_value_and_names_the_other():
    stale = Settings(sent(Settings(initial=STORED), roles="a"), initial=STORED | {"roles": ["c"]})
    assert "“Cee”" in stale.errors["roles"][0] and stale["roles"].value() == ["a"]


def test_the_same_change_by_both_is_no_conflict():
    data = sent(Settings(initial=STORED), count=4)
    assert Settings(data, initial=STORED | {"count": 4}).is_valid()


def test_a_hand_written_form_is_checked_against_the_values_that_it_showed():
    data = sent(version_input("a text", [1, 2]))
    require_unchanged(data, "a text", [1, 2])
    with pytest.raises(InputError, match="Someone changed this"):
        require_unchanged(data, "a text", [1])
