"""What whoever runs the site needs: logs, metrics, mail and a check of its health."""
