"""Back up the whole site, and restore it on either database. See docs/backups.md."""
