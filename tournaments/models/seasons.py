from datetime import date

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from tournaments.models.leaderboards import Leaderboard, Line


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
