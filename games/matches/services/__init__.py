"""What pages, the API and tasks do to matches."""
