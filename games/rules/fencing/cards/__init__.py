"""A card is data, made from a small vocabulary. Its wording is generated from that data."""
