from django.db import models

from tournaments.models.tournaments import Tournament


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
