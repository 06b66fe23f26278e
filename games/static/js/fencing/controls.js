/** The player's own part of the table. A button's `data-tap` says what it does. */

import { element } from "../dom.js";
import { onToSuddenDeath, options } from "../table/parts.js";
import { fencingCard } from "./card.js";
import { label } from "./words.js";

export function hand(view, choice, { isBehind }) {
  if (view.result) return [];
  const isMyGo = view.awaited.includes(view.seat) && !isBehind;
  return view.hand.map((card, index) => {
    const isUsable = isMyGo && choice.canPick(index);
    const isPicked = choice.picked.includes(index);
    return element(
      "button",
      {
        id: `card-${index}`,
        "data-tap": "hand",
        "data-index": index,
        class: isUsable ? "usable" : isMyGo && "idle",
        "aria-pressed": isUsable && String(isPicked),
      },
      fencingCard(view.faces[card]),
      isUsable && element("span", { class: "use" }, use(view, card, choice.isDiscarding, isPicked)),
    );
  });
}

function use(view, card, isDiscarding, isPicked) {
  if (isDiscarding) return isPicked ? "Discard" : "Keep";
  if (view.faces[card].type === "relic") return "Relic";
  return view.pile.length ? "Lay" : "Open";
}

export function actions(view, choice, { waiting, paused, isBehind }) {
  if (view.result?.sudden_death) return onToSuddenDeath(view);
  if (waiting || paused) return [];
  if (isBehind) return options([button("carry-on", "Carry on")]);
  if (!choice.move) return []; // It is not their go, or a lesson offers nothing but a card.

  const move = (attributes) => button("move", label(view, choice), attributes);
  if (choice.card) return options([button("read", "Read", { class: "plain aside", "data-card": choice.card }), move()]);
  if (choice.isDiscarding) return options([button("discarding", "Back", { class: "plain aside" }), move()]);
  // Passing and discarding step back while there is a card to play.
  const standing = { class: view.moves.length > 1 && "plain" };
  return options([view.pile.length ? move(standing) : button("discarding", "Discard cards instead", standing)]);
}

const button = (tap, words, attributes = {}) => element("button", { id: tap, "data-tap": tap, ...attributes }, words);
