"""Broadsword, the site's display face. Rebuild it with `python -m fmsf_site.core.typeface`."""
