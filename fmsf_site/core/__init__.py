"""Parts that every app builds on. Nothing here imports an app."""
