"""The fencing game. Read setting_up.py, turns.py, laying.py and exchange.py with the rule book."""
