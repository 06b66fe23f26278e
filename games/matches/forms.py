"""Forms for opening a table and sitting down at it."""

from typing import Any

from django import forms

from games.bots import BOTS, DEFAULT_LEVEL, OFFERED_LEVELS
from games.matches import decks
from games.matches.services.tables import RATED_CLOCK, USUAL_POOL
from games.models import DEFAULT_GAME, DEFAULT_PRESS_WINDOW, MAX_DECK_KEY, CharacterPool
from games.rules.protocol import AnyEngine
from games.rules.registry import ENGINES

CLOCKS = [(0, "No clock"), (120, "2 min"), (300, "5 min"), (600, "10 min")]
INCREMENT = 3
RARE_FIELDS = {"clock", "rated", "press_window", "sudden_death"}
POOLS = [
    (CharacterPool.NONE, CharacterPool.NONE.label),
    (USUAL_POOL, "With Characters"),
    (CharacterPool.OWNED, CharacterPool.OWNED.label),
    (CharacterPool.STARTER, CharacterPool.STARTER.label),
]


def characters_field(help_text: str) -> forms.Field:
    return forms.TypedChoiceField(
        choices=[*POOLS, (CharacterPool.ALL, CharacterPool.ALL.label)],
        initial=CharacterPool.NONE,
        required=False,
        empty_value=CharacterPool.NONE,
        help_text=help_text,
        widget=forms.RadioSelect({"class": "choices wordy pools"}),
    )


class GameForm(forms.Form):
    """A form that drops the fields that its game lacks, and fills in the game's choices."""

    def __init__(
        self,
        *args: Any,
        engine: AnyEngine = ENGINES[DEFAULT_GAME],
        user_id: int | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        levels = BOTS[engine.name]
        applies = {
            "deck": engine.has_kits,
            "seats": len(engine.seat_counts) > 1,
            "press_window": engine.has_interruptions,
            "characters": engine.has_characters,
            "level": len(levels) > 1,
        }
        self.fields = {name: f for name, f in self.fields.items() if applies.get(name, True)}
        fields: dict[str, Any] = self.fields
        if "deck" in fields:
            fields["deck"].widget.choices = decks.choices(engine.name, user_id)
        if "seats" in fields:
            fields["seats"].choices = [(count, count) for count in engine.seat_counts]
        if "characters" in fields:
            fields["characters"].widget.choices = POOLS
        if "level" in fields:
            fields["level"].choices = [(level, level.capitalize()) for level in levels]
            fields["level"].widget.choices = [(it, it.capitalize()) for it in OFFERED_LEVELS]

    @property
    def rare_fields(self) -> set[str]:
        """The names of the fields that the page puts behind "More"."""
        return RARE_FIELDS & self.fields.keys()

    @property
    def has_changed_rare_fields(self) -> bool:
        """Whether "More" has to be open, since it holds a choice that was sent, or an error."""
        return self.is_bound and not self.rare_fields.isdisjoint([*self.changed_data, *self.errors])

    def preselect(self, deck: str, *, name: str) -> None:
        """Select a deck, and add it to the menu: a link may name one that is not on it."""
        select: Any = self.fields["deck"].widget
        select.choices = list(({deck: name} | dict(select.choices)).items())
        self.initial["deck"] = deck

    @property
    def deck_name(self) -> str:
        """The name of the deck that the menu has selected."""
        select: Any = self.fields["deck"].widget
        return str(dict(select.choices).get(self["deck"].value(), select.choices[0][1]))


class DeckForm(GameForm):
    # Any key passes here, so that the service can say what is wrong with a deck that has changed.
    deck = forms.CharField(
        label="Your deck", required=False, max_length=MAX_DECK_KEY, widget=forms.Select
    )


class QuickPairingForm(DeckForm):
    # Set when a search that has already begun is resumed.
    table = forms.SlugField(required=False)


class TableForm(DeckForm):
    seats = forms.TypedChoiceField(
        coerce=int, initial=2, widget=forms.RadioSelect({"class": "choices"})
    )
    clock = forms.TypedChoiceField(
        coerce=int,
        choices=CLOCKS,
        initial=0,
        required=False,
        help_text=f"Each player's time for the whole match. A move earns {INCREMENT} seconds more.",
        widget=forms.RadioSelect({"class": "choices wordy"}),
    )
    press_window = forms.TypedChoiceField(
        coerce=float,
        choices=[(0.0, "None"), (1.0, "1 s"), (2.0, "2 s"), (3.0, "3 s")],
        initial=DEFAULT_PRESS_WINDOW,
        help_text="A short wait on each turn, so that a slow phone can Press like a fast one.",
        widget=forms.RadioSelect({"class": "choices"}),
    )
    characters = characters_field(
        "Each player picks a Fighter and a Support, from their binder or the starter set."
    )
    sudden_death = forms.BooleanField(label="Settle a tie by sudden death", required=False)
    private = forms.BooleanField(label="Private: only for people with the link", required=False)
    rated = forms.BooleanField(
        label="Rated: counts for the leaderboard",
        required=False,
        help_text=f"It has a clock: {RATED_CLOCK // 60} min, unless you pick another. "
        "Any Characters come from the starter set, unless you pick binders. "
        "The result goes on the players' profiles, even from a private table.",
    )

    def clean(self) -> dict[str, Any]:
        table = self.cleaned_data
        clock = table.get("clock") or 0
        is_timed = clock or table.get("rated")
        return table | {"clock": clock, "increment": INCREMENT if is_timed else 0}


class BotLevelForm(GameForm):
    level = forms.TypedChoiceField(
        label="The bot",
        initial=DEFAULT_LEVEL,
        required=False,
        empty_value=DEFAULT_LEVEL,
        widget=forms.RadioSelect({"class": "choices wordy"}),
    )


class BotDuelForm(BotLevelForm, DeckForm):
    characters = characters_field("Each player picks a Fighter and a Support.")
    sudden_death = forms.BooleanField(label="Settle a tie by sudden death", required=False)


class AddBotForm(BotLevelForm):
    seat = forms.IntegerField(required=False, widget=forms.HiddenInput)
