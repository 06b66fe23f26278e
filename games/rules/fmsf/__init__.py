"""Five Minute Sword Fight. Start at play.py, which follows the rule book."""
