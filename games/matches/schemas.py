"""Describes moves, views and records for the API's reference.

The engines and presenters build these as plain dicts, so none of these serializers ever runs.
tests/api checks real answers and random games against them.
"""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
)
from rest_framework.serializers import Serializer

from fmsf_site.core.openapi import AnyOfSerializer
from fmsf_site.core.serializers import IntegerListField, StringListField
from games.fencing.api import FaceSerializer
from games.models import CharacterPool, Departure, Match
from games.rules.registry import ENGINES

_STRINGS = {"type": "array", "items": {"type": "string"}}
_BY_SEAT = "By seat."
_AWAITED = "The seats that the game is waiting for."
_PILE_PLACE = "A place in the pile."


class CardListsField(ListField):
    child = StringListField()


@extend_schema_field({"anyOf": [_STRINGS, {"type": "array", "items": _STRINGS}]})
class MoveCardsField(ListField):
    pass


@extend_schema_field({"anyOf": [{"type": "string"}, {"type": "integer"}]})
class StringOrIntegerField(CharField):
    pass


class ThrowSerializer(Serializer[Any]):
    seat = IntegerField()
    sign = ChoiceField(["rock", "paper", "scissors"])


class MoveSerializer(Serializer[Any]):
    """A move, as a match's record has it."""

    seat = IntegerField(
        required=False, help_text="Left out of `deal` and `throws`, which only the server makes."
    )
    do = ChoiceField(
        [
            *["strike", "block", "press", "grapple", "yield", "discard", "deal"],
            *["pick", "decline", "use", "throws", "play", "pass"],
        ]
    )
    card = CharField(required=False)
    cards = MoveCardsField(required=False, help_text="In any order. A deal's are by seat.")
    line = CharField(required=False, help_text="Of the strike being made.")
    target = IntegerField(required=False, help_text="A seat.")
    character = CharField(required=False, help_text="A slug.")
    take = CharField(required=False, help_text="A card of the Fight Stack, which an ability takes.")
    victim = CharField(required=False, help_text="The slug of a rival's Character.")
    on = IntegerField(required=False, help_text="In fencing, a place in the Play Pile.")
    rounds = ListField(child=ThrowSerializer(many=True), required=False)


class PastMoveSerializer(MoveSerializer):
    """A move as others saw it.

    A discard has only its `count`, a deal has no cards, and a use has only its `character`.
    """

    seq = IntegerField()
    count = IntegerField(required=False, help_text="How many cards were discarded.")
    scorer = IntegerField(required=False, help_text="The seat that was yielded to.")


# What a view of either game holds


class PlayerSerializer(Serializer[Any]):
    id = IntegerField(allow_null=True, help_text="The user's.")
    name = CharField()
    bot = CharField(allow_null=True, help_text="A bot's level.")
    departure = ChoiceField(
        Departure.values,
        allow_null=True,
        help_text="Why a bot plays on for this person, or how they caused the match to be called "
        "off.",
    )


@extend_schema_field(PlayerSerializer)
class PlayerField(DictField):
    """drf-spectacular ignores `allow_null` on a serializer that is a list's child."""


class ResultSerializer(Serializer[Any]):
    winners = IntegerListField(help_text="None if the match was aborted, or nobody came.")
    ending = ChoiceField(
        ["points", "deck", "time", "forfeit", *Departure.values, "organizer", "aborted"]
    )
    sudden_death = CharField(
        allow_null=True, help_text="The id of the match that follows, to settle a tie."
    )


class ClockSerializer(Serializer[Any]):
    seconds = IntegerField()
    increment = IntegerField()
    left = ListField(child=FloatField(), help_text="Seconds, by seat.")
    running = IntegerListField(help_text="Their clocks run once `window_left` has passed.")


class ExpectedSerializer(Serializer[Any]):
    """Who has yet to come to a tournament's table. Opening the socket is coming."""

    seats = IntegerListField()
    left = FloatField(help_text="Seconds.")


class TimesSerializer(Serializer[Any]):
    window_left = FloatField(help_text="The seconds left of the present Press window.")
    clock = ClockSerializer(allow_null=True)
    idle_left = FloatField(
        allow_null=True,
        help_text="The seconds until the awaited people are taken to have left. Null once clocks "
        "run.",
    )
    expected = ExpectedSerializer(allow_null=True)
    paused = IntegerListField(
        help_text="Their time stands still, because the site is hearing from nobody else."
    )


class FirstLeadSerializer(Serializer[Any]):
    seat = IntegerField()
    by = ChoiceField(
        ["faire", "show", "throws", "lots", "rules"],
        help_text="`rules` where the game itself or a lesson decides.",
    )


class ThrowsSerializer(Serializer[Any]):
    """The latest rock, paper, scissors between Presses."""

    seq = IntegerField(help_text="Of the Press that won.")
    rounds = ListField(child=ThrowSerializer(many=True))


class LessonSerializer(Serializer[Any]):
    """For the learner of a lesson.

    `moves` then has only the script's move, a discard's cards included, and any other is refused.
    """

    say = CharField(help_text="The coach's words.")
    said = CharField(help_text="Those of a move ago.")
    done = IntegerField(help_text="How many of your moves are made.")
    of = IntegerField()


class WaitingViewSerializer(TimesSerializer):
    """A table where play has not begun."""

    type = ChoiceField(["view"])
    id = CharField()
    game = ChoiceField(list(ENGINES))
    status = ChoiceField(Match.Status.values)
    phase = ChoiceField(["waiting", "over"])
    seq = IntegerField(help_text="The number of moves in the log.")
    version = IntegerField(help_text="Grows with every change, seating included.")
    seat = IntegerField(allow_null=True, help_text="Yours, or null for a spectator.")
    players = ListField(
        child=PlayerField(allow_null=True), help_text="By seat. An empty one is null."
    )
    scores = IntegerListField(help_text=_BY_SEAT)
    hand = StringListField(help_text="Your cards. A spectator has none.")
    moves = MoveSerializer(
        many=True, help_text="Your legal moves. A discard of no cards stands for every discard."
    )
    awaited = IntegerListField(required=False, help_text=_AWAITED)
    press_window = FloatField(help_text="The table's setting, in seconds.")
    characters = ChoiceField(
        CharacterPool.values, help_text="What the players pick their Characters from."
    )
    rated = BooleanField()
    repeat = BooleanField(
        help_text="It was opened as rated, but is not: two of its players have had their three "
        "rated results in seven days. Over HTTP, an open table also says so if that would be so "
        "once you sat down."
    )
    private = BooleanField()
    armed = MoveSerializer(allow_null=True, help_text="The Press that you have armed.")
    may_abort = BooleanField(
        help_text="Whether your leaving, or running out of time, would call the match off."
    )
    may_return = BooleanField(help_text="Whether you can take your seat back from a bot.")
    rematch = CharField(
        allow_null=True,
        help_text="For its players, the id of a rematch that has been offered or begun.",
    )
    first_lead = FirstLeadSerializer(allow_null=True)
    throws = ThrowsSerializer(allow_null=True)
    lesson = LessonSerializer(allow_null=True)
    result = ResultSerializer(allow_null=True)


class InPlayViewSerializer(WaitingViewSerializer):
    points_to_win = IntegerField()
    awaited = IntegerListField(help_text=_AWAITED)
    hand_sizes = IntegerListField(help_text=_BY_SEAT)
    recent = PastMoveSerializer(many=True, help_text="The last 12.")


# Five Minute Sword Fight


class PickedCharacterSerializer(Serializer[Any]):
    seat = IntegerField()
    character = CharField()
    uses_left = IntegerField(allow_null=True, help_text="Null for no limit.")
    discarded = BooleanField()


class FiredAbilitySerializer(Serializer[Any]):
    seq = IntegerField()
    seat = IntegerField()
    character = CharField()
    effect = CharField()
    target = IntegerField(allow_null=True)
    detail = StringOrIntegerField(allow_null=True, help_text="Such as a count, a line or a card.")


class OpenHandSerializer(Serializer[Any]):
    seat = IntegerField()
    hand = StringListField()


class CastSerializer(Serializer[Any]):
    """At a table with Characters."""

    each = IntegerField(help_text="How many Characters every seat is entitled to: 2, 1 or 0.")
    to_pick = IntegerListField(help_text="A seat for each pick still to be made, in order.")
    choices = StringListField(
        help_text="The slugs left for you to pick from. `moves` has those you may pick now."
    )
    picked = PickedCharacterSerializer(many=True)
    cards = DictField(
        child=DictField(), help_text="By slug, the data and text of `picked` and `choices`."
    )
    fired = FiredAbilitySerializer(
        many=True, help_text="The abilities that fired in the `recent` moves."
    )
    pinned = BooleanField(help_text="Whether the live strike cannot be Grappled.")
    open_hands = OpenHandSerializer(many=True, help_text="The hands that an ability shows to you.")


class LiveStrikeSerializer(Serializer[Any]):
    """The strike that awaits an answer."""

    owner = IntegerField()
    target = IntegerField()
    line = CharField()
    card = CharField()
    blocks_needed = IntegerField()


class FightViewSerializer(InPlayViewSerializer):
    """Five Minute Sword Fight, once play has begun."""

    game = ChoiceField(["fmsf"])
    phase = ChoiceField(["pick", "lead", "answer", "discard", "over"])
    deck_size = IntegerField()
    fight_stack = StringListField()
    live = LiveStrikeSerializer(allow_null=True)
    cast = CastSerializer(required=False)


# Fencing


class PileCardSerializer(Serializer[Any]):
    seat = IntegerField()
    card = CharField()
    on = IntegerField(allow_null=True, help_text=_PILE_PLACE)
    attack = BooleanField()
    cancels = BooleanField()
    stands = BooleanField()
    cancelled_by = IntegerField(allow_null=True, help_text=_PILE_PLACE)


@extend_schema_field(
    PileCardSerializer(many=True, help_text="The Play Pile, in order."), component_name="Pile"
)
class PileField(ListField):
    pass


class BoutEndingSerializer(Serializer[Any]):
    how = ChoiceField(["touches", "time", "priority", "draw", "weapons", "black-card"])
    winners = IntegerListField()
    sentence = CharField()


class RulingEventSerializer(Serializer[Any]):
    seat = IntegerField()
    what = CharField(help_text="Such as `touch`, `yellow`, `red` or `break`.")


class RulingSerializer(Serializer[Any]):
    sentence = CharField()
    notes = StringListField(help_text="A sentence for each other effect.")
    right_of_way = IntegerField(allow_null=True, help_text=_PILE_PLACE)
    touches = IntegerListField(help_text=_BY_SEAT)
    events = RulingEventSerializer(many=True)


class RulingIfPassedSerializer(RulingSerializer):
    """In an exchange, the ruling if both passed now."""

    scores = IntegerListField(help_text=_BY_SEAT)
    penalties = IntegerListField(help_text=_BY_SEAT)
    weapons = IntegerListField(help_text=_BY_SEAT)
    ending = BoutEndingSerializer(allow_null=True)


class LatestRulingSerializer(RulingSerializer):
    """The latest ruling."""

    seq = IntegerField()
    pile = PileField()


class FirstTurnSerializer(Serializer[Any]):
    """Who began, and the cards that decided it."""

    seat = IntegerField()
    shown = CardListsField()


class WeaponSerializer(Serializer[Any]):
    card = CharField()
    broken = BooleanField()
    in_hand = BooleanField()


class BoutViewSerializer(InPlayViewSerializer):
    """Fencing, once play has begun. A seat is awaited at every go, even when it can only pass."""

    game = ChoiceField(["fencing"])
    phase = ChoiceField(["open", "exchange", "over"])
    turn = IntegerField(help_text="The seat whose turn it is.")
    why_not = DictField(
        child=CharField(),
        help_text="At your go, the reason for each card in hand that cannot be played.",
    )
    most_discards = IntegerField()
    discard_warning = CharField(
        help_text="At your turn, what a small discard would cost, if anything."
    )
    first = FirstTurnSerializer()
    deck_sizes = IntegerListField(help_text=_BY_SEAT)
    penalties = IntegerListField(help_text=_BY_SEAT)
    penalty_cards = ListField(
        child=ListField(child=ChoiceField(["yellow", "red", "black"])), help_text=_BY_SEAT
    )
    weapons = ListField(child=WeaponSerializer(many=True), help_text=_BY_SEAT)
    relics = CardListsField(help_text=_BY_SEAT)
    director = StringListField()
    set_aside = IntegerField(help_text="How many Director cards are.")
    idle_turns = IntegerField(help_text="Empty discards in a row.")
    pile = PileField()
    pass_ends = BooleanField(help_text="Whether a pass would now end the exchange.")
    if_passed = RulingIfPassedSerializer(allow_null=True)
    call = LatestRulingSerializer(allow_null=True)
    ending = BoutEndingSerializer(allow_null=True)
    faces = DictField(child=FaceSerializer(), help_text="For every card named in this view.")


class ViewSerializer(AnyOfSerializer):
    """All that you may see of a match.

    The socket sends it on connecting, and after every change. You need only the latest.
    """

    options = [WaitingViewSerializer, FightViewSerializer, BoutViewSerializer]


# Finished matches


class RecordSerializer(Serializer[Any]):
    format = IntegerField()
    to = IntegerField(required=False, help_text="The points that win, in sudden death.")
    moves = MoveSerializer(many=True)


class FightRecordSerializer(RecordSerializer):
    game = ChoiceField(["fmsf"])
    seats = IntegerField()
    first = IntegerField(help_text="The seat that leads.")
    deck = StringListField(help_text="Top first.")
    characters = DictField(required=False, help_text="Those that were picked, and their text.")


class BoutRecordSerializer(RecordSerializer):
    game = ChoiceField(["fencing"])
    decks = CardListsField(help_text="By seat, and top first.")
    directors = StringListField(help_text="Top first.")
    weapons = CardListsField(help_text=_BY_SEAT)
    cards = DictField(
        child=DictField(),
        required=False,
        help_text="The data and text of every card beyond the core ones.",
    )


class MatchRecordSerializer(AnyOfSerializer):
    """Enough to play the match again, as the `replay` command does."""

    options = [FightRecordSerializer, BoutRecordSerializer]


class ReplaySerializer(Serializer[Any]):
    id = CharField()
    game = ChoiceField(list(ENGINES))
    players = PlayerSerializer(many=True)
    settles = CharField(
        allow_null=True, help_text="The id of the tie that this sudden death settles."
    )
    result = ResultSerializer()
    frames = ListField(child=DictField())
