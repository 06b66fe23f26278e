/** What everybody sees: the seats, the Fight Stack, and the story so far. */

import { element, unseen } from "../dom.js";
import { badges } from "./cast.js";
import { count } from "../table/grammar.js";
import { clockFace, standing } from "../table/parts.js";
import { situation } from "./words.js";

const CARDS_IN_SIGHT = 3;

/** Clockwise, with the player's own seat first. A live table also knows who is `connected`. */
export function seats(view, { connected, isTimed } = {}) {
  const numbers = view.players.map((_, index) => (index + (view.seat ?? 0)) % view.players.length);
  return numbers.map((seat) => {
    const player = view.players[seat];
    const score = view.scores[seat];
    const cards = view.hand_sizes[seat];
    const isAwaited = view.awaited.includes(seat);
    return element(
      "li",
      { class: isAwaited ? "seat awaited" : "seat", "data-seat": seat },
      element(
        "span",
        { class: "who" },
        element("b", { class: "name", title: player.name }, seat === view.seat ? "You" : player.name),
        standing(player, connected?.includes(seat)),
        isAwaited && unseen("to move"),
      ),
      element(
        "span",
        { class: "facts" },
        element("b", { class: "score" }, `${score}`),
        element("small", { "aria-hidden": "true" }, score === 1 ? "pt" : "pts"),
        unseen(score === 1 ? "point" : "points"),
        isTimed && clockFace(seat),
        element("span", { class: "cards", role: "img", "aria-label": count(cards, "card") }, `${cards}`),
      ),
      badges(view, seat),
    );
  });
}

export function fight(view) {
  const [title, detail] = situation(view);
  return [
    stack(view),
    element(
      "div",
      {},
      element("h2", {}, title),
      element("p", {}, detail),
      element("small", {}, element("span", { id: "deck" }, `Deck ${view.deck_size}`), ` · Fight Stack ${view.fight_stack.length}`),
    ),
  ];
}

function stack({ live, fight_stack, result }) {
  if (result?.winners.length) return element("div", { class: "stack trophy" });
  if (!live) return element("div", { class: "stack empty" });
  const top = fight_stack.lastIndexOf(live.card);
  const under = fight_stack.filter((_, index) => index !== top).slice(1 - CARDS_IN_SIGHT);
  return element(
    "div",
    { class: "stack" },
    under.map((card) => element("fight-card", { card, "aria-hidden": "true" })),
    element("fight-card", { card: live.card, line: live.line, show: "strike" }),
  );
}
