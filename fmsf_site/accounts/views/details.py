"""Changing one's e-mail address, and acknowledging a new name."""

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from fmsf_site.accounts.forms import EmailForm
from fmsf_site.accounts.services import moderation, recovery
from fmsf_site.accounts.services.users import get_user
from fmsf_site.accounts.views.recovery import next_path
from fmsf_site.core.http import act_on_post, signed_in_id


@login_required
@reauthentication_required
def change_email(request: HttpRequest) -> HttpResponse:
    """Change the address. It asks for the password, or a borrowed phone could take the account."""
    form = EmailForm(request.POST or None, instance=get_user(signed_in_id(request)))
    if not form.is_valid():
        return render(request, "account/change_email.html", {"form": form})
    recovery.forget_old_addresses(user=form.save())
    messages.success(request, "Saved.")
    return redirect("account")


@login_required
def acknowledge_new_name(request: HttpRequest) -> HttpResponse:
    act_on_post(request, moderation.acknowledge_new_name)
    return redirect(next_path(request))
