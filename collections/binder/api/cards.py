"""Routes that list cards, events and binders."""

from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import fields
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.serializers import Serializer

from binder.models.cards import Character
from binder.models.collections import Collector, Copy
from binder.models.events import Event
from binder.presenters import events, pockets
from binder.presenters.collections import copies_of, owned_cards, provenance
from fmsf_site.core.api import read_query
from fmsf_site.core.http import signed_in_id
from fmsf_site.core.serializers import (
    FlatSerializer,
    NullableCharField,
    StringListField,
    UTCDateTimeField,
)


class CardSerializer(Serializer[Character]):
    card = fields.CharField(source="slug", help_text="Its slug.")
    name = fields.CharField()
    kind = fields.ChoiceField(
        Character.Kind.values, help_text="`fencing` is a promotional card for that game."
    )
    motto = fields.CharField()
    performer = fields.CharField()
    set = fields.CharField(source="card_set.slug", allow_null=True, help_text="A slug.")
    picture = fields.CharField(
        source="picture_url", help_text="A path. Empty for a card that shows its emblem."
    )
    small_picture = fields.CharField(
        source="small_picture_url", help_text="The same, small enough for a grid."
    )
    whole_card = fields.BooleanField(
        source="is_whole", help_text="Whether the picture is the card's printed face."
    )
    printed_text = fields.CharField(help_text="It has no effect online: `ability` does.")
    number = fields.CharField(help_text="As printed, such as `07/25`.")
    rarity = fields.CharField()
    credit = fields.CharField(help_text="Who made the picture.")
    ability = fields.DictField()
    wording = fields.CharField(help_text="The ability, in words.")
    is_starter = fields.BooleanField()


class OwnedCardSerializer(CardSerializer):
    count = fields.IntegerField()
    self_reported = fields.IntegerField(source="on_paper", help_text="How many of `count` are.")


class EventPlaceSerializer(Serializer[Event]):
    event = fields.CharField(source="slug", help_text="Its slug.")
    name = fields.CharField()
    place = fields.CharField()


class EventSerializer(EventPlaceSerializer):
    first_day = fields.DateField()
    last_day = fields.DateField()
    time_zone = fields.CharField()
    website = fields.CharField()
    performers = StringListField(source="performers.all")


class PocketSerializer(FlatSerializer[pockets.Pocket]):
    flatten = {"character": CardSerializer}
    count = fields.IntegerField()
    self_reported = fields.IntegerField(source="on_paper", help_text="How many of `count` are.")
    wished = fields.BooleanField(source="is_wished")
    meet_at = EventSerializer(allow_null=True, help_text="Where to meet its performer.")


class SetProgressSerializer(Serializer[pockets.SetSection]):
    set = fields.CharField(source="card_set.slug", allow_null=True)
    name = fields.CharField(source="card_set.name", allow_null=True)
    owned = fields.IntegerField()
    total = fields.IntegerField()
    finished_on = fields.DateField(
        source="finish.finished_on",
        allow_null=True,
        help_text="When you first held all of it. It stays if the set grows, or a card leaves.",
    )
    reward = fields.CharField(
        source="card_set.reward.slug", allow_null=True, help_text="The card that it earns."
    )
    reward_given = fields.CharField(
        source="finish.reward.slug", allow_null=True, help_text="The card that it earned you."
    )


class CopySerializer(Serializer[Any]):
    card = fields.CharField(source="copy.character.slug")
    source: Any = fields.ChoiceField(
        ["code", "prize", "reward", "trade", "self-reported"], source="origin.source"
    )
    event = EventPlaceSerializer(source="origin.event", allow_null=True)
    prize_at = NullableCharField(source="origin.occasion", help_text="A tournament's name.")
    reward_for = NullableCharField(source="origin.reward_for", help_text="A set's name.")
    won_on = fields.DateField(source="origin.won_on", allow_null=True)
    traded_from = NullableCharField(source="origin.traded_from", help_text="A fan's name.")
    gained_at = UTCDateTimeField(source="copy.gained_at")

    def to_representation(self, copy: Copy) -> dict[str, Any]:
        return super().to_representation({"copy": copy, "origin": provenance(copy)})


class CardQuerySerializer(Serializer[None]):
    q = fields.CharField(
        required=False, allow_blank=True, max_length=100, help_text="Words to look for."
    )
    show = fields.ChoiceField(list(pockets.SHOW_FILTERS), required=False)
    kind = fields.ChoiceField(Character.Kind.choices, required=False)
    set = fields.SlugField(required=False, help_text="A slug.")


@extend_schema(parameters=[CardQuerySerializer])
class CardListView(ListAPIView[Any]):
    """List every card."""

    permission_classes = [AllowAny]
    serializer_class = PocketSerializer

    def get_queryset(self) -> Any:
        wanted = pockets.PocketFilter(**read_query(CardQuerySerializer, self.request))
        found = list(filter(wanted.matches, pockets.pockets_of(self.request.user.pk)))
        prefetch_related_objects([it.meet_at for it in found if it.meet_at], "performers")
        return found


class SetListView(ListAPIView[Any]):
    """Count your cards of each set.

    Cards in no set count under null.
    """

    serializer_class = SetProgressSerializer

    def get_queryset(self) -> Any:
        return pockets.set_progress(signed_in_id(self.request))


@extend_schema(
    parameters=[OpenApiParameter("performer", description="Only those with this performer.")]
)
class EventListView(ListAPIView[Any]):
    """List the public events that are not over."""

    permission_classes = [AllowAny]
    serializer_class = EventSerializer

    def get_queryset(self) -> Any:
        return events.upcoming_events(self.request.query_params.get("performer", ""))


class BinderView(ListAPIView[Character]):
    """List your cards."""

    serializer_class = OwnedCardSerializer

    def get_queryset(self) -> QuerySet[Character]:
        return owned_cards(signed_in_id(self.request))


class SharedBinderView(BinderView):
    """List a shared binder's cards.

    `key` is the last part of its link.
    """

    permission_classes = [AllowAny]

    def get_queryset(self) -> QuerySet[Character]:
        sharing = Collector.objects.filter(user__is_active=True)
        return owned_cards(get_object_or_404(sharing, share_key=self.kwargs["key"]).pk)


@extend_schema(parameters=[OpenApiParameter("card", description="A slug.")])
class CopyListView(ListAPIView[Copy]):
    """List your copies, and how you came by each."""

    serializer_class = CopySerializer

    def get_queryset(self) -> QuerySet[Copy]:
        copies, card = copies_of(signed_in_id(self.request)), self.request.query_params.get("card")
        return copies.filter(character__slug=card) if card else copies
