"""The admin's forms."""

from tournaments.forms.awarding import AwardForm
from tournaments.forms.fields import LocalTimeField
from tournaments.forms.setting_up import TYPING_TIME, TournamentForm

__all__ = ["TYPING_TIME", "AwardForm", "LocalTimeField", "TournamentForm"]
