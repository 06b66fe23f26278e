from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from fmsf_site.core import codes
from games.models import MAX_DECK_KEY
from tournaments.models.tournaments import Tournament

DELETED_PLAYER_NAME = "Former player"
PLAYS_ON_PAPER = models.Q(on_paper=True) | (models.Q(user=None) & ~models.Q(name=""))
"""Not true of a deleted account, so that it forfeits online like any other absentee."""


class Entrant(models.Model):
    """A player in a tournament: an account, or a walk-up whom an organizer added by name.

    Drops and disqualifications are kept in the tournament's record, not here.
    """

    class Status(models.TextChoices):
        ENTERED = "entered"
        WAITING = "waiting", "On the waiting list"
        ABSENT = "absent", "Did not check in"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    # Other people's results outlive a deleted account.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    stand_in = models.CharField(
        max_length=32, default="", db_default="", editable=False, help_text="For a deleted account."
    )
    name = models.CharField(max_length=100, blank=True, help_text="Of one who has no account.")
    email = models.EmailField(blank=True, help_text="Only the organizers see it.")
    club = models.CharField(max_length=100, blank=True, help_text="Pools keep clubmates apart.")
    on_paper = models.BooleanField(default=False, help_text="Even in an online tournament.")
    rank = models.PositiveIntegerField(
        null=True, blank=True, help_text="Where the organizer gives the seeds. 1 is the best."
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.ENTERED)
    checked_in_at = models.DateTimeField(null=True, blank=True)
    registered_at = models.DateTimeField(default=timezone.now, editable=False)
    seed = models.PositiveIntegerField(null=True, editable=False)
    place = models.PositiveIntegerField(null=True, editable=False)
    deck = models.CharField(
        max_length=MAX_DECK_KEY, blank=True, editable=False, help_text="The key that was chosen."
    )
    kit = models.JSONField(
        default=dict, editable=False, help_text="That deck as it was at the start. Secret."
    )
    deck_trouble = models.TextField(
        blank=True, editable=False, help_text="Why a starter deck took its place."
    )

    class Meta:
        ordering = ["seed", "registered_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="enters_once")]

    def __str__(self) -> str:
        return self.user.get_username() if self.user else self.name or DELETED_PLAYER_NAME

    @property
    def is_checked_in(self) -> bool:
        return self.checked_in_at is not None

    @property
    def is_walk_up(self) -> bool:
        return bool(self.name) and self.user_id is None


class Claim(models.Model):
    """The secret code with which a walk-up moves their entry into an account."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="claim")
    code = models.CharField(max_length=codes.LENGTH, unique=True)

    def __str__(self) -> str:
        return codes.format_code(self.code)

    def get_absolute_url(self) -> str:
        return reverse("tournaments:claim", args=[str(self)])
