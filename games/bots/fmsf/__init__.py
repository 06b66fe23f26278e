"""Bots for Five Minute Sword Fight."""

from games.bots.fmsf import easy, hard, medium

LEVELS = {
    "random": easy.choose_random_move,
    "easy": easy.choose_move,
    "medium": medium.choose_move,
    "hard": hard.choose_move,
}
