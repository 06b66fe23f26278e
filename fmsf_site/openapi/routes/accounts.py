from fmsf_site.accounts.api import ProofSerializer, TokenRequestSerializer
from fmsf_site.openapi.route import Route, explained
from fmsf_site.openapi.shapes import MOMENT, OBJECT, TEXT, WHOLE, page_of, thing

TOKEN = thing(
    id=WHOLE,
    name=TEXT,
    issued_at=MOMENT,
    last_used_at=MOMENT.or_null("To within an hour."),
).named("Token")

_CODE = "With two-step sign-in, a code from your app, or a spare one."
_UNPROVED = {
    403: "`wrong-password` or `wrong-code`.",
    429: "`throttled`: too many wrong ones. See `Retry-After`.",
}

ROUTES = {
    "GET account/tokens/": Route("List your API tokens", page_of(TOKEN)),
    "POST account/tokens/": Route(
        "Make an API token",
        TOKEN.plus(token=TEXT("Shown this once. The site keeps only its digest.")),
        status=201,
        about="A new password revokes all of your tokens. A guest can have none.",
        body=explained(TokenRequestSerializer, name="What it is for.", code=_CODE),
        refusals=_UNPROVED | {409: "`too-many-tokens`: revoke one first."},
    ),
    "DELETE account/tokens/{token_id}/": Route(
        "Revoke an API token", about="All of your sockets close, with code 4401."
    ),
    "GET account/data/": Route(
        "Download all that the site stores about you",
        OBJECT("Its `format`, when it was `made_at`, and a field for each kind of thing."),
        refusals={429: "`throttled`: too many downloads in an hour."},
    ),
    "POST account/delete/": Route(
        "Delete your account, for good",
        about="Other people's results stay, as against a former player.",
        body=explained(ProofSerializer, password="A guest sends none.", code=_CODE),
        refusals=_UNPROVED | {409: "`last-owner`: make somebody else an owner first."},
    ),
}
