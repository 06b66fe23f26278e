"""The admin's forms for adding each kind of batch, and for editing one."""

import secrets
from typing import Any

from django import forms
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from binder.admin.widgets import FastCheckboxes, FastSelect
from binder.code_extraction import MAX_CODE_LENGTH
from binder.models.batches import Batch
from binder.models.cards import Character
from binder.presenters.events import event_label
from binder.services import booth, code_import
from binder.services.batches import mint_codes
from fmsf_site.core.errors import Refusal

_CARD_FIELDS = ["event", "characters", "pack_size"]
_TERM_FIELDS = ["uses", "valid_from", "valid_through", "grace_hours", "label"]
_PREVIEW_SECONDS = 60 * 60


def cache_code_list(spellings: list[str]) -> str:
    """Cache a previewed list and return its key. The list is too long for a hidden field."""
    key = secrets.token_hex(16)
    cache.set(f"code-list:{key}", spellings, _PREVIEW_SECONDS)
    return key


class TermsForm(forms.ModelForm[Batch]):
    """The fields that can still be changed once a batch has codes."""

    class Meta:
        model = Batch
        fields = [*_TERM_FIELDS, "revoked"]
        widgets = {"event": FastSelect}

    def clean_grace_hours(self) -> int:
        hours: int | None = self.cleaned_data["grace_hours"]
        if hours is None:
            return 0 if "grace_hours" in self.data else self.instance.grace_hours
        return hours


class NewBatchForm(TermsForm):
    kind: Batch.Kind
    title: str

    characters = forms.ModelMultipleChoiceField(
        Character.objects.order_by("is_starter", "name"),
        widget=FastCheckboxes,
        help_text="Tick several for a pack.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.kind = self.kind
        events: Any = self.fields["event"]
        events.label_from_instance = event_label

    def clean_pack_size(self) -> int | None:
        size: int | None = self.cleaned_data["pack_size"]
        ticked = len(self.cleaned_data.get("characters", ()))
        if size and ticked and size > ticked:
            raise forms.ValidationError(f"That is more than the {ticked} that you ticked.")
        return size

    def create_codes(self) -> str:
        """Create the saved batch's codes, and return a message that says what to do next."""
        raise NotImplementedError


class MintForm(NewBatchForm):
    kind, title = Batch.Kind.MINTED, "Mint codes"

    count = forms.IntegerField(
        label="Number of codes", min_value=1, max_value=settings.FMSF_MAX_BATCH, initial=20
    )

    class Meta(NewBatchForm.Meta):
        fields = [*_CARD_FIELDS, "count", *_TERM_FIELDS]

    def create_codes(self) -> str:
        mint_codes(batch=self.instance, count=self.cleaned_data["count"])
        return "The codes are minted, and listed below."


class ImportForm(NewBatchForm):
    kind, title = Batch.Kind.IMPORTED, "Import codes: what they give"

    code_list = forms.RegexField(r"^[0-9a-f]{32}\Z", widget=forms.HiddenInput)

    class Meta(NewBatchForm.Meta):
        fields = [*_CARD_FIELDS, *_TERM_FIELDS, "code_list"]

    def clean(self) -> dict[str, Any] | None:
        self._spellings = cache.get(f"code-list:{self.cleaned_data.get('code_list')}")
        if not self._spellings:
            raise forms.ValidationError("The preview has lapsed. Choose the file again.")
        return super().clean()

    def create_codes(self) -> str:
        code_import.import_codes(batch=self.instance, spellings=self._spellings)
        return f"{len(self._spellings):,} codes are imported, and listed below."


class RotatingForm(NewBatchForm):
    kind, title = Batch.Kind.ROTATING, "Set up a rotating QR code"

    uses = forms.IntegerField(
        min_value=1,
        max_value=settings.FMSF_MAX_BATCH,
        initial=booth.ROTATING_USES,
        help_text="How many fans can redeem each code that is shown. A fan gets the cards once.",
    )

    class Meta(NewBatchForm.Meta):
        fields = [*_CARD_FIELDS, *_TERM_FIELDS]

    def create_codes(self) -> str:
        booth.set_up(batch=self.instance)
        return "It is ready. Open the performer's page on the booth's phone."


class WordForm(NewBatchForm):
    kind, title = Batch.Kind.WORD, "Set up a stage word"

    word = forms.CharField(
        max_length=MAX_CODE_LENGTH,
        help_text="Easy to hear and to spell. Case, spaces and accents do not count.",
    )
    uses = forms.IntegerField(
        min_value=1,
        max_value=settings.FMSF_MAX_BATCH,
        initial=1000,
        help_text="How many fans can redeem the word, once each.",
    )

    class Meta(NewBatchForm.Meta):
        fields = ["word", "word_minutes", *_CARD_FIELDS, *_TERM_FIELDS]

    def clean_word(self) -> str:
        try:
            return code_import.clean_stage_word(self.cleaned_data["word"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.detail) from refusal

    def create_codes(self) -> str:
        booth.set_up(batch=self.instance, word=self.cleaned_data["word"])
        return "It is ready. Start it from the performer's page, as you announce it."


def new_batch_form(request: HttpRequest) -> type[NewBatchForm]:
    """Return the form for the kind of batch that `?kind=` asks for."""
    others: list[type[NewBatchForm]] = [ImportForm, RotatingForm, WordForm]
    return next((form for form in others if form.kind == request.GET.get("kind")), MintForm)
