from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from fmsf_site.accounts.forms import TokenForm, refusals_on
from fmsf_site.accounts.services import tokens
from fmsf_site.core.http import act_on_post


@never_cache
@login_required
@sensitive_post_parameters()
def list_and_create(request: HttpRequest) -> HttpResponse:
    """List tokens, or show a new one in the answer itself, so that no session holds it."""
    form = TokenForm(request)
    if form.is_valid():
        with refusals_on(form):
            new = tokens.create_token(user_id=form.user.pk, name=form.cleaned_data["name"])
            return render(request, "account/new_token.html", {"new": new})
    context = {"form": form, "tokens": form.user.api_tokens.all()}
    return render(request, "account/tokens.html", context)


@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    act_on_post(request, tokens.revoke, token_id=token_id)
    return redirect("api-tokens")
