from tournaments.admin import prizes, seasons, tables, tournaments
