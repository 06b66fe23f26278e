"""Logs, metrics, health checks and the mail backend, for whoever runs the site."""
