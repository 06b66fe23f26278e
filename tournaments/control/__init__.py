"""The pages and API routes for running a tournament that has begun."""
