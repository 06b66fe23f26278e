from datetime import date
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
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


class HistoryPoint(NamedTuple):
    played: int
    day: str
    rating: int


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

    @property
    def history_points(self) -> list[HistoryPoint]:
        return [HistoryPoint(*point) for point in self.history]


class Season(models.Model):
    """A range of days with its own leaderboard. Each calendar year is also one, with no row."""

    name = models.CharField(max_length=60)
    slug = models.SlugField(
        unique=True,
        validators=[
            RegexValidator(
                r"^\d+\Z", "Add a word: every year has its own board already.", inverse_match=True
            )
        ],
        help_text="Names the season in links.",
    )
    first_day = models.DateField()
    last_day = models.DateField(help_text="It counts too. Days are in the site's time zone.")

    class Meta:
        ordering = ["-first_day", "name"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.first_day and self.last_day and self.last_day < self.first_day:
            raise ValidationError({"last_day": "The last day comes before the first."})

    @classmethod
    def of_year(cls, year: int) -> "Season":
        days = {"first_day": date(year, 1, 1), "last_day": date(year, 12, 31)}
        return cls(name=str(year), slug=str(year), **days)


class SeasonStanding(Line):
    leaderboard = models.ForeignKey(Leaderboard, models.CASCADE, related_name="season_standings")
    season = models.SlugField(db_index=False, help_text="A year, or a season's slug.")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="season_standings"
    )

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["leaderboard", "season", "user"], name="ranked_once_a_season"
            )
        ]
        indexes = [models.Index(fields=["leaderboard", "season", "rank"])]

    def __str__(self) -> str:
        return f"{self.rank}. {self.user}"
