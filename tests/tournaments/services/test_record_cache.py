import json
from dataclasses import replace

from tournaments.services.record_cache import RecordCache
from tournaments.systems import changes, reading, writing
from tournaments.systems.record import Cut, Record, System
from tournaments.systems.results import Ending, Table
from tournaments.systems.tournament import pair


def history():
    """Each record of a Swiss of five and its cut."""
    record = Record(System.SWISS, (1, 2, 3, 4, 5), planned_rounds=2, cut=Cut(Record(System.SINGLE)))
    while tables := pair(record).tables:
        yield (record := changes.start(record, tables))
        for seats in tables:
            if len(seats) > 1:
                yield (record := changes.report(record, Table(seats, seats[:1], (5, 2))))


def test_it_reads_and_writes_as_if_it_remembered_nothing_in_any_order():
    writer, reader, records = RecordCache(), RecordCache(), list(history())
    for record in [*records, *reversed(records), *records[::3]]:
        text = writer.encode_to_store(record)
        assert text == json.dumps(writing.write(record))
        assert writer.decode(text) == reader.decode(text) == reading.read(json.loads(text))


def test_a_forfeit_that_differs_only_in_who_came_is_not_taken_for_the_last():
    cache, forfeit = RecordCache(), Table((1, 2), (1,), ending=Ending.FORFEIT)
    for came in (None, (1, 2), ()):
        record = Record(System.SINGLE, (1, 2), rounds=((replace(forfeit, came=came),),))
        assert cache.decode(cache.encode(record)).rounds[0][0].came == came


def test_a_result_from_another_process_leaves_the_other_tables_parsed():
    cache = RecordCache()
    before, after = (cache.decode(json.dumps(writing.write(it))) for it in list(history())[1:3])
    assert len(after.rounds[0]) == len(before.rounds[0]) + 1
    assert all(old is new for old, new in zip(before.rounds[0], after.rounds[0], strict=False))
