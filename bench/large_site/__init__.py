"""A site filled to any size, and its pages. For bench.growth and its test of query counts."""
