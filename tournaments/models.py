from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from binder.base.zones import site_zone, zone_choices
from games.models import DEFAULT_PRESS_WINDOW, Match
from games.rules.registry import game_choices
from tournaments.systems.ratings import PROVISIONAL_BELOW


class Tournament(models.Model):
    class System(models.TextChoices):
        SINGLE = "single", "Single elimination"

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
    game = models.CharField(max_length=20, choices=game_choices, default="fmsf")
    system = models.CharField(max_length=20, choices=System, default=System.SINGLE)
    press_window = models.FloatField(
        default=DEFAULT_PRESS_WINDOW,
        validators=[MinValueValidator(0), MaxValueValidator(settings.FMSF_MAX_PRESS_WINDOW)],
        help_text="In seconds.",
    )
    rated = models.BooleanField(default=True, help_text="Its matches count for the leaderboard.")
    status = models.CharField(
        max_length=20, choices=Status, default=Status.REGISTERING, editable=False, db_index=True
    )

    class Meta:
        ordering = ["-starts_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.slug])

    @property
    def has_begun(self) -> bool:
        return self.status in (self.Status.RUNNING, self.Status.FINISHED)


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    # Other people's results outlive a deleted account.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries"
    )
    registered_at = models.DateTimeField(default=timezone.now, editable=False)
    seed = models.PositiveIntegerField(null=True, editable=False)
    place = models.PositiveIntegerField(null=True, editable=False)

    class Meta:
        ordering = ["seed", "registered_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="enters_once")]

    def __str__(self) -> str:
        return self.user.get_username() if self.user else "Former player"


class Table(models.Model):
    """A pairing, and once it has an ending, a result."""

    class Ending(models.TextChoices):
        PLAYED = "played"
        FORFEIT = "forfeit"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField()
    match = models.OneToOneField(Match, models.PROTECT, related_name="tournament_table")
    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["tournament", "round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="paired_once")
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"


class Side(models.Model):
    """An entrant at a table, and how they did."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="sides")
    seat = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="sides")
    score = models.PositiveSmallIntegerField(null=True, blank=True)
    won = models.BooleanField(default=False)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["table", "seat"], name="one_entrant_a_seat")]

    def __str__(self) -> str:
        return str(self.entrant)


class Leaderboard(models.Model):
    game = models.CharField(max_length=20, choices=game_choices, unique=True)
    is_stale = models.BooleanField(
        default=True, help_text="A result has come in since its refresh."
    )

    def __str__(self) -> str:
        return self.get_game_display()


class Standing(models.Model):
    """One line of a leaderboard. It is computed from results, and can always be made again."""

    leaderboard = models.ForeignKey(Leaderboard, models.CASCADE, related_name="standings")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="standings")
    rank = models.PositiveIntegerField()
    rating = models.IntegerField()
    played = models.PositiveIntegerField()
    won = models.PositiveIntegerField()

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [models.UniqueConstraint(fields=["leaderboard", "user"], name="ranked_once")]
        indexes = [models.Index(fields=["leaderboard", "rank"])]

    def __str__(self) -> str:
        return f"{self.rank}. {self.user}"

    @property
    def is_provisional(self) -> bool:
        return self.played < PROVISIONAL_BELOW
