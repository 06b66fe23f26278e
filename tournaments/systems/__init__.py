"""Pairings, places and ratings, as pure functions of the results so far.

A tournament is a `record.Record`. `tournament` works out its pairings and standings, `changes` and
`corrections` return the next record, and `reading` and `writing` convert it from and to JSON.
"""
