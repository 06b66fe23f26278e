"""The project's own parsers, given good input with a little damage. Each answers, or says why not.

Any other error fails a test, and so does an answer that could not be shown to whoever sent it.
"""

import json
import tempfile
from contextlib import suppress
from functools import cache
from io import StringIO
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from binder.models.cards import Character
from binder.services.binder_csv import preview_cards
from binder.services.code_import import preview_codes
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal
from games.fencing import deck_lists
from games.fencing.catalogue import catalogue
from games.fencing.queries import starters
from games.live.protocol import MoveMessage, Ping, Say, read_message
from games.rules import records
from games.rules.protocol import Malformed
from games.rules.registry import ENGINES
from tests.support.bad_input import AWKWARD, damaged, garbled, places_in, replaced
from tests.support.characters import random_cast
from tests.support.fencing_cards import random_kit, random_set
from tests.support.site import ROOT
from tests.support.sockets import open_match, seated
from tests.support.tournament_records import event, play_round
from tournaments.roster.entrant_import.reader import MAX_NAME_LENGTH, read_entrants
from tournaments.systems import changes, pools
from tournaments.systems.record import Cut
from tournaments.systems.tournament import pair
from tournaments.systems.writing import write

pytestmark = pytest.mark.slow

fuzzed = settings(max_examples=200, suppress_health_check=HealthCheck)

CODE = "JTWM-T524-3WYZ"
TYPED = st.sampled_from([CODE, f"https://example.org/r/{CODE}?x=1", f"{CODE}, Huzzah\n{CODE}"])


def assert_can_be_shown(value):
    """Half an emoji cannot be written to a page, a terminal or a database."""
    assert json.dumps(value, ensure_ascii=False, allow_nan=False, default=str).encode()


def as_from_a_form(text):
    return text.encode(errors="replace").decode()


# Codes


@fuzzed
@given(garbled(TYPED))
def test_a_garbled_code_is_read_and_any_suggestion_is_a_valid_code(typed):
    code = codes.normalise(typed)
    assert_can_be_shown([code, codes.typo_message(code), codes.url_safe(typed)])
    assert all(codes.typo_message(meant) is None for meant in codes.typo_corrections(code))


@pytest.mark.both_databases
@settings(fuzzed, max_examples=40)
@given(typed=garbled(TYPED).map(as_from_a_form))
def test_a_code_is_refused_on_the_page_and_in_the_api(client, api, user, settings, typed):
    settings.FMSF_MISSES_PER_ACCOUNT = settings.FMSF_MISSES_PER_ADDRESS = 10**6
    client.force_login(user)
    assert client.post("/redeem/", {"code": typed}).status_code < 500
    assert api.post("/api/v1/redemptions/", {"code": typed}).status_code in (400, 404)


# Records


@cache
def match_records():
    """The openings of both games, with Characters and the owner's cards, and without."""
    rng = Random(7)
    return [
        *(_opening("fmsf", rng, seats=3) for _ in range(2)),
        *(_opening("fmsf", rng, characters=random_cast(2, rng)) for _ in range(6)),
        _opening("fencing", rng, kits=[random_kit(rng), random_kit(rng)]),
        *(_opening("fencing", rng, kits=[random_kit(rng, random_set(rng))] * 2) for _ in range(3)),
    ]


def _opening(game, rng, *, seats=2, kits=(), **more):
    engine, moves = ENGINES[game], []
    setup = engine.shuffle(seats=seats, first=0, sudden_death=False, rng=rng, kits=kits) | more
    state = engine.start(setup)
    while len(moves) < 25 and not engine.result(state):
        move = engine.chance_move(state, rng) or rng.choice(
            engine.legal_moves(state, engine.awaited(state)[0])
        )
        state, moves = engine.apply(state, move), [*moves, move.record()]
    return json.loads(json.dumps(records.write(game, setup, moves)))


@cache
def tournament_records():
    """Each system after every round, and with the next one under way."""
    field, written = [*"ABCDEFG"], []
    for record in [
        event("single", field, third_place=True),
        event("double", field, best_of=3),
        event("swiss", field, planned_rounds=2, cut=Cut(event("double", 0), 4)),
        event("swiss", field, planned_rounds=2, table_size=3),
        event("round-robin", field[:3]),
        event("pool", field, pools=pools.draw(field, 3), cut=Cut(event("single", 0))),
    ]:
        for _ in range(4):
            written += [write(record), write(changes.start(record, pair(record).tables))]
            record = play_round(record)
    return json.loads(json.dumps(written))


def answers_of(command, data):
    """A command refuses by CommandError, which Django prints with no traceback."""
    printed = StringIO()
    with tempfile.TemporaryDirectory() as folder, suppress(CommandError):
        (file := Path(folder, "records.jsonl")).write_bytes(data)
        call_command(command, file, stdout=printed)
    return [json.loads(line) for line in printed.getvalue().splitlines()]


RECORDS = {
    "replay": (match_records, "ok"),
    "pair": (tournament_records, "tables"),
    "standings": (tournament_records, "standings"),
}


@pytest.mark.parametrize("command", RECORDS)
def test_an_awkward_value_in_any_field_of_a_record_gets_one_answer(command):
    good, field = RECORDS[command]
    assert all(answer.get("ok", True) for answer in _answers_to(command, good()))
    # One place of each kind, since a list's entries and a table's cards are read alike.
    places = {_kind_of(path): (record, path) for record in good() for path in places_in(record)}
    spoilt = [replaced(*place, value) for place in places.values() for value in AWKWARD]
    answers = _answers_to(command, spoilt)
    assert len(answers) == len(spoilt)
    assert all(field in answer or answer["error"] for answer in answers)


def _answers_to(command, records):
    return answers_of(command, "\n".join(map(json.dumps, records)).encode())


def _kind_of(path):
    steps = pairwise(("", *path))
    return tuple("*" if isinstance(key, int) or above == "cards" else key for above, key in steps)


@pytest.mark.parametrize("command", RECORDS)
@fuzzed
@given(data=st.data())
def test_a_damaged_record_gets_one_answer(command, data):
    good, field = RECORDS[command]
    record = data.draw(damaged(st.sampled_from(good())))
    [answer] = _answers_to(command, [record])
    assert field in answer or answer["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@settings(fuzzed, max_examples=100)
@given(data=st.data())
def test_a_garbled_file_of_records_is_answered_or_refused(encoding, data):
    file = st.sampled_from(match_records()).map(lambda record: json.dumps(record).encode(encoding))
    assert all("ok" in answer for answer in answers_of("replay", data.draw(garbled(file))))


# Lists


@fuzzed
@given(data=st.data())
def test_a_garbled_deck_list_gives_known_cards_and_problems(db, data):
    cards = catalogue()
    good = [deck_lists.format_list(deck.name, deck.counts, cards) for deck in starters()]
    text = data.draw(garbled(st.sampled_from([*good, "Lunge x3\n- 2x Parry\nFoil (1)"])))
    pasted = deck_lists.parse_list(text, cards)
    assert all(card in cards and count > 0 for card, count in pasted.counts.items())
    assert_can_be_shown(pasted)


def entrant_lists():
    files = sorted((ROOT / "tests/cases/entrants").iterdir())
    return [file.read_bytes() for file in files if file.suffix != ".json"]


@fuzzed
@given(garbled(st.sampled_from(entrant_lists())))
def test_a_garbled_entrant_list_gives_names_or_is_refused(data):
    with suppress(Refusal):
        listed = read_entrants(data)
        assert all(0 < len(entrant.name) <= MAX_NAME_LENGTH for entrant in listed.entrants)
        assert_can_be_shown(listed)


@pytest.mark.both_databases
@fuzzed
@given(data=garbled(st.just(f"code,card,count\n{CODE},queen,2\nHUZZAH-1,The Queen,1\n".encode())))
def test_a_garbled_list_of_codes_or_of_cards_is_previewed_or_refused(user, data):
    Character.objects.get_or_create(slug="queen", name="The Queen")
    with suppress(Refusal):
        assert_can_be_shown(preview_codes(data))
    with suppress(Refusal):
        assert_can_be_shown(preview_cards(user_id=user.pk, data=data))


# Frames

FRAMES = st.sampled_from(
    [
        {"type": "move", "seq": 3, "move": {"do": "discard", "cards": ["wild"]}},
        {"type": "say", "phrase": "hello"},
        {"type": "ping"},
    ]
)


@fuzzed
@given(damaged(FRAMES).map(json.dumps) | garbled(FRAMES.map(json.dumps)))
def test_a_damaged_frame_is_a_message_or_is_malformed(text):
    with suppress(Malformed):
        assert isinstance(read_message(text), MoveMessage | Say | Ping)


def test_the_real_socket_refuses_an_awkward_value_anywhere_in_a_move_and_plays_on(new_site):
    tokens = new_site.make_users("Robin", "Marian", "Tuck", "Much")
    site = new_site.start()
    for game, pair_of in [("fmsf", tokens[:2]), ("fencing", tokens[2:])]:
        with seated(site, open_match(site, pair_of, game=game), pair_of) as players:
            mover = next(p for p in players if p.view["seat"] in p.view["awaited"])
            good = {"type": "move", "seq": 0, "move": max(mover.view["moves"], key=len)}
            for path in places_in(good):
                for value in AWKWARD:
                    if not _may_be_legal(value):
                        _send_until_read(mover, replaced(good, path, value), answer="refused")
            _send_until_read(mover, good, answer="view")
            assert mover.view["seq"] == 1


def _may_be_legal(value):
    return value == [] or (type(value) is int and value == 0)


def _send_until_read(player, frame, *, answer):
    """Past the limit on its rate, a frame is turned away unread."""
    while True:
        player.socket.send(json.dumps(frame))
        reply = player.receive("view", "refused")
        if "too many messages" not in reply.get("reason", ""):
            assert reply["type"] == answer, frame
            return
