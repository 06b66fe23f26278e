"""Matches played through the services, with no socket in between."""

from django.utils import timezone

from games.matches import positions, state_cache
from games.matches.decisions.commands import Arm, Arrive, Play
from games.matches.presenters import view_of
from games.matches.services import departures, tables
from games.matches.services.changes import run_command
from games.models import Match
from games.rules.fmsf.cards import cards_for


def submit_move(*, match_id, user_id, seq, data, arrived_at):
    """Play a move. If it is held, return the number that it waits for and its record."""
    change = run_command(match_id, Play(user_id, seq, data, arrived_at))
    match = change.after.match
    return None if change.moves else (match.seq, match.held[-1]["move"])


def arrive(*, match_id, user_id):
    run_command(match_id, Arrive(user_id))


class Table:
    def __init__(self, match_id):
        self.id = match_id

    @classmethod
    def seating(cls, users, setup=None, press_window=0, **options):
        seats = len(users) + options.get("bots", 0)
        match = tables.open_table(
            user_id=users[0].pk, seats=seats, press_window=press_window, **options
        )
        for user in users[1:]:
            tables.join(match_id=match.pk, user_id=user.pk)
        return cls(match.pk).stack(setup) if setup else cls(match.pk)

    def stack(self, setup):
        Match.objects.filter(pk=self.id).update(setup=setup, due_at=None)
        state_cache._cache.pop(self.id, None)
        return self

    @property
    def match(self):
        return Match.objects.get(pk=self.id)

    @property
    def log(self):
        return [move.record for move in self.match.moves.all()]

    def user_at(self, seat):
        return self.match.seats.get(number=seat).user_id

    def view(self, seat=None):
        return view_of(positions.load(self.id), None if seat is None else self.user_at(seat))

    def send(self, move, seq=None, by=None, arrived_at=None):
        user_id = self.user_at(move["seat"] if by is None else by)
        seq = self.match.seq if seq is None else seq
        return submit_move(
            match_id=self.id,
            user_id=user_id,
            seq=seq,
            data=move,
            arrived_at=arrived_at or timezone.now(),
        )

    def arm(self, seat, move, seq=None):
        seq = self.match.seq if seq is None else seq
        run_command(self.id, Arm(self.user_at(seat), seq, move, timezone.now()))
        return self

    def play(self, *moves):
        for move in moves:
            self.send(move)
        return self

    def until_moved(self, seat):
        """Whoever is awaited makes their last listed move, until this seat has made one."""
        while not any(move.get("seat") == seat for move in self.log):
            awaited = self.view()["awaited"]
            self.send(self.view(seat if seat in awaited else awaited[0])["moves"][-1])
        return self

    def given_up_by(self, seat):
        """After a move of their own, so that the match is not called off."""
        departures.leave(match_id=self.until_moved(seat).id, user_id=self.user_at(seat))
        return self

    def win_for(self, winner):
        """That seat leads, and the other yields to every strike."""
        self.stack({**self.match.setup, "first": winner, "deck": cards_for(2)})
        while awaited := self.view()["awaited"]:
            # The last move listed for an answer is to yield.
            self.send(self.view(awaited[0])["moves"][-1])
        return self
