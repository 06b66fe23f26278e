/** Cards, large enough to read. The bout goes on behind them. */

import { element } from "../dom.js";
import { region } from "../table/parts.js";
import { count } from "../table/grammar.js";
import { fencingCard } from "./card.js";
import { penaltyWords, titleOf } from "./words.js";

const dialog = region("closeup");

function open(...parts) {
  region("closeup-cards").replaceChildren(...parts.filter(Boolean));
  dialog.showModal();
  dialog.scrollTop = 0;
}

const figure = (view, card, caption) =>
  element("figure", {}, fencingCard(view.faces[card]), caption && element("figcaption", {}, caption));

export function readCard(view, card, caption) {
  open(figure(view, card, caption));
}

/** The rows of a long pile are too thin to aim at, so it opens whole, at about the card that was tapped. */
export function readLaid(view, { card, place }) {
  const rows = [...document.querySelectorAll(".pile.long .laid")].sort((a, b) => a.dataset.place - b.dataset.place);
  if (rows.length === 0) return readCard(view, card);
  const figures = rows.map((row, at) => figure(view, row.dataset.card, `${at + 1} · ${row.querySelector("small").textContent}`));
  open(element("h2", {}, "The pile"), ...figures);
  figures[place].scrollIntoView({ block: "center" });
}

export function readDirector(view) {
  open(
    element("h2", {}, "The Director"),
    element("p", {}, "All three cards apply, to both fencers."),
    ...view.director.map((card) => figure(view, card)),
  );
}

export function readFencer(view, seat) {
  const state = ({ broken, in_hand }) => (broken ? "Broken" : in_hand ? "In hand" : "Spare");
  open(
    element("h2", {}, titleOf(view, seat)),
    element("p", {}, `${penaltyWords(view.penalties[seat])}. ${count(view.deck_sizes[seat], "card")} to draw before time.`),
    ...view.relics[seat].map((card) => figure(view, card, "In play")),
    ...view.weapons[seat].map((weapon) => figure(view, weapon.card, state(weapon))),
  );
}

dialog.addEventListener("click", () => dialog.close());
