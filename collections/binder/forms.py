from typing import Any

from django import forms

from binder.models.cards import Character
from binder.presenters.pockets import SHOW_FILTERS, PocketFilter


class FilterForm(forms.Form):
    q = forms.CharField(required=False, max_length=100)
    show = forms.ChoiceField(required=False, choices=[(name, name) for name in SHOW_FILTERS])
    kind = forms.ChoiceField(required=False, choices=Character.Kind)
    set = forms.SlugField(required=False)

    def wanted(self) -> PocketFilter:
        """A mangled link shows the binder rather than an error."""
        self.is_valid()
        asked = PocketFilter(**self.cleaned_data)
        # Unless they are asked for, sixteen cards that everybody has would bury the fan's own.
        return asked._replace(with_borrowed=bool(asked.q or asked.set or asked.show == "wished"))


class PaperCopiesForm(forms.Form):
    count = forms.IntegerField()


class SpreadsheetField(forms.FileField):
    """A spreadsheet to import."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods,text/csv,text/plain"}


class UploadForm(forms.Form):
    file = SpreadsheetField(
        label="A CSV or Excel file", error_messages={"required": "Choose a file."}
    )


class ConfirmImportForm(forms.Form):
    """Carries a previewed list on to be saved."""

    rows = forms.CharField(widget=forms.HiddenInput)
    owned = forms.IntegerField(widget=forms.HiddenInput)
    overlap = forms.ChoiceField(required=False, choices=[("add", ""), ("top-up", "")])
