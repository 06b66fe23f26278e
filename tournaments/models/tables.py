import re
from collections.abc import Mapping

from django.db import models
from django.utils import timezone

from games.models import Match
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament

_PLACEHOLDER = re.compile(r"\{#(\d+)\}")


class Table(models.Model):
    """One pairing: where it is played, and a queryable copy of its result in the record.

    `services.table_sync` keeps these rows in step with the record.
    """

    class Ending(models.TextChoices):
        PLAYED = "played"
        BYE = "bye"
        FORFEIT = "forfeit"
        DOUBLE_FORFEIT = "double-forfeit"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=100, blank=True, help_text="Of its round, or its pool.")
    reason = models.TextField(blank=True, help_text="Why these players meet here.")
    in_cut = models.BooleanField(default=False)
    meeting = models.PositiveSmallIntegerField(
        default=1, help_text="Counts the tables of these same players in this stage."
    )
    station = models.PositiveIntegerField(default=0, help_text="Where it is in the tent.")
    match = models.OneToOneField(
        Match,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="tournament_table",
        help_text="None for a table that is played on paper.",
    )
    opened_at = models.DateTimeField(default=timezone.now)
    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    struck = models.BooleanField(
        default=False, help_text="A correction undid it. It is kept for the correction's undoing."
    )

    report = models.JSONField(
        default=dict, blank=True, help_text="A paper result as a player gave it, until confirmed."
    )
    disputed = models.BooleanField(default=False)

    class Meta:
        ordering = ["tournament", "round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="paired_once")
        ]
        indexes = [
            models.Index(fields=["match"], condition=models.Q(ending=""), name="open_tables"),
            models.Index(fields=["tournament", "ending"], name="tables_by_ending"),
        ]

    def __str__(self) -> str:
        return f"{self.title}, table {self.station}" if self.station else self.title

    @property
    def seats(self) -> tuple[int, ...]:
        """The entrants' ids, in seat order."""
        return tuple(side.entrant_id for side in self.sides.all())

    @property
    def may_be_drawn(self) -> bool:
        with_draws = (Tournament.System.SWISS, Tournament.System.ROUND_ROBIN)
        return self.tournament.system in with_draws and not self.in_cut

    @property
    def why(self) -> str:
        return with_names(self.reason, {s.entrant_id: s.entrant for s in self.sides.all()})


class Side(models.Model):
    """An entrant at a table, and how they did."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="sides")
    seat = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="sides")
    score = models.PositiveSmallIntegerField(null=True, blank=True)
    won = models.BooleanField(default=False)
    absent = models.BooleanField(default=False, help_text="Never came to its match.")

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["table", "seat"], name="one_entrant_a_seat")]

    def __str__(self) -> str:
        return str(self.entrant)


def with_names(sentence: str, entrants: Mapping[int, object]) -> str:
    """Fill in the placeholders of `Table.reason`. Names change or are erased, so none is stored."""
    return _PLACEHOLDER.sub(
        lambda found: str(entrants.get(int(found[1]), "their opponent")), sentence
    )


class Correction(models.Model):
    """A change to a result, with what is needed to undo it. The log says who made it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="corrections")
    made_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True, blank=True)
    words = models.TextField()
    before = models.JSONField(help_text="The tournament's record.")
    after = models.JSONField()
    round = models.PositiveIntegerField(help_text="Where the result was, in the record before.")
    number = models.PositiveIntegerField()
    took_out = models.BooleanField(default=False)
    absent = models.JSONField(default=list, help_text="Who had been marked as not having come.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.words
