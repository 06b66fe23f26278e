from tournaments.admin import prizes, seasons
from tournaments.admin.tables import TableAdmin
from tournaments.admin.tournaments import EntrantInline, TournamentAdmin

__all__ = ["EntrantInline", "TableAdmin", "TournamentAdmin", "prizes", "seasons"]
