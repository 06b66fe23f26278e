"""How accounts tells the apps above it what has happened.

Receivers run inside the sender's transaction, under its locks.
"""

from django.dispatch import Signal

access_revoked = Signal()
"""A session or token of `user_id` may no longer be valid."""

user_renamed = Signal()
"""`user_id` has a new name, by moderation or by signing up."""

user_suspended = Signal()
"""`user_id` is being suspended."""

guest_signed_up = Signal()
"""`user` was the guest called `guest_name`."""

guest_signing_in = Signal()
"""The guest who made `request`, `guest_id`, is about to sign in as `user_id`."""

audit_event = Signal()
"""An entry for the site's log: `user_id` (None for the host) did `kind` to `what`."""
