/** What is always in sight: the scoring box, and the Director. */

import { element, unseen } from "../dom.js";
import { count } from "../table/grammar.js";
import { clockFace, standing } from "../table/parts.js";
import { drawing, fencingCard } from "./card.js";
import { penaltyWords, titleOf } from "./words.js";

const MOST_PENALTIES_DRAWN = 4;
const FEW_CARDS = 5;

/** A live table also knows who is `connected`. */
export function scoreBox(view, lights, { connected, isTimed } = {}) {
  return view.players.map((_, seat) =>
    element(
      "button",
      {
        id: `fencer-${seat}`,
        class: `fencer side-${seat} ${view.awaited.includes(seat) ? "awaited" : ""}`,
        "data-tap": "fencer",
        "data-seat": seat,
      },
      element("span", { class: `lamp ${lights[seat]}` }),
      name(view, seat, connected),
      element("b", { class: "score" }, `${view.scores[seat]}`),
      unseen(view.scores[seat] === 1 ? "touch" : "touches"),
      isTimed && clockFace(seat),
      element("span", { class: "kit" }, ...weapons(view, seat), penalties(view.penalty_cards[seat])),
      cardsLeft(view, seat),
      relics(view, seat),
    ),
  );
}

function name(view, seat, connected) {
  return element(
    "span",
    { class: "who" },
    element("b", {}, titleOf(view, seat)),
    standing(view.players[seat], connected?.includes(seat)),
    view.awaited.includes(seat) && unseen("to move"),
  );
}

function weapons(view, seat) {
  const all = view.weapons[seat];
  const inHand = all.find((weapon) => weapon.in_hand);
  const label = `${all.filter(({ broken }) => !broken).length} of ${count(all.length, "weapon")} working`;
  const blades = all.map(({ broken }) => element("i", { class: broken && "broken" }));
  return [
    element("span", { class: "blades", role: "img", "aria-label": label }, blades),
    element("span", { class: "weapon" }, inHand ? view.faces[inHand.card].name : "No weapon"),
  ];
}

function penalties(colours) {
  const cards = colours.slice(-MOST_PENALTIES_DRAWN).map((colour) => element("i", { class: colour }));
  return element("span", { class: "penalties", role: "img", "aria-label": penaltyWords(colours.length) }, cards);
}

function cardsLeft({ deck_sizes, hand_sizes }, seat) {
  return element(
    "span",
    { class: "left" },
    element("span", { class: deck_sizes[seat] <= FEW_CARDS && "few" }, `${deck_sizes[seat]} to draw`),
    ` · ${hand_sizes[seat]} held`,
  );
}

function relics(view, seat) {
  const faces = view.relics[seat].map((card) => view.faces[card]);
  const names = faces.map((face) => face.name).join(", ");
  return faces.length > 0 && element("span", { class: "relics" }, faces.map(drawing), element("span", {}, names));
}

export function director(view) {
  return element(
    "button",
    { id: "read-director", "data-tap": "director" },
    element("b", {}, "Director"),
    view.director.map((card) => fencingCard(view.faces[card])),
  );
}
