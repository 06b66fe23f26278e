"""What a guest may have done before signing up, signing in or going away."""

from datetime import timedelta

from django.utils import timezone

from binder.services.redemptions import redeem
from fmsf_site.accounts.models import User
from games.matches.services.departures import leave
from tests.support.guests import new_code
from tests.support.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services.registration import register


def win(user, code=None):
    return redeem(user_id=user.pk, typed=code or new_code()).redemption


def finished(*users, **options):
    table = Table.seating(users, **options)
    leave(match_id=table.id, user_id=users[0].pk)
    return table


def cup(*users, rated=False):
    soon = timezone.now() + timedelta(minutes=1)
    cup = Tournament.objects.create(name="Cup", slug="cup", starts_at=soon, rated=rated)
    for user in users:
        register(tournament_id=cup.pk, user_id=user.pk)
    return cup


def exists(user):
    return User.objects.filter(pk=user.pk).exists()
