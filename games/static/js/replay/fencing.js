/** A replay of a fencing bout. */

import { element, show } from "../dom.js";
import { fencingCard } from "../fencing/card.js";
import { readDirector, readFencer, readLaid } from "../fencing/closeup.js";
import { piste } from "../fencing/piste.js";
import { director, scoreBox } from "../fencing/score-box.js";
import { story, verdict, whyFirst } from "../fencing/words.js";
import { nameOf } from "../table/grammar.js";
import { region } from "../table/parts.js";
import { lastWord, openCloseup, startReplay } from "./page.js";
import { handOf, lastMoveOnly } from "./views.js";

const allOf = new Intl.ListFormat("en-GB");
const namesOf = (view, cards) => allOf.format(cards.map((card) => view.faces[card].name));

const isCalled = ({ call, played }) => played.some(({ seq }) => seq === call?.seq);

function lamp(view, seat) {
  if (!isCalled(view)) return "off";
  const { touches, pile, right_of_way } = view.call;
  if (touches[seat]) return "lit";
  return pile[right_of_way]?.seat === seat ? "white" : "off";
}

function openHand(view, seat) {
  const cards = handOf(view, seat).map(({ card, isNew }) =>
    element("span", { class: isNew && "new" }, fencingCard(view.faces[card])),
  );
  return element(
    "button",
    {
      id: `hand-${seat}`,
      class: `open-hand side-${seat}`,
      "data-tap": "hand",
      "data-seat": seat,
      "aria-label": `${nameOf(view, seat)} holds ${namesOf(view, view.hands[seat]) || "nothing"}`,
    },
    cards,
  );
}

function retell(view) {
  const lines = [
    view.seq === 0 && !view.result && { text: whyFirst(view) },
    ...story(lastMoveOnly(view)).reverse(),
    ...view.played.map((move) => move.cards?.length > 0 && { text: `Given up: ${namesOf(view, move.cards)}.` }),
    view.result && lastWord(verdict(view)),
  ];
  return lines.filter(Boolean);
}

function readHand(view, seat) {
  const cards = view.hands[seat].map((card) => fencingCard(view.faces[card]));
  openCloseup(element("h2", {}, `${nameOf(view, seat)}’s hand`), ...cards);
}

/** By the `data-tap` of a button. Each gets the rest of its data. */
const CLOSEUPS = {
  read: readLaid,
  director: (view) => readDirector(view),
  fencer: (view, { seat }) => readFencer(view, Number(seat)),
  hand: (view, { seat }) => readHand(view, Number(seat)),
};

startReplay({
  retell,
  draw(view) {
    const seats = [...view.players.keys()];
    show(region("score-box"), scoreBox(view, seats.map((seat) => lamp(view, seat))));
    show(region("director"), director(view));
    show(region("piste"), piste(view, {}, { isBehind: false, isFresh: isCalled(view) }));
    show(region("hands"), seats.map((seat) => openHand(view, seat)));
    const latest = region("piste").querySelector(".latest");
    if (latest) latest.closest(".pile").scrollTop = latest.offsetTop;
  },
  closeup: (view, data) => CLOSEUPS[data.tap](view, data),
});
