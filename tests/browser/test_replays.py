import json
import re
from random import Random

from playwright.sync_api import expect

from games.rules.fmsf.cards import cards_for
from tests.support import characters, fencing_bouts
from tests.support.axe import assert_accessible
from tests.support.browser_actions import DESKTOP, assert_fits_the_screen, press

NAMES = ["Ada", "Bartholomew the Very Bold", "Cleo", "Dmitri", "Eowyn", "Fitz", "Gwen", "Hal"]

STORE = """
from django.utils import timezone
match = Match.objects.create(status="over", ended_at=timezone.now(), seq=len({moves}), **{facts})
for number, name in enumerate({names}):
    match.seats.create(number=number, user=User.objects.get_or_create(username=name)[0])
for seq, record in enumerate({moves}):
    match.moves.create(seq=seq, record=record)
print(match.pk)
"""


def store(site, moves, **facts):
    """The id of a finished match."""
    seats = len(facts["scores"])
    code = STORE.format(moves=moves, names=NAMES[:seats], facts=facts | {"seat_count": seats})
    return site.shell(code).strip()


def eight_seat_match():
    """Played at random to its end. Returns its set-up, its moves and each position's hands."""
    engine, rng = characters.engine, Random(5)
    fighters = [f"fighter{seat}" for seat in range(8)]
    deck = rng.sample(cards_for(8), len(cards_for(8)))
    setup = {
        "seats": 8,
        "first": 0,
        "deck": deck,
        "to": 2,
        "characters": characters.cast(*fighters),
    }
    states, moves = [engine.start(setup)], []
    while not engine.result(state := states[-1]):
        if not (move := engine.chance_move(state, rng)):
            options = engine.legal_moves(state, engine.awaited(state)[0])
            move = options[0] if state.phase == "pick" else rng.choice(options)
        moves.append(move.record())
        states.append(engine.apply(state, move))
    return setup, moves, [engine.reveal(state) for state in states]


def hands_on(page):
    return page.locator("#hands button").evaluate_all(
        """seats => seats.map((seat) =>
            [...seat.querySelectorAll("fight-card")].map((card) => card.getAttribute("card")))"""
    )


def test_eight_hands_are_stepped_through_shared_and_saved_on_a_phone(site, visitor):
    setup, moves, positions = eight_seat_match()
    end = positions[-1]
    facts = {"scores": end["scores"], "winners": end["winners"], "ending": end["ended"]}
    match = store(site, moves, game="fmsf", setup=setup, characters="all", **facts)
    page = visitor()
    caption = page.locator("#caption")

    def expect_move(number):
        expect(caption).to_contain_text(f"Move {number} of {len(moves)}:")
        assert hands_on(page) == positions[number]["hands"]

    page.goto(f"/matches/{match}/replay/?move=nonsense")
    expect(caption).to_contain_text("Ada leads first")
    assert hands_on(page) == positions[0]["hands"]
    for part in ("#hand-0", "#hand-7", "#next"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert_fits_the_screen(page)

    press(page, "Next")
    expect(caption).to_contain_text("Ada picks Fighter0.")
    page.locator("#hand-0").click()
    expect(page.get_by_role("dialog")).to_contain_text("Fighter0")
    press(page, "Back to the replay")
    page.get_by_role("slider").fill("12")
    expect_move(12)
    press(page, "Back")
    expect_move(11)

    # The table never shows a Grapple before its deal, but a replay does.
    grapples = [seq + 1 for seq, move in enumerate(moves) if move["do"] == "grapple"]
    page.get_by_role("slider").fill(str(grapples[1]))
    expect(page.locator("#fight h2")).to_have_text("Grapple!")
    press(page, "Next")
    expect_move(grapples[1] + 1)
    expect(caption).to_contain_text("dealt out")

    point = 1 + [move["do"] for move in moves].index("yield")
    page.locator("#moves .scoring").first.click()
    expect_move(point)
    expect(caption).to_contain_text("scores!")
    assert_accessible(page)

    page.get_by_label("Open it at this move").check()
    friend = visitor()
    friend.goto(page.locator("#link").input_value())
    expect(friend.locator("#caption")).to_have_text(caption.inner_text())

    page.get_by_role("slider").fill(str(len(moves) - 2))
    press(page, "Play")
    expect_move(len(moves))
    winner = NAMES[end["winners"][0]]
    expect(page.locator("#fight")).to_contain_text(f"{winner} wins!")
    expect(page.locator("#autoplay")).to_have_text("Play")

    with page.expect_download() as saved:
        press(page, "Save the record")
    assert json.loads(saved.value.path().read_text())["moves"] == moves

    page.get_by_role("link", name=re.compile(f"{winner} Profile")).click()
    expect(page.locator("#matches li")).to_contain_text("Won")
    expect(page.locator("#opponents tbody tr")).to_have_count(7)
    assert_fits_the_screen(page)
    assert_accessible(page)
    page.locator("#matches li a").click()
    expect(caption).to_contain_text("Start")


def test_a_tied_bout_and_its_sudden_death_are_followed_by_keyboard(site, visitor):
    bout = {"game": "fencing", "setup": fencing_bouts.stacked(), "scores": [0, 0]}
    tie = store(site, fencing_bouts.LEVEL_AT_TIME, **bout, winners=[0, 1], ending="time")
    moves = fencing_bouts.PUBLISHED_EXAMPLE
    passes = [{"seat": seat, "do": "pass"} for seat in (1, 0)]
    store(site, moves + passes, **bout, winners=[1], ending="resignation", settles_id=tie)
    page = visitor(DESKTOP)
    caption, keys = page.locator("#caption"), page.keyboard

    page.goto(f"/matches/{tie}/replay/")
    expect(page.locator("#piste")).to_contain_text("Today\u2019s Director")
    keys.press("End")
    expect(caption).to_contain_text("All level!")
    page.locator("#sequel").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Replay: sudden death")
    expect(page.locator("#hand-1")).to_have_accessible_name(re.compile("holds .*Riposte"))

    keys.press("ArrowRight")
    expect(caption).to_contain_text("Ada opens with Lunge.")
    page.locator("#moves [aria-current]").focus()
    for _ in moves[1:]:
        keys.press("ArrowDown")
    expect(page.locator("#moves [aria-current]")).to_be_focused()
    expect(page.locator("#piste .laid")).to_have_count(8)
    expect(page.locator("#hand-1")).not_to_have_accessible_name(re.compile("Riposte"))
    page.wait_for_url(re.compile(rf"\?move={len(moves)}$"))
    assert_accessible(page)

    page.locator("#laid-2").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Riposte")
    keys.press("Escape")
    keys.press("End")
    expect(caption).to_contain_text("Ada gives up.")
    keys.press("ArrowLeft")
    expect(page.locator(".ruling.call")).to_contain_text("Director\u2019s call")

    press(page, "Replay the tie that led to this")
    page.wait_for_url(f"**/matches/{tie}/replay/")
