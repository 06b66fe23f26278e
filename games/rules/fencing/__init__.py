"""The fencing game. With the rule book, read setup.py, turns.py, legal_moves.py, exchange.py."""
