"""Five Minute Sword Fight. Start at basic_game.py, which follows the rule book."""
