"""The wording of the Director's calls, for one seat or for a spectator."""

from games.rules.fencing.cards.card_text import count_cards, sentence, with_article
from games.rules.fencing.moves import SEATS
from games.rules.fencing.state import Call, Event, State, cancellations, opponent

SIDES = ("Left", "Right")
"""What a Director calls seats 0 and 1."""

_PENALTIES = {
    "yellow": "yellow card for {who} ({card})",
    "red": "red card for {who} ({card}), and so a touch for {rival}",
    "black": "black card for {who} ({card})",
    "unheard": "{about} draws no penalty ({card})",
    "excused": "{card} saves {who} from a penalty",
}
_VERDICTS = {
    "touch": "{whose} {card} lands: touch for {who}",
    "forfeited": "{whose} {card} does not count, because a penalised fencer cannot score",
    "not-given": "{whose} {about} is not given ({card})",
    "escaped": "{whose} {about} would land, but {card} is used up instead",
}
_EFFECTS = {
    "extra-touch": "an extra touch for {who}",
    "annul": "one of {whose} touches is taken away",
    "pardon": "one of {whose} penalties is forgiven",
    "break": "{whose} {about} breaks",
    "weapon-saved": "used up to save {whose} weapon",
    "mend": "{whose} {about} is mended",
    "new-director": "a new Director takes over",
    "nudge-director": "the first Director card is replaced",
    "confiscate": "{whose} {about} is discarded",
    "draw": "up to {cards} extra for {who}",
    "fetch": "{whose} hand gains {a_kind}, if the draw pile has one",
    "rattle": "{whose} hand loses {cards}",
    "tire": "{whose} hand loses {cards}",
    "disarm": "{whose} hand loses {a_kind}, if it holds one",
    "stall": "{whose} draw pile loses {cards}",
    "go-again": "the next turn goes to {who}",
    "use-up": "used up",
}
_CALL_CLAUSES = _PENALTIES | _VERDICTS
_DECISIVE = ("touch", "extra-touch", "red", "black")

_ENDINGS = {
    "touches": "The bout goes to {who}, {score}.",
    "time": "Time! The bout goes to {who}, {score}.",
    "priority": "Time! It is level at {score}, and Priority gives the bout to {who}.",
    "draw": "Time! It is level at {score}, and nobody has Priority.",
    "weapons": "No working weapon is left for {rival}, so the bout goes to {who}.",
    "black-card": "Black card for {rival}. The bout goes to {who}.",
}


class Announcer:
    def __init__(self, state: State, listener: int | None) -> None:
        self.state = state
        if listener is None:
            self.who, self.whose = list(SIDES), [f"{side}'s" for side in SIDES]
        else:
            self.who = ["you" if seat == listener else "your opponent" for seat in SEATS]
            self.whose = ["your" if seat == listener else "their" for seat in SEATS]

    def call(self, call: Call) -> str:
        """Describe the failed attacks, the penalties and the touch in one sentence."""
        clauses = self._stopped_attacks(call) + [
            self._say(_CALL_CLAUSES[event.what], event)
            for event in call.events
            if event.what in _CALL_CLAUSES
        ]
        story = "; ".join(clauses) or "there is no attack"
        is_decisive = any(event.what in _DECISIVE for event in call.events)
        return sentence(story if is_decisive or not call.pile else f"{story}: no touch")

    def notes(self, call: Call) -> list[str]:
        """Describe the cards' other effects."""
        return [
            self._say(f"{{card}}: {_EFFECTS[event.what]}.", event)
            for event in call.events
            if event.what in _EFFECTS
        ]

    def ending(self) -> str:
        if not (ending := self.state.ending):
            return ""
        winner = ending.winners[0]
        scores, loser = self.state.scores, opponent(winner)
        return _ENDINGS[ending.how].format(
            who=self.who[winner], rival=self.who[loser], score=f"{scores[winner]}-{scores[loser]}"
        )

    def _stopped_attacks(self, call: Call) -> list[str]:
        """Describe the last two cancelled attacks. The pile itself shows the rest."""
        return [
            f"{self.whose[call.pile[place].seat]} {call.pile[place].card.name} "
            f"is cancelled by {call.pile[canceller].card.name}"
            for place, canceller in sorted(cancellations(call.pile).items())
            if call.pile[place].card.attack or place == 0
        ][-2:]

    def _say(self, words: str, event: Event) -> str:
        cards = self.state.cards
        return words.format(
            who=self.who[event.seat],
            whose=self.whose[event.seat],
            rival=self.who[opponent(event.seat)],
            card=cards[event.card].name,
            about=event.about and cards[event.about].name,
            cards=count_cards(event.number),
            a_kind=event.kind and with_article(event.kind),
        )
