import hashlib
import unicodedata
from typing import Any, ClassVar

from django.contrib.auth import hashers
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from fmsf_site.accounts import names
from fmsf_site.core.lookalikes import look_alike, lookalike_key

MAX_TOKEN_NAME = 60
NAME_TAKEN = "Somebody already has that name. Try another."
NAME_TOO_SIMILAR = "That looks too much like somebody else's name. Try another."
SUSPENDED = "This account is suspended. Ask the site's owner about it, or ask at the booth."


def name_key(name: str) -> str:
    """Fold a name's case and spacing, so that names compare alike on every database."""
    seen = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", seen).casefold().replace("\u2019", "'").split())


def digest(secret: str) -> str:
    """Hash a secret for storage. Each is long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """Find the account with this name in any spelling."""
        return self.filter(name_key=name_key(name))

    def known_as(self, name: str) -> models.QuerySet["User"]:
        """Find the account that has this name, or had it once."""
        key = name_key(name)
        earlier = FormerName.objects.filter(key=key).values_list("user", flat=True).first()
        return self.filter(pk=earlier) if earlier else self.filter(name_key=key)

    def current_name(self, name: str) -> str:
        """Return what the account that had this name is called now, or else the name itself."""
        renamed = self.filter(former_names__key=name_key(name))
        return renamed.values_list("username", flat=True).first() or name

    def check_free(self, name: str, *, user_id: int | None = None) -> None:
        """Raise ValidationError if another account has this name, had it, or has a look-alike."""
        itself = [user_id] if user_id else []
        # Read first, or a name that is taken in between would be called a look-alike of itself.
        similar = self.filter(lookalike_key=lookalike_key(name)).exclude(pk__in=itself)
        similar_names = list(similar.values_list("username", flat=True))
        if self.known_as(name).exclude(pk__in=itself).exists():
            raise ValidationError(NAME_TAKEN)
        if any(look_alike(name, other) for other in similar_names):
            raise ValidationError(NAME_TOO_SIMILAR)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    username = models.CharField(
        "name",
        max_length=30,
        unique=True,
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.TextField(unique=True, editable=False)
    # Not unique, since older accounts may look alike.
    lookalike_key = models.TextField(db_index=True, db_default="", editable=False)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    # "DIGEST HASH": while `password` has that digest, logins carry that hash. See `_rehash`.
    kept_session_hash = models.TextField(default="", db_default="", editable=False)
    is_guest = models.BooleanField(
        "guest", default=False, db_default=False, editable=False, help_text="Has not signed up."
    )
    # A new guest's browser, until it is known to hold the login. See `guests.browser_key`.
    browser_key = models.CharField(
        max_length=64, null=True, blank=True, unique=True, editable=False
    )
    has_new_name = models.BooleanField(
        default=False, db_default=False, editable=False, help_text="And has yet to hear of it."
    )
    # Children play here, and the site has no use for real names.
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key, self.lookalike_key = name_key(self.username), lookalike_key(self.username)
        if "username" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*fields, "name_key", "lookalike_key"]
        super().save(*args, **kwargs)

    def clean(self) -> None:
        """Check the name only if it is new, so that one older than a rule holds up no form."""
        is_new = not User.objects.filter(pk=self.pk, username=self.username).exists()
        super().clean()
        if self.username and is_new:
            try:
                names.check_name(self.username)
                User.objects.check_free(self.username, user_id=self.pk)
            except ValidationError as error:
                raise ValidationError({"username": error}) from None

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return names.normalized(username) if isinstance(username, str) else username

    @property
    def has_new_password(self) -> bool:
        """True from `set_password` to the end of `save`, but not when a hash is upgraded."""
        return self._password is not None  # type: ignore[attr-defined]

    def check_password(self, raw_password: str | None) -> bool:
        return hashers.check_password(raw_password, self.password, self._rehash)

    def _rehash(self, raw_password: str) -> None:
        """Store the same password under today's hasher, and keep the user's logins.

        A login holds an HMAC of the stored hash, so Django's own upgrade would end all the others.
        """
        password = hashers.make_password(raw_password)
        kept = f"{digest(password)} {self.get_session_auth_hash()}"
        # The condition keeps this from undoing a change of password that came in between.
        unchanged = User.objects.filter(pk=self.pk, password=self.password)
        if unchanged.update(password=password, kept_session_hash=kept):
            self.password, self.kept_session_hash = password, kept

    def get_session_auth_hash(self) -> str:
        """Return what a login has to hold. A new password changes it, and a new hash does not."""
        password_digest, _, kept = self.kept_session_hash.partition(" ")
        return kept if password_digest == digest(self.password) else super().get_session_auth_hash()

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class FormerName(models.Model):
    """A name that the owner took away. It still signs its player in, and nobody else gets it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    key = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.key


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        return self.filter(outcome="", player__isnull=False)


class Report(models.Model):
    """A complaint about a name. It has no free text, since children write and read here."""

    class Reason(models.TextChoices):
        RUDE = "rude", "It is rude or hateful"
        PERSONAL = "personal", "It gives away a real name, address or number"
        PRETENDING = "pretending", "It pretends to be somebody else"
        ADVERT = "advert", "It advertises something"

    class Outcome(models.TextChoices):
        RENAMED = "renamed"
        SUSPENDED = "suspended"
        DISMISSED = "dismissed"

    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports")
    name = models.CharField(max_length=30, help_text="As it was when it was reported.")
    reason = models.CharField(max_length=12, choices=Reason)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_made")
    reported_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        verbose_name = "reported name"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Report of {self.name}"


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    name = models.CharField(max_length=MAX_TOKEN_NAME, blank=True, db_default="", default="")
    issued_at = models.DateTimeField(default=timezone.now, editable=False)
    last_used_at = models.DateTimeField(null=True, editable=False, help_text="To within an hour.")

    class Meta:
        verbose_name = "API token"
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Token {self.pk}"


class OwnerInvitation(models.Model):
    """A link, printed by the server, that makes the first owner. Using one cancels them all."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"
