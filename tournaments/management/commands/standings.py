from games.management.jsonlines import JsonLinesCommand
from games.rules.protocol import Json
from tournaments.systems.reading import read
from tournaments.systems.tournament import final_places, standings
from tournaments.systems.writing import write_standings


class Command(JsonLinesCommand):
    help = "Print the standings of each tournament record in a file. Needs no database."

    def answer(self, record: object) -> Json:
        tournament = read(record)
        return write_standings(standings(tournament), final_places(tournament))
