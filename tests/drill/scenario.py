"""Who and what takes part."""

ENTRANTS = ["Athos", "Porthos", "Aramis"]
RIVALS = ["Tuck", "Much", "Alan"]
"""They all go for the same codes."""
TRADERS = {"Robin": "archer", "Marian": "maid"}
"""Each with the card that they collect, and give to the other."""

WINDOW = 0.05
"""Seconds. It is short, so that many windows meet the faults."""
RATED = {"rated": True, "clock": 120, "increment": 5}
TABLES = [
    (["Inigo", "Westley"], {"press_window": WINDOW, **RATED}),
    (["Zorro", "Elena"], {"game": "fencing", **RATED}),
    (["Cyrano", "Roxane"], {"press_window": 2 * WINDOW, "seats": 3}),
    (["Scaramouche"], {"game": "fencing"}),
]
"""Players and their table's settings. Bots take the seats that are left."""
SLEEPERS = ["Rip", "Aurora"]
"""Their clock is running as the database dies."""

USES = {"archer": 1, "maid": 1, "sheriff": 1, "minstrel": 2}
"""Of each code, by its card."""
CONTESTED = ["sheriff", "minstrel"]
PRIZE = "champion"

CODES_EACH = 5000
CUPS = 200

EVERYBODY = [*ENTRANTS, *RIVALS, *TRADERS, *SLEEPERS, *(n for names, _ in TABLES for n in names)]
