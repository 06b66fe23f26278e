"""Guests, their browsers, and things for them to own."""

from django.test import Client

from binder.models.cards import Character
from binder.models.events import Event
from binder.services.batches import mint_batch
from fmsf_site.accounts.services.guests import make_guest
from tests.support.site import PASSWORD


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def new_guest():
    guest = make_guest()
    return guest, browser_of(guest)


def new_code(card="duellist", uses=1):
    event, _ = Event.objects.get_or_create(slug="fair", defaults={"name": "Fair"})
    character, _ = Character.objects.get_or_create(slug=card, defaults={"name": card.title()})
    return str(mint_batch(event=event, characters=[character], count=1, uses=uses).codes.get())


def sign_up(client, name, path="/accounts/signup/", **more):
    return client.post(path, {"username": name, "password1": PASSWORD, **more}, follow=True)


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password}, follow=True)
