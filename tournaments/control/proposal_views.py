"""An organizer's changes that need a preview. A GET shows it, and a POST applies the change."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fmsf_site.accounts.forms import refusals_on
from fmsf_site.core.http import refusals_as_messages, signed_in_id
from tournaments.control.forms import CorrectionForm
from tournaments.control.presenters import ControlPanel
from tournaments.decorators import organizer_view_once_begun, redirect_to_control
from tournaments.models.tournaments import Tournament
from tournaments.presenters.tables import tables_of
from tournaments.services import corrections, proposals, seat_changes
from tournaments.services.entrant_status import BringBack, Disqualify, Drop
from tournaments.services.proposals import Proposal


@organizer_view_once_begun
def correct(request: HttpRequest, tournament: Tournament, table_id: int) -> HttpResponse:
    table = tables_of(tournament).exclude(ending="").filter(pk=table_id).first()
    if table is None:
        messages.warning(request, "That result has been taken out.")
        return redirect_to_control(tournament)
    form = CorrectionForm(request.GET or None, table=table)
    if form.is_valid():
        with refusals_on(form):
            proposal = corrections.CorrectResult(
                table_id,
                reseed="reseed" in request.GET,
                bring_back="bring_back" in request.GET,
                **form.result(),
            )
            return _preview_or_apply(request, tournament, proposal, "Correct the result")

    [(_, words)] = ControlPanel(tournament).with_descriptions([table])
    context = {"tournament": tournament, "table": table, "form": form, "words": words}
    return render(request, "tournaments/control/correct.html", context)


@organizer_view_once_begun
def undo(request: HttpRequest, tournament: Tournament, correction_id: int) -> HttpResponse:
    proposal = corrections.UndoCorrection(correction_id, reseed="reseed" in request.GET)
    return _proposal_page(request, tournament, proposal, "Undo the correction")


@organizer_view_once_begun
def drop(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    return _proposal_page(request, tournament, Drop(entrant_id), "Drop them")


@organizer_view_once_begun
def disqualify(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    return _proposal_page(request, tournament, Disqualify(entrant_id), "Disqualify them")


@organizer_view_once_begun
def bring_back(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    return _proposal_page(request, tournament, BringBack(entrant_id), "Take it back")


@organizer_view_once_begun
def swap(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    try:
        proposal = seat_changes.Swap(entrant_id, int(request.GET.get("other", "")))
    except ValueError:
        messages.error(request, "Choose whom to swap them with.")
        return redirect_to_control(tournament)
    return _proposal_page(request, tournament, proposal, "Swap them")


@organizer_view_once_begun
def pair_again(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _proposal_page(request, tournament, seat_changes.PairAgain(), "Pair the round again")


def _proposal_page(
    request: HttpRequest, tournament: Tournament, proposal: Proposal, verb: str
) -> HttpResponse:
    with refusals_as_messages(request):
        return _preview_or_apply(request, tournament, proposal, verb)
    return redirect_to_control(tournament)


def _preview_or_apply(
    request: HttpRequest, tournament: Tournament, proposal: Proposal, verb: str
) -> HttpResponse:
    if request.method == "POST":
        seal, by = request.POST.get("seal", ""), signed_in_id(request)
        try:
            done = proposals.apply(proposal, tournament_id=tournament.pk, seal=seal, by=by)
        except proposals.StalePreview as refusal:
            messages.error(request, refusal.detail)
        else:
            messages.success(request, f"Done. {done.summary}")
            return redirect_to_control(tournament)
    preview = proposals.preview(proposal, tournament_id=tournament.pk)
    offers = [_offer(request, flag, words) for flag, words in preview.offers.items()]
    context = {"tournament": tournament, "preview": preview, "verb": verb, "offers": offers}
    return render(request, "tournaments/control/preview.html", context)


def _offer(request: HttpRequest, flag: str, words: str) -> dict[str, object]:
    """Describe an optional flag, with the query string that toggles it."""
    query = request.GET.copy()
    if not (is_taken := bool(query.pop(flag, None))):
        query[flag] = "yes"
    return {"words": words, "is_taken": is_taken, "query": query.urlencode()}
