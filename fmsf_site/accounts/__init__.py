"""Users and guests: signing up and in, recovery, two-factor login, moderation and API tokens."""
