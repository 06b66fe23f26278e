"""Labels and help texts of the tournament form."""

from django.utils.text import capfirst

from tournaments.systems.tiebreaks import DEFAULTS, TIEBREAKS

LABELS = {
    "slug": "Link",
    "system": "Format",
    "planned_rounds": "Swiss rounds",
    "table_size": "Players at a table",
    "pool_size": "Players in a pool",
    "cut": "Then a bracket",
    "cut_size": "How many go through",
    "cap": "Most players",
    "check_in_minutes": "Check-in, in minutes",
    "seeding": "Seeds",
    "clock": "Clock, in seconds",
    "increment": "Seconds earned by a move",
    "minutes_to_arrive": "Minutes to come to a table",
}

HELP = {
    "slug": "The last part of its address. Leave it empty, and one is made.",
    "description": "Where it is, what to bring, and anything else that players should know.",
    "planned_rounds": "Leave it empty to suit the turnout. A small turnout plays fewer.",
    "table_size": "More than two only in a Swiss.",
    "cut": "After a Swiss, a round robin or pools.",
    "check_in_minutes": "It opens so long before the start, and only those who check in play. "
    "0 for no check-in.",
    "cap": "Anybody after so many goes on the waiting list. Leave it empty for no cap.",
    "seeding": "Your own order is set under Entrants.",
    "clock": "Each player's time for a game on the site: 300 is five minutes. 0 for no clock.",
    "increment": "",
    "press_window": "Seconds of waiting on each turn, so that a slow phone can Press too.",
}


def describe_tiebreaks(names: list[str] | tuple[str, ...]) -> str:
    return capfirst(", then ".join(TIEBREAKS[name].title for name in names))


DEFAULT_TIEBREAKS_HELP = " ".join(
    f"{title}: {describe_tiebreaks(DEFAULTS[system]).lower()}."
    for system, title in zip(DEFAULTS, ["In a Swiss", "In a round robin", "In pools"], strict=True)
)
