from typing import Any

from django import forms

from binder.models.catalogue import Character
from binder.presenters.pockets import SHOWN, Filter


class FilterForm(forms.Form):
    q = forms.CharField(required=False, max_length=100)
    show = forms.ChoiceField(required=False, choices=[(name, name) for name in SHOWN])
    kind = forms.ChoiceField(required=False, choices=Character.Kind)
    set = forms.SlugField(required=False)

    def wanted(self) -> Filter:
        """A mangled link shows the binder rather than an error."""
        self.is_valid()
        asked = Filter(**self.cleaned_data)
        # Unless they are asked for, sixteen cards that everybody has would bury the fan's own.
        return asked._replace(with_borrowed=bool(asked.q or asked.set or asked.show == "wished"))


class PaperForm(forms.Form):
    count = forms.IntegerField()


class ListField(forms.FileField):
    """A spreadsheet to import."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods,text/csv,text/plain"}


class UploadForm(forms.Form):
    file = ListField(label="A CSV or Excel file", error_messages={"required": "Choose a file."})


class ImportForm(forms.Form):
    """Carries a previewed list on to be saved."""

    rows = forms.CharField(widget=forms.HiddenInput)
    owned = forms.IntegerField(widget=forms.HiddenInput)
    overlap = forms.ChoiceField(required=False, choices=[("add", ""), ("top-up", "")])
