"""Bots for the fencing game. They judge a card by its data, so they can play any deck."""

from games.bots.fencing import easy, hard, medium

LEVELS = {
    "random": easy.choose_random_move,
    "easy": easy.choose_move,
    "medium": medium.choose_move,
    "hard": hard.choose_move,
}
