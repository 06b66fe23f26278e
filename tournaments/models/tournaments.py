import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from fmsf_site.core.time_zones import site_zone, zone_choices
from games.models import DEFAULT_GAME, DEFAULT_PRESS_WINDOW, CharacterPool
from games.rules.protocol import AnyEngine
from games.rules.registry import ENGINES, game_choices

DEFAULT_CHARACTER_POOL = "usual"
_POOLS = [
    CharacterPool.choices[0],
    (DEFAULT_CHARACTER_POOL, "With Characters: the starter set if rated, and binders too if not"),
    *CharacterPool.choices[1:],
]


def new_sign_key() -> str:
    return secrets.token_hex(8)


class Tournament(models.Model):
    class System(models.TextChoices):
        SINGLE = "single", "Single elimination"
        DOUBLE = "double", "Double elimination"
        SWISS = "swiss", "Swiss"
        ROUND_ROBIN = "round-robin", "Round robin"
        POOL = "pool", "Pools"

    class Cut(models.TextChoices):
        NONE = "", "No cut"
        SINGLE = "single", "Single elimination"
        DOUBLE = "double", "Double elimination"

    class Seeding(models.TextChoices):
        RATINGS = "ratings", "By rating"
        LOTS = "lots", "By lots"
        ORGANIZER = "organizer", "In the organizer's order"

    class Status(models.TextChoices):
        REGISTERING = "registering", "Open for registration"
        RUNNING = "running", "Under way"
        FINISHED = "finished"
        CALLED_OFF = "called-off", "Called off"

    name = models.CharField(max_length=100)
    slug = models.SlugField(unique=True, help_text="Names the tournament in its link.")
    description = models.TextField(blank=True)
    starts_at = models.DateTimeField(help_text="On the clock in the time zone below.")
    time_zone = models.CharField(max_length=64, choices=zone_choices, default=site_zone)
    game = models.CharField(max_length=20, choices=game_choices, default=DEFAULT_GAME)
    system = models.CharField(max_length=20, choices=System, default=System.SINGLE)
    press_window = models.FloatField(
        default=DEFAULT_PRESS_WINDOW,
        validators=[MinValueValidator(0), MaxValueValidator(settings.FMSF_MAX_PRESS_WINDOW)],
        help_text="In seconds. A game without Presses ignores it.",
    )
    characters = models.CharField(
        max_length=10,
        choices=_POOLS,
        default=CharacterPool.NONE,
        help_text="Self-reported paper cards are never played in a tournament.",
    )
    rated = models.BooleanField(default=True, help_text="Its matches count for the leaderboard.")
    organizers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="organized"
    )

    # How it is run.
    online = models.BooleanField(
        default=True, help_text="Players with accounts meet on the site. Otherwise, on paper."
    )
    unattended = models.BooleanField(
        "runs itself",
        default=True,
        help_text="Otherwise the start, each Swiss round and the cut wait for an organizer's tap.",
    )
    clock = models.PositiveIntegerField(default=0, help_text="Each player's seconds. 0 for none.")
    increment = models.PositiveSmallIntegerField(default=0, help_text="Seconds earned by a move.")
    minutes_to_arrive = models.FloatField(
        default=10,
        validators=[MinValueValidator(0.05), MaxValueValidator(24 * 60)],
        help_text="Whoever has not come to an online table by then forfeits, and is dropped.",
    )

    # Who plays.
    cap = models.PositiveIntegerField(
        null=True, blank=True, help_text="Anybody after so many goes on the waiting list."
    )
    check_in_minutes = models.PositiveSmallIntegerField(
        default=0, help_text="How long before the start check-in opens. 0 for no check-in."
    )
    full_names = models.BooleanField(
        default=False, db_default=False, help_text="Whether the public sees typed names in full."
    )
    sign_key = models.CharField(
        max_length=16, default=new_sign_key, editable=False, help_text="On the check-in sign."
    )
    seeding = models.CharField(max_length=20, choices=Seeding, default=Seeding.RATINGS)

    # The system's settings. They go into the record at the start.
    planned_rounds = models.PositiveSmallIntegerField(
        "Swiss rounds", null=True, blank=True, help_text="Leave it empty to suit the turnout."
    )
    table_size = models.PositiveSmallIntegerField(default=2, help_text="Up to 6, in a Swiss.")
    pool_size = models.PositiveSmallIntegerField(default=6, validators=[MinValueValidator(2)])
    cut = models.CharField("then a cut to", max_length=20, choices=Cut, blank=True)
    cut_size = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How many go through. Leave it empty for everyone."
    )
    best_of = models.PositiveSmallIntegerField(
        choices=[(1, "1"), (3, "3"), (5, "5")], default=1, help_text="For a bracket's matches."
    )
    third_place = models.BooleanField("a match for third place", default=False)
    points = models.JSONField(default=dict, blank=True, help_text="Those that are not the usual.")
    tiebreaks = models.JSONField(default=list, blank=True, help_text="None stands for the usual.")

    # Its current state. Changed only through tournaments.services.
    status = models.CharField(
        max_length=20, choices=Status, default=Status.REGISTERING, editable=False, db_index=True
    )
    paused = models.BooleanField(default=False, editable=False, help_text="No table is opened.")
    record = models.JSONField(
        default=dict, editable=False, help_text="The facts, from the start on, by entrants' ids."
    )
    warnings = models.JSONField(default=list, editable=False, help_text="For the organizer.")
    version = models.PositiveIntegerField(default=0, editable=False, help_text="Counts changes.")

    class Meta:
        ordering = ["-starts_at"]
        permissions = [("organize", "Can organize tournaments of their own")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.slug])

    def clean(self) -> None:
        lacks_characters = self.game in ENGINES and not self.engine.has_characters
        if lacks_characters and self.characters != CharacterPool.NONE:
            raise ValidationError(f"{self.engine.title} is played without Characters.")

    @property
    def engine(self) -> AnyEngine:
        return ENGINES[self.game]

    @property
    def log_key(self) -> str:
        """The `about` value of its entries in the audit log."""
        return f"tournament {self.pk}"

    @property
    def has_begun(self) -> bool:
        return self.status in (self.Status.RUNNING, self.Status.FINISHED)

    @property
    def top(self) -> int | None:
        """The size of the cut, as planned or as made. None if everyone goes through."""
        seeded = self.record.get("cut", {}).get("entrants")
        return len(seeded) if seeded and self.cut_size else self.cut_size

    @property
    def check_in_opens_at(self) -> datetime:
        return self.starts_at - timedelta(minutes=self.check_in_minutes)

    @property
    def character_pool(self) -> CharacterPool:
        if self.characters == DEFAULT_CHARACTER_POOL:
            return CharacterPool.STARTER if self.rated else CharacterPool.ALL
        return CharacterPool(self.characters)


class Recurrence(models.Model):
    """The schedule of a repeating tournament. It always points at the latest of the series.

    It has its own days and time, because starting a tournament early changes `starts_at`.
    """

    class Every(models.TextChoices):
        WEEK = "week", "Every week"
        FORTNIGHT = "fortnight", "Every two weeks"
        MONTH = "month", "Every month, on the same date"
        MONTH_BY_WEEKDAY = "month-by-weekday", "Every month, such as on the second Saturday"

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="recurrence")
    every = models.CharField(max_length=20, choices=Every)
    first_day = models.DateField()
    latest_day = models.DateField()
    time = models.TimeField(help_text="On the clock in the tournament's time zone.")

    def __str__(self) -> str:
        return self.get_every_display()
