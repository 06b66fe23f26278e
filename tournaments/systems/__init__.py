"""Pairings, places and ratings, as pure functions of the results so far.

A tournament is a `record.Record`. `tournament` says what follows from one, `changes` and
`corrections` make the next one, and `reading` and `writing` turn it from and into JSON.
"""
