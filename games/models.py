from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from games.rules.protocol import AnyEngine
from games.rules.registry import ENGINES, game_choices

DEFAULT_PRESS_WINDOW = 1.0


def new_match_id() -> str:
    return get_random_string(10, "23456789abcdefghjkmnpqrstvwxyz")


class Match(models.Model):
    """A set-up and a log of moves. Changed only through games.services."""

    class Status(models.TextChoices):
        OPEN = "open"
        PLAYING = "playing"
        OVER = "over"
        CLOSED = "closed", "Closed before it began"

    id = models.CharField(primary_key=True, max_length=16, default=new_match_id, editable=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    # The table's settings.
    game = models.CharField(max_length=20, choices=game_choices)
    seat_count = models.PositiveSmallIntegerField()
    press_window = models.FloatField(default=DEFAULT_PRESS_WINDOW, help_text="In seconds.")
    needs_winner = models.BooleanField(default=False, help_text="A tie goes to sudden death.")
    casual = models.BooleanField(default=True, help_text="Other tables draw lots for the lead.")
    occasion = models.CharField(max_length=200, blank=True, help_text="What it is played for.")
    occasion_path = models.CharField(max_length=200, blank=True)
    settles = models.OneToOneField(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="sudden_death",
        help_text="The tied match whose sudden death this is.",
    )

    # The game so far.
    setup = models.JSONField(default=dict, editable=False, help_text="Secret until the end.")
    first_lead = models.JSONField(default=dict, editable=False, help_text="Whose, and why.")
    seq = models.PositiveIntegerField("moves played", default=0)
    version = models.PositiveIntegerField(default=0, help_text="Counts the visible changes.")
    turn_began_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True,
        blank=True,
        db_index=True,
        help_text="When the server next has to act: close a window, or move a bot.",
    )

    # The result.
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=20, blank=True)
    winners = models.JSONField(default=list, blank=True)
    scores = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("games:table", args=[self.pk])

    @property
    def engine(self) -> AnyEngine:
        return ENGINES[self.game]


class Seat(models.Model):
    """A taken seat. With both a user and a bot, the bot plays on for somebody who left."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    bot = models.CharField(max_length=20, blank=True, help_text="Its level.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        if self.user:
            return self.user.get_username()
        return BOT_NAMES[self.number % len(BOT_NAMES)] if self.bot else "Former player"


BOT_NAMES = ["Tinpot", "Rusty", "Clank", "Bucket", "Rivet", "Cog", "Kettle", "Spigot"]


class Move(models.Model):
    """One entry of the append-only log."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField()
    record = models.JSONField()
    throws = models.JSONField(default=list, help_text="How it won against rival Presses.")
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["match", "seq"], name="one_move_a_turn")]

    def __str__(self) -> str:
        return f"Move {self.seq}"


class HeldMove(models.Model):
    """A move that waits, unseen, for the Press window to close."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="held_moves", db_index=False)
    seat = models.PositiveSmallIntegerField()
    interrupts = models.BooleanField()
    record = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "seat", "interrupts"], name="one_claim_a_seat")
        ]

    def __str__(self) -> str:
        return f"Held for seat {self.seat}"
