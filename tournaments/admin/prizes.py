from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from binder.admin.log import LoggedAdmin
from binder.models.cards import Character
from tournaments.models.prizes import Prize, PrizeCard
from tournaments.models.tournaments import Tournament
from tournaments.services import prizes
from tournaments.services.permissions import may_run
from tournaments.services.transaction import lock_tournament


@admin.register(PrizeCard)
class PrizeCardAdmin(LoggedAdmin[PrizeCard]):
    search_fields = ["card__name"]

    def get_autocomplete_fields(self, request: HttpRequest) -> list[str]:
        """Use autocomplete only for users who may view Characters: it refuses the others."""
        may_search = self.admin_site.get_model_admin(Character).has_view_permission(request)
        return ["card"] if may_search else []


class PrizeForm(forms.ModelForm[Prize]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # An existing prize stays valid, even if the owner has since withdrawn its card.
        offered = Q(as_prize__isnull=False) | Q(pk=self.instance.card_id)
        self.fields["card"] = forms.ModelChoiceField(
            Character.objects.filter(offered),
            help_text="The site's owner lists the cards that may be prizes, under Prize cards.",
        )

    def clean_card(self) -> Character:
        card: Character = self.cleaned_data["card"]
        if self.has_changed() and not PrizeCard.objects.filter(card=card).exists():
            raise forms.ValidationError(f"The site's owner no longer allows {card} as a prize.")
        return card


class PrizeFormSet(forms.BaseInlineFormSet[Prize, Tournament, forms.ModelForm[Prize]]):
    def save(self, commit: bool = True) -> list[Prize]:
        if not self.has_changed():
            return super().save(commit)
        lock_tournament(self.instance.pk)
        saved = super().save(commit)
        prizes.prizes_edited(tournament_id=self.instance.pk)
        return saved


class PrizeInline(admin.StackedInline[Prize, Tournament]):
    model = Prize
    form = PrizeForm
    formset = PrizeFormSet
    fields = ["card", "from_place", "to_place"]
    extra = 0
    max_num = 10

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """`obj` is the tournament. It is None on the add page, which has its own permission."""
        return obj is None or may_run(request.user, obj)

    has_add_permission = has_delete_permission = has_change_permission
