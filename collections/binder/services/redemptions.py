"""Redeem codes: check that a code works, and put its cards in a fan's binder."""

from datetime import datetime, time, timedelta
from http import HTTPStatus
from random import Random, SystemRandom
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.formats import date_format

from binder import code_extraction
from binder.code_extraction import MAX_CODE_LENGTH
from binder.models.batches import Batch, Code
from binder.models.cards import Character
from binder.models.collections import Copy, Wish
from binder.models.log import Deed
from binder.models.redemptions import Redemption
from binder.services import log
from binder.services.finished_sets import finish_sets
from binder.services.guesses import Guesses, GuestGuesses
from binder.services.typos import has_unminted_codes, normalise_or_refuse, split_entry, unknown_code
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import guests
from fmsf_site.core import codes
from fmsf_site.core.errors import NotForGuests, Refusal, not_found
from fmsf_site.core.transactions import queued_atomic


class Redeemed(NamedTuple):
    """A successful redemption. `is_new` is False if the fan had already redeemed the code."""

    redemption: Redemption
    is_new: bool


class Attempt(NamedTuple):
    """One code from pasted text, and its result."""

    code: str
    outcome: Redeemed | Refusal


class _Fan(NamedTuple):
    """Who enters a code: a user, or else a visitor who is known only by their browser's key."""

    user_id: int | None
    browser_key: str
    address: str


def redeem(
    *, user_id: int, typed: str, address: str = "", offline_for: timedelta = timedelta()
) -> Redeemed:
    """Put a code's cards in the user's binder. A repeat returns the same redemption.

    A code that was entered in time still works after waiting, and its cards are dated from the
    entry. `offline_for` is how long a phone claims to have kept it with no signal, which is
    believed only during the batch's grace period.
    """
    fan = _Fan(user_id, "", address)
    code = _look_up(typed, _guesses_of(fan, typed, offline_for))
    return _redeem(fan, code, None, offline_for)


def redeem_all(
    *,
    user_id: int | None,
    pasted: str,
    browser_key: str = "",
    address: str = "",
    entered_at: datetime | None = None,
    offline_for: timedelta = timedelta(),
) -> list[Attempt]:
    """Redeem each code in pasted text, as `redeem` does. A refused code does not stop the others.

    A visitor has a `browser_key` in place of a `user_id`. Their first code that works makes the
    browser's guest. `entered_at` is when the site first saw the text, if it has waited for a
    sign-in since.
    """
    fan = _Fan(user_id, browser_key, address)
    guesses = _guesses_of(fan, pasted, offline_for)

    def is_code(whole: str) -> bool:
        code = _find_code(whole)
        return code is not None and guesses.allows(code)

    # In this order, typos and phrases cannot use up the guesses ahead of a right code.
    found = code_extraction.likeliest_first(split_entry(pasted, is_code))
    is_message = len(found) > 1 and any(map(code_extraction.is_phrase, found))
    attempts: list[Attempt] = []
    for typed in found:
        outcome: Redeemed | Refusal
        try:
            if is_message and not code_extraction.is_certain_code(typed):
                _check_spare_guesses(typed, pasted, guesses, attempts)
            outcome = _redeem(fan, _look_up(typed, guesses), entered_at, offline_for)
        except Refusal as refusal:
            outcome = refusal
        # Formatting would make a phrase that passes the checksum by chance look like a code.
        is_prose = is_message and code_extraction.is_phrase(typed)
        attempts.append(Attempt(typed if is_prose else codes.display_form(typed), outcome))
    return attempts


def prose_among(attempts: list[Attempt]) -> list[str]:
    """Return the attempts that were only the message around a code, and so are no failures."""
    phrases = [
        code
        for code, outcome in attempts
        if isinstance(outcome, Refusal)
        and outcome.code in ("unknown", "throttled")
        and code_extraction.is_phrase(code)
    ]
    return phrases if len(phrases) < len(attempts) else []


def traded_away_ids(redemption: Redemption) -> set[int]:
    """Return the ids of the redemption's Characters that the fan has since traded away."""
    return {card.pk for card in redemption.cards.all()} - held_ids(redemption)


def held_ids(redemption: Redemption) -> set[int]:
    """Return the ids of the redemption's Characters that the fan still has."""
    copies = Copy.objects.filter(redemption=redemption.pk).values_list("character", "owner")
    return {card for card, owner in copies if owner == redemption.user_id}


def refusal_for(code: Code) -> Refusal | None:
    """Return what a fan who entered this code now would be told, or None if it works."""
    try:
        _check_usable(code, None, timedelta(), code.redemptions.count())
    except Refusal as refusal:
        return refusal
    return None


def works_now(typed: str) -> bool:
    """Return whether a code works. This counts as no guess, so never reveal the answer."""
    code = Code.objects.filter(text=codes.normalise(typed)).first()
    return code is not None and refusal_for(code) is None


def lock_and_find_redemption(code: Code, user_id: int) -> Redemption | None:
    """Lock the code, and return the user's earlier redemption of it, if any."""
    _lock_code(code)
    return _find_redemption(code, user_id)


def redeem_unchecked(code: Code, user_id: int) -> tuple[Redemption, str]:
    """Redeem a locked code whatever its state. Also return the cards' names, for the log."""
    return _create_redemption(code, user_id, _draw_cards(code), timezone.now())


def _guesses_of(fan: _Fan, entry: str, offline_for: timedelta) -> Guesses:
    if fan.user_id and not guests.is_guest(fan.user_id):
        return Guesses(account=fan.user_id, address=fan.address)
    guest = fan.user_id or fan.browser_key
    return GuestGuesses(
        guest=guest, address=fan.address, entry=entry, was_offline=bool(offline_for)
    )


def _check_spare_guesses(typed: str, pasted: str, guesses: Guesses, earlier: list[Attempt]) -> None:
    """Refuse part of a message without looking it up, unless the fan has guesses to spare.

    Any phrase may be a stage word, so every look-up must count, or words could be guessed for free
    beside a known code. Leaving the rest untried keeps the fan from being locked out.
    """
    guesses.check()
    has_certain_code = any(code_extraction.is_certain_code(code) for code, _ in earlier)
    misses = sum(isinstance(it, Refusal) and it.code == "unknown" for _, it in earlier)
    if not has_unminted_codes():
        if codes.typo_message(codes.normalise(typed)):
            raise unknown_code(typed)
    elif not has_certain_code and not misses and len(codes.normalise(pasted)) <= MAX_CODE_LENGTH:
        return  # The whole text was looked up as one word, and that guess has yet to be counted.
    has_its_code = has_certain_code or misses < len(earlier)
    spare = settings.FMSF_MISSES_FOR_PHRASES if has_its_code else guesses.allowed_misses() // 2
    if guesses.misses() >= spare:
        detail = "That was left out of the message. If it is a code or a word, enter it by itself."
        raise Refusal("unknown", detail, HTTPStatus.NOT_FOUND)


def _find_code(typed: str) -> Code | None:
    found = Code.objects.select_related("batch__event").filter(text=normalise_or_refuse(typed))
    return next(iter(found), None)


def _look_up(typed: str, guesses: Guesses) -> Code:
    code = _find_code(typed)
    if code is None or not guesses.allows(code):
        guesses.refuse(typed)
    return code


def _redeem(fan: _Fan, code: Code, entered_at: datetime | None, offline_for: timedelta) -> Redeemed:
    cards = _draw_cards(code)  # Before the lock, which a whole crowd may be waiting for.

    with queued_atomic():  # A refusal takes a visitor's new guest back with it.
        user, is_new_guest = _lock_fan(fan)
        _lock_code(code)
        used = Redemption.objects.filter(code=code.pk).count()
        may_be_repeat = not is_new_guest and (used or code.batch.is_live)
        if may_be_repeat and (earlier := _find_redemption(code, user.pk)):
            return Redeemed(earlier, is_new=False)
        _check_usable(code, entered_at, offline_for, used)
        if user.is_guest:
            _check_guests_share(code.batch, used)
        if is_new_guest and code.batch.uses > 1:  # A slip makes one guest, and needs no limit.
            guests.count_new_guest(address=fan.address)
        when = _time_of_entry(code, entered_at, offline_for)
        redemption, names = _create_redemption(code, user.pk, cards, when)
        what = f"{code} for {names}"
        log.record(user_id=None, who=user.username, kind=Deed.Kind.REDEEMED, what=what)
    redemption.user = user
    return Redeemed(redemption, is_new=True)


def _check_guests_share(batch: Batch, used: int) -> None:
    """Keep half of a scarce code's uses for accounts, since one person can be many guests.

    A rotating code is never scarce: the next one is shown within seconds.
    """
    is_scarce = 1 < batch.uses < settings.FMSF_CROWD_USES and batch.kind != Batch.Kind.ROTATING
    if is_scarce and 2 * used >= batch.uses:
        detail = "Sign up to get one of the last cards from this code."
        raise NotForGuests("guest", detail, HTTPStatus.FORBIDDEN)


def _find_redemption(code: Code, user_id: int) -> Redemption | None:
    lookups = {"code__batch": code.batch_id} if code.batch.is_live else {"code": code.pk}
    found = Redemption.objects.filter(user=user_id, **lookups)
    return min(found, key=lambda it: it.pk, default=None)


def _draw_cards(code: Code) -> list[tuple[int, str]]:
    """Return the ids and names of the cards that one redemption gives.

    A single-use code always draws the same ones, or a guest could delete themselves to draw again.
    """
    batch = code.batch
    cards = list(Character.objects.filter(batches=batch.pk).values_list("pk", "name"))
    if not batch.pack_size:
        return cards
    seed = salted_hmac("pack", code.text, algorithm="sha256").digest()
    lot = Random(seed) if batch.uses == 1 else SystemRandom()
    return lot.sample(sorted(cards), min(batch.pack_size, len(cards)))


def _time_of_entry(code: Code, entered_at: datetime | None, offline_for: timedelta) -> datetime:
    """Return when the fan entered the code, but no earlier than it could have worked."""
    batch, now = code.batch, timezone.now()
    seen_at = entered_at or now
    # An imported code is in fans' hands before its batch exists.
    earliest = [min(batch.minted_at, seen_at - timedelta(hours=batch.grace_hours))]
    if batch.valid_from:
        zone = ZoneInfo(batch.event.time_zone)
        earliest.append(datetime.combine(batch.valid_from, time.min, zone))
    if code.opens_at:
        earliest.append(code.opens_at)
    return min(max(seen_at - offline_for, *earliest), now)


def _create_redemption(
    code: Code, user_id: int, cards: list[tuple[int, str]], when: datetime
) -> tuple[Redemption, str]:
    ids = [pk for pk, _ in cards]
    redemption = Redemption.objects.create(code=code, user_id=user_id, redeemed_at=when)
    given = Redemption.cards.through
    given.objects.bulk_create(given(redemption_id=redemption.pk, character_id=pk) for pk in ids)
    Copy.objects.bulk_create(
        Copy(owner_id=user_id, character_id=pk, redemption=redemption, gained_at=when) for pk in ids
    )
    Wish.objects.filter(user_id=user_id, character__in=ids).delete()
    finish_sets(user_id=user_id, card_ids=ids, redemption=redemption)
    return redemption, ", ".join(name for _, name in cards)


def _lock_fan(fan: _Fan) -> tuple[User, bool]:
    """Lock the user, whom another tab may be deleting. Also return whether they are a new guest."""
    user_id = fan.user_id
    if user_id is None:
        guest, is_new = guests.get_or_make_guest(browser_key=fan.browser_key)
        if is_new:
            return guest, True
        user_id = guest.pk
    for user in User.objects.filter(pk=user_id).select_for_update(no_key=True):
        return user, False
    raise not_found("That account is gone. Sign in again: the code has not been used.")


def _lock_code(code: Code) -> None:
    if not connection.features.has_select_for_update:
        return  # SQLite locked the whole database when the transaction began.
    if code.batch.is_live:
        Batch.objects.select_for_update(no_key=True).get(pk=code.batch_id)
    else:
        Code.objects.select_for_update(no_key=True).get(pk=code.pk)


def _check_usable(
    code: Code, entered_at: datetime | None, offline_for: timedelta, used: int
) -> None:
    batch, now = code.batch, timezone.now()
    if batch.revoked or code.revoked or code.was_retired_before(entered_at):
        detail = "That code has been withdrawn. Ask at the booth for a new one."
        raise Refusal("revoked", detail, HTTPStatus.GONE)
    if batch.valid_from and batch.event.day_at(now) < batch.valid_from:
        raise Refusal("not-yet", f"That code works from {date_format(batch.valid_from)}. Keep it!")
    if batch.is_live and (code.opens_at is None or now < code.opens_at):
        raise Refusal("not-yet", "That does not work yet. Wait until it is announced.")

    end = code.runs_out_at()
    if end and end < now:
        max_wait = timedelta(seconds=settings.FMSF_PENDING_CODE_SECONDS)
        grace = timedelta(hours=batch.grace_hours)
        seen_at = entered_at or now
        was_entered_in_time = seen_at - offline_for <= end
        was_seen_in_time = seen_at - end <= grace and now - seen_at <= max_wait
        # The grace period is for a phone with no signal, and not for a slow sign-up.
        is_in_grace = bool(offline_for) and now - end <= grace
        if not (was_entered_in_time and (was_seen_in_time or is_in_grace)):
            raise Refusal("expired", _expiry_message(code, end), HTTPStatus.GONE)

    if used >= batch.uses:
        who = "Somebody else has" if batch.uses == 1 else "Too many people have"
        raise Refusal("used", f"{who} already used that code.")


def _expiry_message(code: Code, end: datetime) -> str:
    if end != code.closes_at:
        last_day = code.batch.event.day_at(end)
        return f"That code has run out. Its last day was {date_format(last_day)}."
    if code.batch.kind == Batch.Kind.WORD:
        return "That word has run out. It works only for a short time after it is announced."
    return "That code has run out. Scan the one that the booth is showing now."
