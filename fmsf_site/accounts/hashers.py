"""The password hasher."""

from django.contrib.auth import hashers


class Argon2PasswordHasher(hashers.Argon2PasswordHasher):
    """Argon2id at OWASP's minimum: 19 MiB, two passes and one lane.

    Django's own costs are 100 MiB and eight lanes, which would take every core from the matches
    while a crowd signs up.
    """

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
