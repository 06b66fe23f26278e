"""Sample data, and the welcome code of a new site. Every name here is fictional."""
