"""Reading: the catalogue, the calendar and binders."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny

from binder.models.cards import Character
from binder.models.collections import Collector, Copy
from binder.models.events import Event
from binder.presenters import events
from binder.presenters.collections import copies_of, owned_cards, provenance
from binder.presenters.pockets import (
    SHOW_FILTERS,
    Pocket,
    PocketFilter,
    SetSection,
    pockets_of,
    set_progress,
)
from fmsf_site.core.api import read_query
from fmsf_site.core.http import signed_in_id


class CardSerializer(serializers.ModelSerializer[Character]):
    card = serializers.SlugField(source="slug")
    set: Any = serializers.SlugRelatedField(source="card_set", slug_field="slug", read_only=True)
    picture = serializers.CharField(source="picture_url")

    class Meta:
        model = Character
        fields = ["card", "name", "kind", "motto", "performer", "set", "picture"]
        fields += ["ability", "wording", "is_starter"]


class OwnedCardSerializer(CardSerializer):
    count = serializers.IntegerField()
    self_reported = serializers.IntegerField(source="on_paper")

    class Meta(CardSerializer.Meta):
        fields = [*CardSerializer.Meta.fields, "count", "self_reported"]


class EventSerializer(serializers.ModelSerializer[Event]):
    event = serializers.SlugField(source="slug")
    performers: Any = serializers.StringRelatedField(many=True)

    class Meta:
        model = Event
        fields = ["event", "name", "place", "first_day", "last_day", "time_zone", "website"]
        fields += ["performers"]


class PocketSerializer(serializers.BaseSerializer[Pocket]):
    # Made once, since a model's serializer takes far longer to make than to use.
    @cached_property
    def _card(self) -> CardSerializer:
        return CardSerializer()

    @cached_property
    def _event(self) -> EventSerializer:
        return EventSerializer()

    def to_representation(self, pocket: Pocket) -> dict[str, Any]:
        return {
            **self._card.to_representation(pocket.character),
            "count": pocket.count,
            "self_reported": pocket.on_paper,
            "wished": pocket.is_wished,
            "meet_at": self._event.to_representation(pocket.meet_at) if pocket.meet_at else None,
        }


class LeafSerializer(serializers.Serializer[SetSection]):
    set = serializers.CharField(source="card_set.slug", default=None)
    name = serializers.CharField(source="card_set.name", default=None)
    owned = serializers.IntegerField()
    total = serializers.IntegerField()


class CopySerializer(serializers.BaseSerializer[Copy]):
    def to_representation(self, copy: Copy) -> dict[str, Any]:
        source, event, won_on, traded_from, occasion = provenance(copy)
        return {
            "card": copy.character.slug,
            "source": source,
            "event": event and {"event": event.slug, "name": event.name, "place": event.place},
            "prize_at": occasion or None,
            "won_on": won_on,
            "traded_from": traded_from or None,
            "gained_at": copy.gained_at,
        }


class FilterSerializer(serializers.Serializer[None]):
    q = serializers.CharField(required=False, allow_blank=True, max_length=100)
    show = serializers.ChoiceField(list(SHOW_FILTERS), required=False)
    kind = serializers.ChoiceField(Character.Kind.choices, required=False)
    set = serializers.SlugField(required=False)


class CardListView(ListAPIView[Any]):
    permission_classes = [AllowAny]
    serializer_class = PocketSerializer

    def get_queryset(self) -> Any:
        wanted = PocketFilter(**read_query(FilterSerializer, self.request))
        pockets = list(filter(wanted.matches, pockets_of(self.request.user.pk)))
        prefetch_related_objects([it.meet_at for it in pockets if it.meet_at], "performers")
        return pockets


class SetListView(ListAPIView[Any]):
    serializer_class = LeafSerializer

    def get_queryset(self) -> Any:
        return set_progress(signed_in_id(self.request))


class EventListView(ListAPIView[Any]):
    permission_classes = [AllowAny]
    serializer_class = EventSerializer

    def get_queryset(self) -> Any:
        return events.upcoming_events(self.request.query_params.get("performer", ""))


class BinderView(ListAPIView[Character]):
    serializer_class = OwnedCardSerializer

    def get_queryset(self) -> QuerySet[Character]:
        return owned_cards(signed_in_id(self.request))


class SharedBinderView(BinderView):
    permission_classes = [AllowAny]

    def get_queryset(self) -> QuerySet[Character]:
        sharing = Collector.objects.filter(user__is_active=True)
        return owned_cards(get_object_or_404(sharing, share_key=self.kwargs["key"]).pk)


class CopyListView(ListAPIView[Copy]):
    serializer_class = CopySerializer

    def get_queryset(self) -> QuerySet[Copy]:
        copies, card = copies_of(signed_in_id(self.request)), self.request.query_params.get("card")
        return copies.filter(character__slug=card) if card else copies
