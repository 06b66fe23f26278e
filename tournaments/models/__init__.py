from tournaments.models.boards import Leaderboard, Standing
from tournaments.models.claims import Claim
from tournaments.models.corrections import Correction
from tournaments.models.entrants import Entrant
from tournaments.models.prizes import Award, Prize, PrizeCard
from tournaments.models.recurrences import Recurrence
from tournaments.models.seasons import Season, SeasonStanding
from tournaments.models.tables import Side, Table
from tournaments.models.tournaments import USUAL_POOL, Tournament

__all__ = [
    "USUAL_POOL",
    "Award",
    "Claim",
    "Correction",
    "Entrant",
    "Leaderboard",
    "Prize",
    "PrizeCard",
    "Recurrence",
    "Season",
    "SeasonStanding",
    "Side",
    "Standing",
    "Table",
    "Tournament",
]
