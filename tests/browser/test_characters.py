import re
from random import Random

import pytest
from playwright.sync_api import expect

from binder.abilities.card_text import describe_ability
from binder.abilities.vocabulary import EFFECTS
from tests.support import stacked_decks
from tests.support.browser_actions import (
    DESKTOP,
    assert_fits_the_screen,
    become_owner,
    match_id,
    pick,
    play_to_the_end,
    press,
    sign_up,
    stack_deck,
    tap,
)
from tests.support.characters import cast, engine, random_cast

HERALD = {"trigger": "grapple", "effect": "lead"}
SWAP = {"trigger": "struck", "effect": "swap", "number": 2, "limit": "discard"}
PEEK = {"trigger": "lead", "effect": "peek", "limit": "twice"}


def open_table(page, characters):
    page.goto("/play/")
    page.get_by_text("More", exact=True).click()
    page.get_by_role("radio", name="None").check()
    page.get_by_role("radio", name=characters).check()
    press(page, "Open the table")
    return match_id(page)


@pytest.fixture
def characters():
    characters = cast("f0 s0", "f1 s1", f0=PEEK, s0=HERALD, f1=SWAP, s1=HERALD)
    for card in characters["cards"].values():
        card |= {"wording": describe_ability(card["ability"]), "colour": "red", "emblem": "helm"}
    characters["cards"]["f1"]["name"] = "<b>F1</b>"
    return characters


def test_two_players_pick_use_and_throw_for_their_characters(site, visitor, characters):
    robin, marian = visitor(), visitor()
    sign_up(robin, "Robin")
    sign_up(marian, "Marian")
    match = open_table(robin, "Starter set only")
    marian.goto(robin.url)
    press(marian, "Take a seat")
    expect(marian.locator("#picker .character")).to_have_count(16)
    assert_fits_the_screen(marian)

    hands = [
        "high/side high/low low/low low/low wild",
        "side/low low/side side/side side/low side/low",
    ]
    stack_deck(site, match, stacked_decks.setup(*hands, then=["grapple"], characters=characters))
    for page in (robin, marian):
        page.reload()
    pick(robin, "F0")
    robin.get_by_role("button", name="Use F0").click()
    press(robin, "See Marian\N{RIGHT SINGLE QUOTATION MARK}s hand")
    expect(robin.locator(".glimpse fight-card")).to_have_count(5)
    tap(robin, "high/side")
    press(robin, "Strike High")
    pick(marian, "<b>F1</b>")
    pick(robin, "S0")
    pick(marian, "S1")

    robin.get_by_role("button", name="Read <b>F1</b> and S1").click()
    expect(robin.get_by_role("dialog")).to_contain_text(describe_ability(SWAP))
    press(robin, "Back to the fight")

    expect(marian.locator("#abilities .usable")).to_be_in_viewport(ratio=1)
    marian.locator("#abilities .usable").click()
    tap(marian, "low/side")
    tap(marian, "side/side")
    press(marian, "Swap 2 cards")
    expect(robin.locator("#story")).to_contain_text(
        "swaps 2 cards with the deck. <b>F1</b> is discarded."
    )
    tap(marian, "grapple")
    press(marian, "Grapple")
    for page in (robin, marian):
        expect(page.locator(".announcement .throws span")).to_have_count(2)
        expect(page.locator("#story")).to_contain_text("Equal claims!")
        expect(page.locator("#story")).to_contain_text("the lead.")


def test_a_card_made_in_the_admin_is_won_by_code_and_played_at_a_table(site, visitor):
    words = "Before you lead, you may swap a card for a Wild in the deck. Once a game."
    owner = visitor(DESKTOP)
    become_owner(owner, site)
    press(owner, "enter a Character")
    owner.get_by_label("Name").press_sequentially("Dame Dagger")
    owner.get_by_label("When", exact=True).select_option(label="Before you lead")
    expect(owner.get_by_label("What happens")).not_to_contain_text("Take the lead")
    owner.get_by_label("What happens").select_option("fetch")
    expect(owner.get_by_label("How many cards")).to_be_hidden()
    owner.get_by_label("How often").select_option(label="Once a game")
    expect(owner.locator(".character")).to_contain_text(words)
    press(owner, "Save")
    owner.goto("/admin/")
    press(owner, "enter an event")
    owner.get_by_label("Name").press_sequentially("Spring Faire")
    press(owner, "Save")
    expect(owner.get_by_text("was added successfully")).to_be_visible()
    code = site.manage("mint_codes", "--event=spring-faire", "--card=dame-dagger", "--count=1")

    fan = visitor()
    sign_up(fan, "Robin")
    fan.goto(f"/r/{code.strip()}")
    press(fan, "Reveal my card")
    expect(fan.locator(".character")).to_contain_text(words)
    open_table(fan, "Binders only")
    press(fan, "Start with bots")
    pick(fan, "Dame Dagger")  # Robin was at a faire last, and so leads.
    fan.get_by_role("button", name="Use Dame Dagger").click()
    fan.locator("#hand .usable").first.click()
    press(fan, "Swap it for a Wild")
    expect(fan.locator("#story")).to_contain_text("Dame Dagger: You find")
    assert re.search("win|tie", play_to_the_end(fan))


def views_with_abilities():
    """From random games: for each effect, a view in which it has fired, and one that offers it."""
    rng, told, offered = Random(0), {}, {}
    choices = {name for name in EFFECTS if {"lead", "struck"} & {*EFFECTS[name].triggers}}
    for _ in range(300):
        setup = engine.shuffle(seats=3, first=0, sudden_death=False, rng=rng)
        state = engine.start(setup | {"characters": random_cast(3, rng)})
        while not engine.result(state) and (set(told), set(offered)) != (set(EFFECTS), choices):
            if chance := engine.chance_move(state, rng):
                state = engine.apply(state, chance)
                continue
            seat = engine.awaited(state)[0]
            view = engine.view_for(state, seat) | {"seat": seat, "players": [{"name": "Pat"}] * 3}
            told |= {fired["effect"]: view for fired in view["cast"]["fired"]}
            for use in [move for move in view["moves"] if move["do"] == "use"]:
                offered[view["cast"]["cards"][use["character"]]["ability"]["effect"]] = view
            state = engine.apply(state, rng.choice(engine.legal_moves(state, seat)))
    assert (set(told), set(offered)) == (set(EFFECTS), choices)
    return [*told.values(), *offered.values()]


def test_the_table_has_words_for_every_effect(site, visitor):
    hashed = site.get("/static/staticfiles.json").json()["paths"]["js/fmsf/words.js"]
    page = visitor()
    page.goto("/rules/")
    said = page.evaluate(
        """async ([script, views]) => {
          const { story, label } = await import(script);
          return views.flatMap((view) => [
            ...story(view).map(({ text }) => text),
            ...view.moves.map((move) => `${label(view, move, { amongMany: false })}`),
          ]);
        }""",
        [f"/static/{hashed}", views_with_abilities()],
    )
    assert len(said) > len(EFFECTS)
    assert [words for words in said if re.search("undefined|null|NaN", words)] == []
