"""Rate limits on API requests and on wrong guesses. The numbers are in limit_settings.py."""
