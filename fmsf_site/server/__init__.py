"""The web server that `serve` and `runserver` start."""
