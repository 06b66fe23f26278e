"""Small parts that every app builds on. They live here because binder is the bottom layer."""
