from argparse import ArgumentParser
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.services import log
from binder.services.batches import mint_batch
from fmsf_site.core import codes
from fmsf_site.core.commands import refusals_as_errors

Named = TypeVar("Named", Character, Event)


class Command(BaseCommand):
    help = "Mint a batch of codes, and print one on each line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--event", required=True, metavar="SLUG")
        parser.add_argument("--card", required=True, metavar="SLUG")
        parser.add_argument("--count", required=True, type=int, metavar="N")
        parser.add_argument(
            "--uses", type=int, default=1, metavar="N", help="fans for each code (default: 1)"
        )

    def handle(self, *, event: str, card: str, count: int, uses: int, **options: Any) -> None:
        with refusals_as_errors(), transaction.atomic():
            character = _find_by_slug(Character, card)
            batch = mint_batch(
                event=_find_by_slug(Event, event), characters=[character], count=count, uses=uses
            )
            what = f"{batch}\n{count} codes for {character}, with {uses} uses each"
            log.record(user_id=None, who="mint_codes", kind=Deed.Kind.ADDED, what=what)
        texts = batch.codes.order_by("pk").values_list("text", flat=True)
        self.stdout.write("\n".join(map(codes.format_code, texts)))


def _find_by_slug(model: type[Named], slug: str) -> Named:
    if found := model.objects.filter(slug=slug).first():
        return found
    known = ", ".join(model.objects.values_list("slug", flat=True)[:20]) or "none yet"
    raise CommandError(f"No {model._meta.verbose_name} has the slug {slug!r}. There are: {known}.")
