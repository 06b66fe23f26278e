from games.management.jsonlines import JsonLinesCommand
from games.rules.protocol import Json
from games.rules.records import replay


class Command(JsonLinesCommand):
    help = "Print the outcome of each match record in a file. Needs no database."

    def answer(self, record: object) -> Json:
        return replay(record)
