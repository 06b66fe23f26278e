"""The performer's page. A secret link opens it, since there is no time to log in at a show."""

from datetime import datetime, timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from binder.models.batches import Batch, Code
from binder.models.events import Event
from binder.models.performers import Performer
from binder.services import booth as services
from binder.services import performer_booths
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import public_link, refusals_as_messages
from fmsf_site.core.qr import make_qr
from fmsf_site.core.throttles.counters import limit_per_hour


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def booth(request: HttpRequest, key: str) -> HttpResponse:
    """Show the page. It writes nothing on a GET, which may be a chat app's preview."""
    if performer := Performer.objects.filter(booth_key=key).first():
        return _performers_page(request, performer)
    batch = get_object_or_404(Batch, booth_key=key, performer=None)
    word = batch.codes.get() if batch.kind == Batch.Kind.WORD else None
    if request.method == "POST" and word:
        with refusals_as_messages(request):
            # Each start is logged for good, and the link needs no account.
            detail = "The word has been started too often this hour. Try it later."
            limit_per_hour(f"starts from {key}", settings.FMSF_WORD_STARTS_AN_HOUR, detail)
            services.announce(batch=batch, user_id=request.user.pk)
        return redirect("binder:booth", key)
    context = {"key": key, "batch": batch, "word": word, "link": public_link(request, "/")}
    return render(request, "binder/booth.html", context)


@require_safe
@never_cache
def booth_codes(request: HttpRequest, key: str) -> HttpResponse:
    """Return the codes to show from now on, except those that the phone has up to `after`.

    `batch` is the one that the phone's codes are from. A performer's link moves on to others.
    """
    today: list[Event] = []
    try:
        if performer := Performer.objects.filter(booth_key=key).first():
            today = performer_booths.events_today(performer)
            event = next((it for it in today if it.slug == request.GET.get("event")), today[0])
            today.remove(event)
            batch = performer_booths.booth_batch(performer=performer, event=event)
        else:
            batch = get_object_or_404(Batch, booth_key=key, performer=None)
        services.check_open(batch)
    except Refusal as refusal:
        return JsonResponse(refusal.as_json() | _other_events(today), status=refusal.status)
    if batch.kind == Batch.Kind.WORD:
        word = batch.codes.get()
        shown = [_code_as_json(request, word, word.closes_at, batch.word_minutes * 60)]
    else:
        seconds = settings.FMSF_ROTATION_SECONDS
        after = request.GET.get("after", "")
        is_same_batch = request.GET.get("batch", str(batch.pk)) == str(batch.pk)
        known = float(after) if after.isdecimal() and is_same_batch else 0
        shown = [
            _code_as_json(request, code, code.opens_at + timedelta(seconds=seconds), seconds)
            for code in services.upcoming_codes(batch=batch)
            if code.opens_at and code.opens_at.timestamp() > known
        ]
    answer = {
        "codes": shown,
        "batch": batch.pk,
        "event": batch.event.name,
        "redeemed": batch.times_redeemed(),
        "now": timezone.now().timestamp(),
    }
    return JsonResponse(answer | _other_events(today))


def _performers_page(request: HttpRequest, performer: Performer) -> HttpResponse:
    context = {"key": performer.booth_key, "performer": performer}
    try:
        performer_booths.events_today(performer)
    except Refusal as refusal:
        context["closed"] = refusal.detail
    return render(request, "binder/booth.html", context | {"link": public_link(request, "/")})


def _other_events(events: list[Event]) -> dict[str, object]:
    """List where else the performer is today, so that the page can offer to switch."""
    return {"others": [{"name": event.name, "slug": event.slug} for event in events]}


def _code_as_json(
    request: HttpRequest, code: Code, until: datetime | None, seconds: int
) -> dict[str, object]:
    qr = make_qr(public_link(request, code.get_absolute_url()))
    end = until.timestamp() if until else 0
    return {
        "text": str(code),
        "from": end and end - seconds,
        "until": end,
        "size": qr.size,
        "path": qr.svg_path(),
    }
