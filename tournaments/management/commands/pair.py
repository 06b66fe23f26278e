from games.management.jsonlines import JsonLinesCommand
from games.rules.protocol import Json
from tournaments.systems.reading import read
from tournaments.systems.tournament import pair
from tournaments.systems.writing import write_draw


class Command(JsonLinesCommand):
    help = "Print what can be played next in each tournament record in a file. Needs no database."

    def answer(self, record: object) -> Json:
        return write_draw(pair(read(record)))
