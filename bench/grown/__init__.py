"""A site filled to any size, and its pages. For bench.growth and tests/fmsf_site/test_growth.py."""
