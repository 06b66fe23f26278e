"""Store a seed or a place for each entrant of a large field."""

from collections.abc import Mapping

from django.db.models import IntegerField
from django.db.models.expressions import RawSQL

from tournaments.models.entrants import Entrant

BATCH_SIZE = 300


def set_numbers(field: str, numbers: Mapping[int, int | None]) -> None:
    """Set an integer field, by entrants' ids.

    `bulk_update` sends the same SQL, but takes ten times as long to build it, under the write lock.
    """
    pairs = list(numbers.items())
    for start in range(0, len(pairs), BATCH_SIZE):
        batch = pairs[start : start + BATCH_SIZE]
        cases = " ".join(["WHEN %s THEN CAST(%s AS integer)"] * len(batch))
        params = [value for pair in batch for value in pair]
        by_id = RawSQL(f"CASE id {cases} END", params, IntegerField())
        Entrant.objects.filter(pk__in=[pk for pk, _ in batch]).update(**{field: by_id})
