from django.conf import settings
from django.db import models

from games.rules.registry import game_choices
from tournaments.systems.rating_formula import PROVISIONAL_BELOW


class Leaderboard(models.Model):
    """A game's ratings, for all time and by season."""

    game = models.CharField(max_length=20, choices=game_choices, unique=True)
    is_stale = models.BooleanField(
        default=True, help_text="A result has come in since its refresh."
    )
    changes = models.PositiveBigIntegerField(
        default=0, db_default=0, help_text="Counts the times that it was marked as stale."
    )
    additions = models.PositiveBigIntegerField(
        default=0, db_default=0, help_text="Counts those that were only for new results."
    )
    writer = models.UUIDField(null=True, help_text="The one refresh that may write its lines.")

    def __str__(self) -> str:
        return self.get_game_display()

    @property
    def rewrites(self) -> int:
        """How many of its `changes` may have altered earlier results."""
        return self.changes - self.additions


class Line(models.Model):
    """One line of a leaderboard. It is derived from results, and can always be rebuilt."""

    rank = models.PositiveIntegerField()
    rating = models.IntegerField()
    played = models.PositiveIntegerField()
    won = models.PositiveIntegerField()
    opponents = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="Different ones, counted until it is not provisional."
    )

    class Meta:
        abstract = True

    @property
    def is_provisional(self) -> bool:
        return self.opponents < PROVISIONAL_BELOW


class Standing(Line):
    """A player's line on the all-time leaderboard."""

    leaderboard = models.ForeignKey(Leaderboard, models.CASCADE, related_name="standings")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="standings")
    history = models.JSONField(
        default=list, help_text="Some of its steps: matches played, the day, and the rating."
    )

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [models.UniqueConstraint(fields=["leaderboard", "user"], name="ranked_once")]
        indexes = [models.Index(fields=["leaderboard", "rank"])]

    def __str__(self) -> str:
        return f"{self.rank}. {self.user}"
