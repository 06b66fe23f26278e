"""The admin's pages that mint a season and download its slips."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import Count, Max, Min, prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

from binder.admin.pages import render_page
from binder.admin.season_form import SeasonForm
from binder.models.batches import PrintRun
from binder.models.site_settings import public_site_url
from binder.presenters.print_links import links_for
from binder.presenters.seasons import printable_events
from binder.services.batches import record_download
from binder.services.seasons import check_plan, mint_season
from binder.views.printouts import ask_for_address, unprintable_warning
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import download_response, signed_in_id

EARLIER_SEASONS_SHOWN = 20


@require_http_methods(["GET", "HEAD", "POST"])
@permission_required("binder.add_batch", raise_exception=True)
def mint(request: HttpRequest) -> HttpResponse:
    form = SeasonForm(request.POST if request.method == "POST" else None)
    plan = form.plan() if not form.is_bound or form.is_valid() else None
    if plan and form.is_bound:
        try:
            check_plan(plan)
            if "total" not in request.POST:  # The button that a page without scripts has.
                token = form.cleaned_data["token"]
                run, is_new = mint_season(
                    user_id=signed_in_id(request), plan=plan, form_token=token
                )
                if is_new:
                    messages.success(request, f"{plan.slip_count():,} slips are minted.")
                return redirect(run)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    earlier = PrintRun.objects.annotate(
        events=Count("batches__event", distinct=True),
        first_day=Min("batches__event__first_day"),
        last_day=Max("batches__event__last_day"),
    )
    return render_page(
        request,
        "season.html",
        "Mint a season",
        form=form,
        plan=plan,
        limit=settings.FMSF_MAX_SEASON_SLIPS,
        earlier=earlier.order_by("-pk")[:EARLIER_SEASONS_SHOWN],
    )


@require_safe
@permission_required("binder.view_batch", raise_exception=True)
def print_run(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(PrintRun, pk=pk)
    entries = printable_events(run)
    return render_page(
        request,
        "print_run.html",
        "Print the season's slips",
        run=run,
        entries=entries,
        total=sum(entry.slip_count for entry in entries),
        address=public_site_url(),
        is_address_fixed=bool(settings.FMSF_PUBLIC_URL),
    )


@require_safe
@permission_required("binder.view_batch", raise_exception=True)
def download(request: HttpRequest, pk: int, as_zip: bool = True) -> HttpResponse:
    """Return the ZIP of every event's PDF, or the PDF of the one that `?event=` names."""
    from binder.presenters import season_files, slips  # Seldom needed, and slow to load.
    from fmsf_site.core.pdf import PAPER_SIZES

    run, paper = get_object_or_404(PrintRun, pk=pk), request.GET.get("paper", "letter")
    if paper not in PAPER_SIZES:
        raise Http404
    back = run.get_absolute_url()
    entries = [
        it for it in printable_events(run) if as_zip or str(it.event.pk) == request.GET.get("event")
    ]
    if not entries:
        messages.error(request, "Those slips are used up, withdrawn or past their last day.")
        return redirect(back)
    if (links := links_for(request)) is None:
        return ask_for_address(request, back=back)
    batches = [batch for entry in entries for batch in entry.batches]
    prefetch_related_objects(batches, "characters")
    texts = [*slips.owner_texts(batches), *map(season_files.performer_of, batches)]
    if page := unprintable_warning(request, texts, back=back):
        return page

    if as_zip:
        content, kind = season_files.season_zip(entries, paper, links), "application/zip"
        name, what = f"season-{run.pk}-slips-{paper}.zip", f"{run}, as ZIP"
    else:
        content, kind = season_files.event_pdf(entries[0], paper, links), "application/pdf"
        name, what = season_files.pdf_names(entries)[0], f"{run} for {entries[0].event}, as PDF"
    record_download(user_id=signed_in_id(request), event=entries[0].event, what=what)
    return download_response(content, name, kind)
