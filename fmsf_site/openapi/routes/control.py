from functools import partial

from fmsf_site.openapi.route import Route, explained
from fmsf_site.openapi.routes.tournaments import STATUS
from fmsf_site.openapi.shapes import FLAG, TEXT, WHOLE, Shape, by_id, keyed, many, thing
from tournaments.control import serializers

REPORTS = thing(
    reports=many(
        thing(
            by=WHOLE("An entrant's id."),
            winners=many(WHOLE),
            scores=by_id(WHOLE),
            confirmers=many(WHOLE)("The entrants who can confirm it."),
            seal=TEXT,
        )
    ),
    disputed=FLAG,
).named("Reports")

OVERVIEW = thing(
    status=STATUS,
    paused=FLAG,
    warnings=many(TEXT),
    step=TEXT.or_null("What waits for your go-ahead."),
    tables=many(
        REPORTS.plus(
            id=WHOLE,
            station=WHOLE.or_null,
            entrants=many(WHOLE),
            match=TEXT.or_null,
            trouble=TEXT("Why it needs an organizer, if it does."),
        )
    )("The open ones."),
    corrections=many(thing(id=WHOLE, words=TEXT)),
).named("Overview")

PREVIEW = thing(
    summary=TEXT,
    consequences=many(TEXT),
    places=many(TEXT)("How the standings would move. Not sealed while the event goes on."),
    offers=keyed(TEXT)("The request's flags that would make a difference, with words for each."),
    seal=TEXT,
    done=FLAG,
).named("Preview")

_RESULT: dict[str, str | Shape] = {
    "winners": "Entrants' ids.",
    "scores": by_id(WHOLE)("By entrant's id."),
}
_TABLE = "tournaments/{slug}/tables/{table_id}/"
_ENTRANT = "tournaments/{slug}/players/{entrant_id}/"

_by_player = partial(Route, about="For the table's players.")
_by_organizer = partial(Route, about="For organizers.")
_proposal = partial(
    Route,
    answer=PREVIEW,
    about="For organizers. It answers with a preview. Send the same body again with that "
    "preview's `seal` to make the change.",
    body=serializers.Sealed(),
    refusals={409: "`changed`: the preview no longer holds."},
)

ROUTES = {
    f"GET {_TABLE}report/": _by_player("See what has been reported", REPORTS),
    f"POST {_TABLE}report/": _by_player(
        "Report a result", body=explained(serializers.Played, **_RESULT)
    ),
    f"POST {_TABLE}confirm/": _by_player(
        "Confirm a report", body=explained(serializers.Confirmation, seal="The report's.")
    ),
    f"POST {_TABLE}dispute/": _by_player("Dispute a report"),
    "POST tournaments/{slug}/leave/": Route("Leave a tournament that has begun"),
    "GET tournaments/{slug}/control/": _by_organizer("See what needs an organizer", OVERVIEW),
    "POST tournaments/{slug}/start/": _by_organizer("Start now"),
    "POST tournaments/{slug}/go-ahead/": _by_organizer(
        "Take the step that is due", body=explained(serializers.Step, step="As `control/` has it.")
    ),
    "POST tournaments/{slug}/pause/": _by_organizer("Pause, or go on", body=serializers.Pause()),
    f"POST {_TABLE}result/": _by_organizer(
        "Enter a result", body=explained(serializers.Result, **_RESULT)
    ),
    f"POST {_TABLE}move/": _by_organizer(
        "Move a table online or to paper", body=serializers.Move()
    ),
    f"POST {_TABLE}correct/": _proposal(
        "Correct a result",
        body=explained(
            serializers.Correction, **_RESULT, replay="In place of a result: play it again."
        ),
    ),
    "POST tournaments/{slug}/corrections/{correction_id}/undo/": _proposal(
        "Undo a correction", body=serializers.Undo()
    ),
    f"POST {_ENTRANT}drop/": _proposal("Drop a player"),
    f"POST {_ENTRANT}disqualify/": _proposal("Disqualify a player"),
    f"POST {_ENTRANT}bring-back/": _proposal("Bring a player back"),
    f"POST {_ENTRANT}swap/": _proposal(
        "Swap two players' seats", body=explained(serializers.Swap, other="An entrant's id.")
    ),
    "POST tournaments/{slug}/pair-again/": _proposal("Pair the round again"),
}
