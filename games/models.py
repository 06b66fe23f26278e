from typing import Any, NotRequired, TypedDict

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from games.rules.protocol import AnyEngine, Json
from games.rules.registry import ENGINES, game_choices

DEFAULT_GAME = "fmsf"
DEFAULT_PRESS_WINDOW = 1.0
MAX_DECK_KEY = 100
ID_ALPHABET = "23456789abcdefghjkmnpqrstvwxyz"
BOT_NAMES = ["Tinpot", "Rusty", "Clank", "Bucket", "Rivet", "Cog", "Kettle", "Spigot"]
FORMER_PLAYER = "Former player"
_INHERITED_SETTINGS = [
    *("game", "press_window", "characters", "needs_winner"),
    *("casual", "clock", "increment", "private"),
]


def new_match_id() -> str:
    return get_random_string(10, ID_ALPHABET)


class CharacterPool(models.TextChoices):
    """Which Characters the players of a table pick from."""

    NONE = "none", "No Characters"
    ALL = "all", "Binders and the starter set"
    OWNED = "owned", "Binders only"
    STARTER = "starter", "Starter set only"


class Departure(models.TextChoices):
    """Why a player left a match before its end. In a duel, this is also the `ending`."""

    RESIGNATION = "resignation"
    CLOCK = "clock"
    IDLE = "idle"
    NO_SHOW = "no-show"


ABORTED = "aborted"
"""The `ending` of a match that was called off. It counts for nothing, and has no winners.

The seat of a player who caused that has a departure, and no bot.
"""

DECLINED = "declined"
"""The `ending` of a rematch that was closed because one of its players declined it."""


class HeldMove(TypedDict):
    """A move that waits, unseen, for a Press window to close."""

    move: Json
    interrupts: bool
    armed_at: NotRequired[int]
    """For an armed Press: the match's `seq` when it was armed. It waits for a later window."""


class Match(models.Model):
    """A table, with its settings, its shuffle and its result. Only `commit` changes it."""

    class Status(models.TextChoices):
        OPEN = "open"
        PLAYING = "playing"
        OVER = "over"
        CLOSED = "closed", "Closed before it began"

    id = models.CharField(primary_key=True, max_length=16, default=new_match_id, editable=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    # The table's settings.
    game = models.CharField(max_length=20, choices=game_choices)
    seat_count = models.PositiveSmallIntegerField()
    press_window = models.FloatField(default=DEFAULT_PRESS_WINDOW, help_text="In seconds.")
    characters = models.CharField(max_length=10, choices=CharacterPool, default=CharacterPool.NONE)
    needs_winner = models.BooleanField(default=False, help_text="A tie goes to sudden death.")
    casual = models.BooleanField(default=True, help_text="Other tables draw lots for the lead.")
    clock = models.PositiveIntegerField(default=0, help_text="Each seat's seconds, or 0 for none.")
    increment = models.PositiveSmallIntegerField(default=0, help_text="Seconds earned by a move.")
    rated = models.BooleanField(default=False, help_text="A tournament rates its tables itself.")
    is_repeat = models.BooleanField(
        default=False,
        db_default=False,
        help_text="It was opened as rated, but two players had had their week's rated results.",
    )
    private = models.BooleanField(default=False, help_text="Only its link leads to it.")
    quick = models.BooleanField(default=False, help_text="Quick pairing opened it.")
    guided = models.BooleanField(default=False, help_text="It is a lesson.")
    occasion = models.CharField(max_length=200, blank=True, help_text="What it is played for.")
    occasion_path = models.CharField(max_length=200, blank=True)
    time_to_arrive = models.PositiveIntegerField(
        default=0, help_text="Seconds, for players who were seated in their absence."
    )
    settles = models.OneToOneField(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="sudden_death",
        help_text="The tied match whose sudden death this is.",
    )
    rematch_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematches"
    )
    attended_at = models.DateTimeField(
        default=timezone.now, help_text="When one of its players was last known to be there."
    )

    # The game so far.
    setup = models.JSONField(default=dict, editable=False, help_text="Secret until the end.")
    first_lead = models.JSONField(default=dict, editable=False, help_text="Whose, and why.")
    seq = models.PositiveIntegerField("moves played", default=0)
    revision = models.PositiveIntegerField(
        default=0, db_default=0, editable=False, help_text="Counts all changes, secret ones too."
    )
    version = models.PositiveIntegerField(default=0, help_text="Counts the visible changes.")
    turn_began_at = models.DateTimeField(default=timezone.now)
    under_way = models.BooleanField(default=False, help_text="A person has made a move.")
    clocks = models.JSONField(
        default=list, blank=True, help_text="Each seat's seconds left as the turn began."
    )
    held = models.JSONField(
        default=list, editable=False, help_text="Held moves and armed Presses. Secret."
    )
    due_at = models.DateTimeField(
        null=True,
        blank=True,
        help_text="When the server next has to act: close a window, move a bot or call time.",
    )

    # The result.
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=20, blank=True)
    winners = models.JSONField(default=list, blank=True)
    scores = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        ordering = ["-created_at"]
        # Keep these off the columns that change with each move, or each move would write to them.
        indexes = [
            models.Index(fields=["-created_at", "-id"], name="latest_matches"),
            models.Index(fields=["status", "-created_at"], name="latest_by_status"),
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("games:table", args=[self.pk])

    @property
    def engine(self) -> AnyEngine:
        return ENGINES[self.game]

    @property
    def has_characters(self) -> bool:
        return self.characters != CharacterPool.NONE

    @property
    def is_arranged(self) -> bool:
        """Whether it is a tournament match or a sudden death, which its players cannot abort."""
        return bool(self.occasion or self.settles_id)

    def inherited_settings(self) -> dict[str, Any]:
        """Return the settings that carry over to a sudden death or a rematch."""
        return {name: getattr(self, name) for name in _INHERITED_SETTINGS}

    def find_sudden_death(self) -> "Match | None":
        """Query for the match that settles this one's tie. `sudden_death` would cache a miss."""
        return Match.objects.filter(settles=self).first()


UNFINISHED = (Match.Status.OPEN, Match.Status.PLAYING)


class Seat(models.Model):
    """A taken seat. If it has both a user and a bot, the bot plays on for a player who left."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    stand_in = models.CharField(
        max_length=32, default="", db_default="", editable=False, help_text="For a deleted account."
    )
    bot = models.CharField(max_length=20, blank=True, help_text="Its level.")
    arrived = models.BooleanField(default=True, help_text="Its player has come to the table.")
    departure = models.CharField(max_length=20, choices=Departure, blank=True)
    deck = models.CharField(
        max_length=MAX_DECK_KEY, blank=True, editable=False, help_text="The key that was chosen."
    )
    kit = models.JSONField(
        default=dict, editable=False, help_text="That deck as it was then. Secret until the end."
    )
    # Whether the player's running totals include this match.
    is_totalled = models.BooleanField(default=False, db_default=False, editable=False)
    listed_at = models.DateTimeField(
        null=True, editable=False, help_text="The match's end, once it is in its player's history."
    )

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["user"], condition=models.Q(is_totalled=False), name="new_seats"),
            models.Index(
                fields=["user", "-listed_at", "match"],
                condition=models.Q(listed_at__isnull=False),
                name="history",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        if user := self.user:
            return user.get_username()
        return BOT_NAMES[self.number % len(BOT_NAMES)] if self.began_as_bot else FORMER_PLAYER

    @property
    def began_as_bot(self) -> bool:
        """Whether a bot has had this seat from the start, and has not taken over from a person."""
        return bool(self.bot) and self.user_id is None and not self.departure


class Move(models.Model):
    """One entry of a match's append-only log."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField()
    record = models.JSONField()
    throws = models.JSONField(default=list, help_text="How it won against rival Presses.")
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["match", "seq"], name="one_move_a_turn")]

    def __str__(self) -> str:
        return f"Move {self.seq}"


class RunningTotal(models.Model):
    """A player's wins, draws and losses in one game, overall or against one opponent.

    This is a cache, which `games.profiles.totals` can rebuild from the matches.
    """

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    game = models.CharField(max_length=20)
    audience = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="For private matches: the one who is shown this.",
    )
    is_overall = models.BooleanField()
    rival = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    bot = models.CharField(max_length=20, blank=True, help_text="Its level.")
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    last_at = models.DateTimeField()
    is_stale = models.BooleanField(default=False, help_text="Seats have changed hands since.")

    class Meta:
        indexes = [
            models.Index(fields=["player", "rival"]),
            models.Index(fields=["player"], condition=models.Q(is_overall=True), name="overall"),
        ]

    def __str__(self) -> str:
        return f"{self.won}, {self.drawn} and {self.lost} for {self.player}"


class Uptime(models.Model):
    """A period in which a web process was serving."""

    began_at = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Up from {self.began_at} to {self.seen_at}"


class Contact(models.Model):
    """A period in which a web process was hearing from people."""

    began_at = models.DateTimeField()
    heard_at = models.DateTimeField(db_index=True)
    user_id = models.BigIntegerField(
        null=True, help_text="Set if only one user was heard. No foreign key: they may be gone."
    )

    def __str__(self) -> str:
        return f"Heard from {self.began_at} to {self.heard_at}"


class Dismissal(models.Model):
    """An order to every web process to close a user's sockets."""

    user_id = models.BigIntegerField(help_text="No foreign key: the account may be gone.")
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Sockets of user {self.user_id}"
