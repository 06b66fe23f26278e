"""What the API shows of tournaments. Anybody can read these fields, so add to them with care."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import fields
from rest_framework.serializers import Serializer

from fmsf_site.core.serializers import FlatSerializer, NullableChoiceField, UTCDateTimeField
from games.matches.queries import deciding_match
from games.rules.protocol import Json
from games.rules.registry import ENGINES
from tournaments.models.entrants import Entrant
from tournaments.models.tables import with_names
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant
from tournaments.presenters.exports import as_number
from tournaments.presenters.snapshot import SharedState, cached_per_state
from tournaments.presenters.standings import Row, rows_of
from tournaments.presenters.table_calls import TableCall, players_at
from tournaments.systems.results import Ending


class TournamentSerializer(Serializer[Tournament]):
    """Its format is as the organizer set it. The record has what a small turnout made of that."""

    slug = fields.CharField()
    name = fields.CharField()
    description = fields.CharField()
    url = fields.CharField(source="get_absolute_url", help_text="The path of its page.")
    game = fields.ChoiceField(list(ENGINES))
    status = fields.ChoiceField(Tournament.Status.values)
    paused = fields.BooleanField()
    version = fields.IntegerField(
        help_text="Grows with every change. Read its other routes again when it has."
    )
    starts_at = UTCDateTimeField()
    time_zone = fields.CharField()
    check_in_minutes = fields.IntegerField(help_text="How long before the start check-in opens.")
    entrants = fields.IntegerField(source="entered", help_text="How many have a place.")
    cap = fields.IntegerField(allow_null=True, help_text="How many may.")
    online = fields.BooleanField(help_text="Whether players with accounts meet on the site.")
    rated = fields.BooleanField()
    system = fields.ChoiceField(Tournament.System.values)
    planned_rounds = fields.IntegerField(allow_null=True)
    table_size = fields.IntegerField()
    best_of = fields.IntegerField()
    third_place = fields.BooleanField()
    cut = NullableChoiceField([cut for cut in Tournament.Cut.values if cut])
    cut_size = fields.IntegerField(allow_null=True)


class EntrantNameSerializer(Serializer[AnyEntrant]):
    id = fields.IntegerField(source="pk", help_text="The entrant's.")
    name = fields.CharField(
        source="__str__",
        help_text="A walk-up's is shortened, as in `Ada Q.`, unless the caller is an organizer or "
        "the organizers chose full names.",
    )


class EntrantSerializer(FlatSerializer[Any]):
    flatten = {"shown": EntrantNameSerializer}
    user = fields.IntegerField(
        source="entrant.user_id", allow_null=True, help_text="Null for a walk-up."
    )
    club = fields.CharField(source="entrant.club")
    status = fields.ChoiceField(Entrant.Status.values, source="entrant.status")
    checked_in = fields.BooleanField(source="entrant.is_checked_in")
    seed = fields.IntegerField(source="entrant.seed", allow_null=True)
    place = fields.IntegerField(
        source="entrant.place",
        allow_null=True,
        help_text="The final one. Somebody who never showed up gets none.",
    )


class SideSerializer(FlatSerializer[Any]):
    flatten = {"entrant": EntrantNameSerializer}
    score = fields.IntegerField(allow_null=True)
    won = fields.BooleanField()


class BaseTableSerializer(Serializer[Any]):
    # It takes a dict of the `table`, and the `entrants` whom its `why` may name, by their ids.
    id = fields.IntegerField(source="table.pk")
    round = fields.IntegerField(
        source="table.round",
        help_text="Numbered in the order in which they opened. Each pool counts as one.",
    )
    number = fields.IntegerField(
        source="table.number",
        help_text="Sorts the tables of a round. The number that people see is `station`.",
    )
    title = fields.CharField(
        source="table.title", help_text="Such as `Round 3`, `Pool 2` or `Final`."
    )
    in_cut = fields.BooleanField(source="table.in_cut")
    station = fields.SerializerMethodField()
    why = fields.SerializerMethodField()

    def get_station(self, row: Json) -> int | None:
        """The table's number in the tent, if it is on paper."""
        return None if row["table"].match_id else row["table"].station or None

    def get_why(self, row: Json) -> str:
        """Why these players meet."""
        return with_names(row["table"].reason, row["entrants"])


class TournamentTableSerializer(BaseTableSerializer):
    match = fields.CharField(
        source="table.match_id", allow_null=True, help_text="The match's id, if it is online."
    )
    seats = SideSerializer(many=True, help_text="One seat is a bye.")
    ending = NullableChoiceField(
        [ending.value for ending in Ending],
        source="table.ending",
        help_text="Null while it is being played.",
    )
    opened_at = UTCDateTimeField(source="table.opened_at")
    finished_at = UTCDateTimeField(source="table.finished_at", allow_null=True)


class OwnTableSerializer(BaseTableSerializer):
    match = fields.SerializerMethodField()
    opponents = EntrantNameSerializer(many=True)

    def get_match(self, row: Json) -> str | None:
        """The one to open now: the sudden death, if one has followed."""
        match = row["table"].match
        return deciding_match(match).pk if match else None


class CallSerializer(Serializer[TableCall]):
    tournament = fields.CharField(source="entry.tournament.slug", help_text="Its slug.")
    entrant = fields.IntegerField(source="entry.pk")
    kind = fields.ChoiceField(
        ["check-in", "online", "paper", "confirm", "bye"],
        help_text="`confirm`: an opponent has reported a result.",
    )
    text = fields.CharField(source="words")
    url = fields.CharField()
    table = fields.SerializerMethodField(help_text="Null for `check-in` and `bye`.")

    @extend_schema_field(OwnTableSerializer(allow_null=True))
    def get_table(self, call: TableCall) -> Json | None:
        if call.table is None:
            return None
        players = players_at(call.table)
        opponents = [player for pk, player in players.items() if pk != call.entry.pk]
        row = {"table": call.table, "entrants": players, "opponents": opponents}
        return OwnTableSerializer(row).data


class StandingSerializer(FlatSerializer[Row]):
    flatten = {"entrant": EntrantNameSerializer}
    place = fields.IntegerField(
        allow_null=True,
        help_text="Null at the end for somebody who never showed up. Those who are still in a "
        "bracket share place 1, or after a cut keep the first stage's order.",
    )
    won = fields.IntegerField(source="tally.won")
    drawn = fields.IntegerField(source="tally.drawn")
    lost = fields.IntegerField(source="tally.lost")
    points = fields.SerializerMethodField()
    tiebreaks = fields.SerializerMethodField()
    status = NullableChoiceField(["still in", "dropped", "disqualified"])
    why = fields.CharField()

    def get_points(self, row: Row) -> float:
        """After a cut, these and `tiebreaks` are the first stage's."""
        return as_number(row.points)

    def get_tiebreaks(self, row: Row) -> dict[str, float]:
        return {column.name: as_number(value) for column, value in row.tiebreaks.items()}


@cached_per_state
def serialized_standings(state: SharedState) -> list[Json]:
    return [*map(StandingSerializer().to_representation, rows_of(state))]
