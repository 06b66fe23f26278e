"""Measurements: `.venv/bin/python -m bench`. docs/performance.md has the method and the figures."""
