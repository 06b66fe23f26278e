from django.db import models

from tournaments.models.tournaments import Tournament


class Recurrence(models.Model):
    """It is handed on from each tournament of a series to the next.

    It has days and a time of its own, since starting a tournament early changes its start.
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
