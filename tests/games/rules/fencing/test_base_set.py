"""Each card's printed text, and that it does what that says. A test is named for its card."""

import pytest

from games.rules.fencing.base_set import BASE_SET, CORE
from games.rules.fencing.cards.card_text import face
from tests.support.fencing_scripts import FILLER, FOILS, Bout, fence, refusal

TEXTS = {}
AHEAD, BEHIND = (1, 0), (0, 1)
FIVE_CARDS = "lunge parry>0 - riposte>1 parry>2 - riposte>3"


def says(text):
    def note(test):
        TEXTS[test.__name__.removeprefix("test_").replace("_", "-")] = text
        return test

    return note


@pytest.mark.parametrize("card", BASE_SET)
def test_every_card_has_a_test_of_the_text_that_it_prints(card):
    assert face(BASE_SET[card])["text"] == TEXTS[card]


def test_the_set_is_large_and_serves_every_type():
    types = [data["type"] for data in BASE_SET.values()]
    assert len({data["name"] for data in BASE_SET.values()}) == len(BASE_SET) >= 60
    assert types.count("director") >= 12
    assert len(set(types)) == 6
    assert min(map(types.count, types)) >= 5
    assert all(data["flavour"] and data["art"] == card for card, data in BASE_SET.items())
    assert set(CORE) <= set(BASE_SET)


def armed(weapon):
    return {"weapons": (f"{weapon} foil foil", FOILS)}


# Basic Moves


@says("Opens only. An attack.")
def test_lunge():
    assert fence("lunge").scores == [1, 0]
    assert refusal("lunge lunge>0") == "Lunge only opens an exchange."


@says("Lay on an attack of theirs. Cancels it.")
def test_parry():
    assert fence("lunge parry>0").scores == [0, 0]
    assert refusal("lunge - parry>0") == "Parry goes on an attack of theirs."
    assert refusal("bout-committee parry>0") == "Parry goes on an attack of theirs."


@says("Lay on your own Parry that has had no Riposte. An attack.")
def test_riposte():
    assert fence("lunge parry>0 - riposte>1").scores == [0, 1]
    assert "your own Parry" in refusal("lunge parry>0 riposte>1")
    assert "already had" in refusal("lunge parry>0 - riposte>1 miss>2 riposte>1")


@says("Opens only. An attack. No Parry can answer this. Discard your 2 oldest cards.")
def test_feint():
    bout = fence("feint", holding=("miss parry lunge", ""))
    assert (bout.scores, bout.hand[0], bout.decks) == ([1, 0], "lunge", [17, 20])
    assert refusal("feint circular-parry>0") == "No Parry can answer Feint."


@says("Lay on a Parry of theirs. Cancels it. Counts as a Feint.")
def test_disengage():
    assert fence("lunge parry>0 disengage>1").scores == [1, 0]
    assert fence("lunge parry>0 disengage>1 stop-hit>2").scores == [0, 1]


@says("Opens only. An attack. Counts as a Lunge. They discard a Parry, if they hold one.")
def test_beat_attack():
    bout = fence("beat-attack", holding=("", "miss bind parry"))
    assert (bout.scores, bout.view(1)["hand"][:2]) == ([1, 0], ["miss", "parry"])
    assert fence("beat-attack").decks == [19, 20]
    assert fence("beat-attack", director="blind-to-lunges").scores == [0, 0]


@says("Opens only. An attack. Counts as a Lunge. If you score, draw 1 card beyond a full hand.")
def test_balestra():
    assert fence("balestra").hand_sizes == [8, 7]
    assert fence("balestra", director="blind-to-lunges").hand_sizes == [7, 7]


@says("Opens only. An attack. If you score, you take the next turn.")
def test_fleche():
    assert (fence("fleche").scores, fence("fleche").turn) == ([1, 0], 0)
    assert fence("fleche swearing>0").turn == 1


@says("Opens, only while you are behind. An attack. No Parry can answer this.")
def test_flick():
    assert fence("flick", scores=BEHIND).scores == [1, 1]
    assert refusal("flick") == "Flick can be laid only while you are behind."
    assert refusal("flick parry>0", scores=BEHIND) == "No Parry can answer Flick."


@says("Opens, only while you are behind. An attack. If you score, you get an extra touch.")
def test_toe_touch():
    assert fence("toe-touch", scores=BEHIND).scores == [2, 1]
    assert fence("toe-touch swearing>0", scores=BEHIND).scores == [0, 1]
    assert "behind" in refusal("toe-touch")


@says("Opens only. An attack. No attack can answer this.")
def test_point_in_line():
    assert fence("point-in-line").scores == [1, 0]
    assert refusal("point-in-line counter-attack>0") == "No attack can answer Point in Line."


@says("Opens, or lay on a Feint or a Flèche of theirs. Cancels the card under it. An attack.")
def test_stop_hit():
    assert fence("stop-hit").scores == [1, 0]
    assert fence("fleche stop-hit>0").scores == fence("feint stop-hit>0").scores == [0, 1]
    assert "a Feint or a Flèche" in refusal("lunge stop-hit>0")


@says("Lay on an attack of theirs. An attack.")
def test_counter_attack():
    assert fence("lunge counter-attack>0").scores == [1, 0]
    assert fence("lunge counter-attack>0 - miss>0").scores == [0, 1]


@says("Lay on a Parry of theirs that has had no Riposte. An attack.")
def test_remise():
    assert fence("lunge parry>0 remise>1").scores == [1, 0]
    assert "already had a Riposte" in refusal("lunge parry>0 - riposte>1 remise>1")


@says("Lay on an attack of theirs. Cancels it. Counts as a Parry. No Feint can answer this.")
def test_circular_parry():
    assert fence("lunge circular-parry>0 - riposte>1").scores == [0, 1]
    assert "No Feint" in refusal("lunge circular-parry>0 disengage>1")


@says(
    "Lay on an opening attack of theirs. Cancels it. Counts as a Parry. "
    "They discard their oldest card."
)
def test_bind():
    bout = fence("lunge bind>0 - riposte>1", holding=("miss parry", ""))
    assert (bout.scores, bout.hand[0]) == ([0, 1], "parry")
    assert "opening attack" in refusal("lunge counter-attack>0 bind>1")


@says(
    "Lay on your own Parry that has had no Riposte. An attack. Counts as a Riposte. "
    "No Parry can answer this."
)
def test_flying_riposte():
    assert fence("lunge parry>0 - flying-riposte>1").scores == [0, 1]
    assert "No Parry" in refusal("lunge parry>0 - flying-riposte>1 parry>2")
    assert "already had" in refusal("lunge parry>0 - flying-riposte>1 - riposte>1")


@says("Lay on an answering attack of theirs. Cancels it. An attack. Counts as a Riposte.")
def test_counter_riposte():
    script = "lunge parry>0 - riposte>1 counter-riposte>2"
    assert fence(script).scores == [1, 0]
    assert fence(script, director="loves-a-riposte").scores == [2, 0]
    assert "answering attack" in refusal("lunge counter-riposte>0")


@says("Lay on an opening attack of theirs. Cancels it. Discard 1 card off your draw pile.")
def test_retreat():
    bout = fence("feint retreat>0")
    assert (bout.scores, bout.decks) == ([0, 0], [19, 18])


@says("Lay on a Lunge or a Flèche of theirs, only while you are behind. Cancels it. An attack.")
def test_passata_sotto():
    for attack in ("lunge", "fleche"):
        assert fence(f"{attack} passata-sotto>0", scores=AHEAD).scores == [1, 1]
    assert "behind" in refusal("lunge passata-sotto>0")


# Actions


@says("Lay on a Swearing of theirs. Cancels it.")
def test_director_didnt_hear():
    bout = fence("lunge swearing>0 director-didnt-hear>1")
    assert (bout.scores, bout.penalties) == ([1, 0], [0, 0])
    assert "a Swearing of theirs" in refusal("lunge director-didnt-hear>0")


@says(
    "Opens only. The three Director cards go under the set-aside ones, "
    "and the top three are turned up."
)
def test_bout_committee():
    assert fence("bout-committee").director == ["deaf-ear", "loves-a-show", "old-school"]
    few = fence("bout-committee", director="no-running eagle-eye", aside="deaf-ear")
    assert few.director == ["deaf-ear", "no-running", "eagle-eye"]


@says("Opens only. The first Director card is replaced. You take the next turn.")
def test_polite_question():
    bout = fence("polite-question", director="no-running eagle-eye")
    assert (bout.director, bout.turn) == (["eagle-eye", "by-the-book", "deaf-ear"], 0)


@says("Lay on a Dirty Trick of theirs. Cancels it.")
def test_video_replay():
    bout = fence("lunge blade-snaps>0 video-replay>1")
    assert (bout.scores, bout.weapons) == ([1, 0], [3, 3])


@says("Lay on a Dirty Trick of theirs. They are penalised.")
def test_i_saw_that():
    bout = fence("lunge miss>0 i-saw-that>1", director="deaf-ear")
    assert (bout.scores, bout.penalties) == ([0, 0], [0, 1])


@says(
    "Lay on a Dirty Trick of theirs, only while they have two or more penalties. "
    "They get a black card and lose."
)
def test_black_card():
    bout = fence("lunge miss>0 black-card>1", penalties=(0, 2), scores=(1, 4))
    assert (bout.winners, bout.ended, bout.scores) == ([0], "forfeit", [1, 4])
    assert "two or more" in refusal("lunge miss>0 black-card>1", penalties=(2, 1))


@says("Lay on an answering attack of theirs. Cancels it. No Dirty Trick can answer this.")
def test_halt():
    assert fence("lunge parry>0 - riposte>1 halt>2").scores == [0, 0]
    assert "No Dirty Trick" in refusal("lunge parry>0 - riposte>1 halt>2 swearing>3")


@says("Opens only. One of your penalties is forgiven. You take the next turn.")
def test_salute():
    bout = fence("salute", penalties=(2, 1))
    assert (bout.penalties, bout.turn) == ([1, 1], 0)
    assert fence("salute").penalties == [0, 0]


@says("Opens only. Take the next attack from your draw pile. You take the next turn.")
def test_ask_the_coach():
    bout = fence("ask-the-coach", decks=("miss parry fleche lunge", ""))
    assert (bout.hand, bout.turn) == ([FILLER] * 6 + ["fleche"], 0)
    assert fence("ask-the-coach", decks=("miss", "")).hand[-1] == "miss"


@says("Opens only. Draw 3 cards beyond a full hand.")
def test_water_break():
    assert fence("water-break").hand_sizes == [10, 7]


@says("Opens only. Mend your first broken weapon. You take the next turn.")
def test_visit_the_armourer():
    bout = fence("visit-the-armourer", broken=((0, 1), (0,)))
    assert [weapon["broken"] for weapon in bout.view()["weapons"][0]] == [False, True, False]
    assert (bout.weapons, bout.turn) == ([2, 2], 0)


@says("Opens only. Their oldest Relic is discarded. You take the next turn.")
def test_kit_inspection():
    bout = fence("kit-inspection", relics=("old-maestro", "priority rusty-lame"))
    assert (bout.relics, bout.turn) == ([["old-maestro"], ["rusty-lame"]], 0)


@says(
    "Opens, only while you are ahead. Discard 3 cards off your draw pile. You take the next turn."
)
def test_tie_a_shoelace():
    bout = fence("tie-a-shoelace", scores=AHEAD)
    assert (bout.decks, bout.turn) == ([16, 20], 0)
    assert fence("tie-a-shoelace", scores=AHEAD, pile=2).ended == "time"
    assert "ahead" in refusal("tie-a-shoelace")


@says("Opens, only while you are behind. They lose a touch.")
def test_appeal():
    assert fence("appeal", scores=(1, 4)).scores == [1, 3]
    assert "behind" in refusal("appeal", scores=(4, 4))


@says("Lay on a Parry of theirs. Take the next attack from your draw pile. You take the next turn.")
def test_second_intention():
    bout = fence("lunge parry>0 second-intention>1", decks=("miss miss fleche", ""))
    assert (bout.scores, bout.hand[-2:], bout.turn) == ([0, 0], ["fleche", "miss"], 0)


@says(
    "Lay on a Basic Move of theirs. They discard a Parry, if they hold one. "
    "Draw 1 card beyond a full hand."
)
def test_appel():
    bout = fence("lunge appel>0", holding=("parry", ""))
    assert (bout.scores, bout.hand, bout.hand_sizes) == ([1, 0], [FILLER] * 7, [7, 8])


# Dirty Tricks


@says("Lay on an attack of theirs. Cancels it.")
def test_hit_director():
    assert fence("lunge hit-director>0").scores == [0, 0]
    assert "cannot open" in refusal("hit-director")


@says("Lay on an attack or a Hit Director of theirs. Cancels it.")
def test_miss():
    assert fence("lunge miss>0").scores == [0, 0]
    assert fence("lunge hit-director>0 miss>1").scores == [1, 0]
    assert "an attack or a Hit Director" in refusal("lunge miss>0 miss>1")


@says("Lay on any card of theirs. They are penalised.")
def test_swearing():
    bout = fence("bout-committee swearing>0")
    assert (bout.penalties, bout.director[0]) == ([1, 0], "deaf-ear")
    assert refusal("lunge - swearing>0") == "Swearing goes on any card of theirs."


@says("Lay on an attack of theirs. Cancels it. Their first working weapon breaks.")
def test_blade_snaps():
    bout = fence("lunge blade-snaps>0", broken=((0,), ()))
    assert [weapon["broken"] for weapon in bout.view()["weapons"][0]] == [True, True, False]
    assert (bout.scores, bout.weapons) == ([0, 0], [1, 3])


@says("Lay on an opening attack of theirs. Cancels it. They discard an attack, if they hold one.")
def test_body_cord_fails():
    bout = fence("lunge body-cord-fails>0", holding=("parry riposte fleche", ""))
    assert (bout.scores, bout.hand[:2]) == ([0, 0], ["parry", "fleche"])


@says("Lay on an attack of theirs. Cancels it. No card can answer this. You are penalised.")
def test_corps_a_corps():
    bout = fence("lunge corps-a-corps>0")
    assert (bout.scores, bout.penalties) == ([0, 0], [0, 1])
    assert "No card can answer" in refusal("lunge corps-a-corps>0 video-replay>1")


@says("Lay on a Lunge or a Riposte of theirs. Cancels it. Draw 1 card beyond a full hand.")
def test_cover_target():
    bout = fence("lunge cover-target>0")
    assert (bout.scores, bout.hand_sizes) == ([0, 0], [7, 8])
    assert fence("lunge parry>0 - riposte>1 cover-target>2").scores == [0, 0]
    assert "a Lunge or a Riposte" in refusal("fleche cover-target>0")


@says("Lay on a Parry or a Dirty Trick of theirs, only while you are not ahead. An attack.")
def test_hit_the_floor():
    for answer in ("parry", "miss"):
        assert fence(f"lunge {answer}>0 hit-the-floor>1").scores == [1, 0]
    assert "not ahead" in refusal("lunge miss>0 hit-the-floor>1", scores=AHEAD)


@says(
    "Lay on your own attack. "
    "If you score, you take the next turn, and they discard their 2 oldest cards."
)
def test_victory_scream():
    bout = fence("lunge - victory-scream>0")
    assert (bout.turn, bout.decks) == (0, [18, 18])
    bout = fence("lunge - victory-scream>0 parry>0")
    assert (bout.turn, bout.decks) == (1, [18, 19])


@says("Lay on a Parry or an Action of theirs. Cancels it.")
def test_look_a_squirrel():
    assert fence("lunge parry>0 look-a-squirrel>1").scores == [1, 0]
    assert fence("bout-committee look-a-squirrel>0").director == ["by-the-book"] * 3


@says(
    "Lay on an attack of theirs, only while you are ahead. Cancels it. "
    "Discard 2 cards off your draw pile."
)
def test_sudden_cramp():
    bout = fence("lunge sudden-cramp>0", scores=BEHIND)
    assert (bout.scores, bout.decks) == ([0, 1], [19, 17])
    assert "ahead" in refusal("lunge sudden-cramp>0")


@says("Lay on a Parry of theirs. You are penalised. Their first working weapon breaks.")
def test_tread_on_the_blade():
    bout = fence("lunge parry>0 tread-on-the-blade>1")
    assert (bout.penalties, bout.weapons) == ([1, 0], [3, 2])


@says(
    "Lay on any card of theirs, only while they have a penalty. Counts as a Swearing. "
    "They are penalised. They discard their oldest card."
)
def test_mask_toss():
    bout = fence("lunge mask-toss>0", penalties=(1, 0))
    assert (bout.scores, bout.penalties, bout.decks) == ([0, 1], [2, 0], [18, 19])
    assert fence("lunge mask-toss>0 director-didnt-hear>1", penalties=(1, 0)).scores == [1, 0]
    assert "they have a penalty" in refusal("lunge mask-toss>0")


@says("Lay on any card of theirs. They discard their 3 oldest cards.")
def test_smelly_glove():
    bout = fence("lunge smelly-glove>0", holding=("parry parry parry miss", ""))
    assert (bout.scores, bout.hand[0], bout.decks) == ([1, 0], "miss", [16, 19])


# Relics


@says("Wins a level bout at time. Any Priority already in play is discarded.")
def test_priority():
    bout = fence("priority", relics=("", "priority old-maestro"), pile=1)
    assert (bout.relics, bout.winners) == ([["priority"], ["old-maestro"]], [0])
    assert fence("priority", relics=("priority", "")).relics == [["priority"], []]
    assert fence("priority", scores=BEHIND, pile=1).winners == [1]


@says("Your hand holds 1 card more.")
def test_lucky_socks():
    assert fence("lucky-socks").hand_sizes == [8, 7]


@says(
    "When your weapon would break, use this up instead. "
    "When you score, mend your first broken weapon."
)
def test_roll_of_tape():
    bout = fence("lunge blade-snaps>0", relics=("roll-of-tape", ""))
    assert (bout.weapons, bout.relics) == ([3, 3], [[], []])
    assert fence("lunge", relics=("roll-of-tape",) * 2, broken=((0,), (0,))).weapons == [3, 2]


@says("When you would get a yellow or red card, use this up instead.")
def test_note_from_home():
    bout = fence("lunge swearing>0", relics=("note-from-home", ""))
    assert (bout.scores, bout.penalties, bout.relics) == ([1, 0], [0, 0], [[], []])
    twice = fence("lunge swearing>0 - swearing>0", relics=("note-from-home", ""))
    assert twice.penalties == [1, 0]


@says("When their attack would score, use this up instead.")
def test_rusty_lame():
    bout = fence("lunge", relics=("rusty-lame", "rusty-lame rusty-lame"))
    assert (bout.scores, bout.relics) == ([0, 0], [["rusty-lame"], ["rusty-lame"]])


@says("The Director always gives your attack.")
def test_old_maestro():
    assert fence("lunge", director="blind-to-lunges", relics=("old-maestro", "")).scores == [1, 0]
    assert fence("lunge", director="blind-to-lunges", relics=("", "old-maestro")).scores == [0, 0]


@says("Their hand holds 1 card fewer.")
def test_noisy_parents():
    bout = fence("noisy-parents")
    assert bout.hand_sizes == [7, 7]
    assert bout.discard(4).hand_sizes == [7, 6]


@says("When they score, take the next attack from your draw pile.")
def test_club_mascot():
    bout = fence("lunge", relics=("club-mascot",) * 2, decks=("miss fleche",) * 2)
    assert (bout.hand[-1], bout.view(1)["hand"][7:]) == ("miss", ["fleche"])


@says("When you score, you get an extra touch, and this is used up.")
def test_emergency_banana():
    bout = fence("lunge", relics=("emergency-banana",) * 2)
    assert (bout.scores, bout.relics) == ([2, 0], [[], ["emergency-banana"]])


@says("While they are ahead, they cannot lay a Dirty Trick.")
def test_dog_eared_rule_book():
    book = ("dog-eared-rule-book", "")
    assert "because of Dog-Eared Rule Book" in refusal("lunge miss>0", relics=book, scores=BEHIND)
    assert fence("lunge miss>0", relics=book).scores == [0, 0]


# Directors


@says("No effect.")
def test_by_the_book():
    bout = fence("lunge swearing>0 swearing>1", director="by-the-book")
    assert (bout.scores, bout.penalties) == ([0, 0], [1, 1])


@says("Swearing draws no penalty.")
def test_deaf_ear():
    bout = fence("lunge swearing>0", director="deaf-ear")
    assert (bout.scores, bout.penalties) == ([1, 0], [0, 0])


@says("A Lunge is not given.")
def test_blind_to_lunges():
    assert fence("lunge counter-attack>0", director="blind-to-lunges").scores == [0, 0]
    assert fence("lunge parry>0 - riposte>1", director="blind-to-lunges").scores == [0, 1]


@says("A Riposte scores two touches.")
def test_loves_a_riposte():
    assert fence("lunge parry>0 - riposte>1", director="loves-a-riposte").scores == [0, 2]
    assert fence("lunge", director="loves-a-riposte").scores == [1, 0]


@says("A Flèche is penalised if it stands.")
def test_no_running():
    bout = fence("fleche", director="no-running")
    assert (bout.scores, bout.penalties) == ([0, 0], [1, 0])
    assert fence("fleche parry>0", director="no-running").penalties == [0, 0]


@says("For a fencer who is ahead, a Dirty Trick is penalised if it stands.")
def test_eagle_eye():
    assert fence("lunge miss>0", director="eagle-eye", scores=BEHIND).penalties == [0, 1]
    assert fence("lunge miss>0", director="eagle-eye").penalties == [0, 0]


@says("The last standing attack has right of way, not the earliest.")
def test_short_memory():
    assert fence("lunge counter-attack>0", director="short-memory").scores == [0, 1]


@says("For a fencer who is behind, their hand holds 2 cards more.")
def test_soft_spot():
    assert fence("lunge", director="soft-spot").hand_sizes == [7, 9]


@says("For a fencer with a penalty, their hand holds 2 cards fewer.")
def test_holds_a_grudge():
    bout = Bout(director="holds-a-grudge", penalties=(1, 0))
    assert bout.discard(4).discard(4).hand_sizes == [5, 7]


@says("A fencer's first penalty is already a red card.")
def test_lost_the_yellow_card():
    assert fence("lunge swearing>0", director="lost-the-yellow-card").scores == [0, 1]


@pytest.mark.parametrize(
    ("director", "before", "cards"),
    [
        ("", 0, ["yellow"]),
        ("", 1, ["yellow", "red"]),
        ("lost-the-yellow-card", 0, ["red"]),
        ("lost-the-yellow-card", 1, ["yellow", "red"]),
        ("three-strikes", 2, ["yellow", "red", "black"]),
    ],
)
def test_a_penalty_keeps_the_colour_that_it_was_shown_in(director, before, cards):
    bout = fence("lunge swearing>0", director=director, penalties=(before, 0))
    assert bout.penalty_cards == [cards, []]


@says("A fencer's third penalty is a black card, and loses.")
def test_three_strikes():
    bout = fence("lunge swearing>0", director="three-strikes", penalties=(2, 0), scores=(4, 1))
    assert (bout.winners, bout.ended, bout.scores) == ([1], "forfeit", [4, 1])
    assert fence("lunge swearing>0", director="three-strikes", penalties=(1, 0)).ended is None


@says("A fencer's discard turn of fewer than 3 cards is penalised.")
def test_wants_lunch():
    assert Bout(director="wants-lunch").discard(2).discard(3).penalties == [1, 0]


@says("Once the pile has five cards, an attack is not given.")
def test_lost_the_thread():
    assert fence(FIVE_CARDS, director="lost-the-thread").scores == [0, 0]
    four = "lunge parry>0 - riposte>1 counter-riposte>2"
    assert fence(four, director="lost-the-thread").scores == [1, 0]


@says("Once the pile has five cards, an attack scores two touches.")
def test_loves_a_show():
    assert fence(FIVE_CARDS, director="loves-a-show").scores == [2, 0]
    assert fence("lunge", director="loves-a-show").scores == [1, 0]


@says("A fencer cannot lay a Feint.")
def test_old_school():
    assert refusal("feint", director="old-school") == "Feint cannot be laid, because of Old School."
    assert "Old School" in refusal("lunge parry>0 disengage>1", director="old-school")


@says("No Dirty Trick can answer an opening attack.")
def test_attackers_friend():
    assert "Attacker's Friend" in refusal("lunge miss>0", director="attackers-friend")
    assert fence("lunge parry>0 - riposte>1 miss>2", director="attackers-friend").scores == [0, 0]
    assert fence("lunge - victory-scream>0", director="attackers-friend").turn == 0


@says("An attack earns the next turn if it scores.")
def test_carried_away():
    assert fence("lunge", director="carried-away").turn == 0
    assert fence("lunge parry>0", director="carried-away").turn == 1


# Weapons


@says("No effect.")
def test_foil():
    bout = fence("lunge", **armed("foil"))
    assert (bout.scores, bout.weapons, bout.hand_sizes, bout.turn) == ([1, 0], [3, 3], [7, 7], 1)


@says("No Parry can answer your answering attack. Your hand holds 1 card fewer.")
def test_epee():
    assert "because of Épée" in refusal("lunge parry>0 remise>1 parry>2", **armed("epee"))
    assert Bout(**armed("epee")).hand_sizes == [6, 7]


@says("Your opening attack earns the next turn if it scores. Your hand holds 1 card fewer.")
def test_sabre():
    bout = fence("lunge", **armed("sabre"))
    assert (bout.turn, bout.hand_sizes) == (0, [6, 7])
    assert fence("lunge parry>0 remise>1", **armed("sabre")).turn == 1


@says("No card can answer your Parry. You cannot lay a Flèche.")
def test_pistol_grip():
    grip = (FOILS, "pistol-grip")
    assert "Pistol Grip" in refusal("lunge parry>0 disengage>1", weapons=grip)
    assert fence("lunge parry>0 - riposte>1", weapons=grip).scores == [0, 1]
    assert "Pistol Grip" in refusal("fleche", **armed("pistol-grip"))


@says("Your hand holds 1 card more. While you are ahead, you cannot lay a Riposte.")
def test_french_grip():
    grip, script = (FOILS, "french-grip"), "lunge parry>0 - riposte>1"
    bout = fence(script, weapons=grip)
    assert (bout.scores, bout.hand_sizes) == ([0, 1], [7, 8])
    assert "French Grip" in refusal(script, weapons=grip, scores=BEHIND)


@says("No Parry can answer your Lunge. When you score, your first working weapon breaks.")
def test_club_loaner():
    assert "Club Loaner" in refusal("lunge parry>0", **armed("club-loaner"))
    assert fence("lunge", **armed("club-loaner")).weapons == [2, 3]
    assert fence("lunge miss>0", **armed("club-loaner")).weapons == [3, 3]


@says("Your attack scores two touches. When you score, your first working weapon breaks.")
def test_grandads_rapier():
    bout = fence("lunge", **armed("grandads-rapier"))
    assert (bout.scores, bout.weapons) == ([2, 0], [2, 3])
    assert fence("lunge", weapons=("foil grandads-rapier", FOILS)).scores == [1, 0]
    script = "lunge parry>0 tread-on-the-blade>1 riposte>1"
    broken_already = fence(script, weapons=(FOILS, "grandads-rapier foil foil"))
    assert (broken_already.scores, broken_already.weapons) == ([0, 2], [3, 2])


@says("No Dirty Trick can answer your Lunge. You cannot lay Swearing.")
def test_maraging_blade():
    assert "Maraging Blade" in refusal("lunge blade-snaps>0", **armed("maraging-blade"))
    assert "Maraging Blade" in refusal("lunge parry>0 swearing>1", **armed("maraging-blade"))
