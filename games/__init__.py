"""Rules engines and bots (pure), then matches, the lobby and sockets (Django)."""
