"""What a tournament's pages and API show. Most presenters read from one `Snapshot`."""
