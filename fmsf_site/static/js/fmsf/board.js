/** What everybody sees: the seats, the Fight Stack, and the story so far. */

import { element } from "../dom.js";
import { count, situation, story } from "./words.js";

const CARDS_IN_SIGHT = 3;

/** Clockwise, with the player's own seat first. */
export function seats(view) {
  const numbers = view.players.map((_, index) => (index + (view.seat ?? 0)) % view.players.length);
  return numbers.map((seat) => {
    const { name, bot } = view.players[seat];
    const score = view.scores[seat];
    const cards = view.hand_sizes[seat];
    return element(
      "li",
      { class: view.awaited.includes(seat) ? "seat awaited" : "seat" },
      element(
        "span",
        { class: "who" },
        element("b", { class: "name", title: name }, seat === view.seat ? "You" : name),
        bot && element("small", {}, "bot"),
      ),
      element(
        "span",
        { class: "facts" },
        element("b", { class: "score" }, `${score}`),
        element("small", {}, score === 1 ? "pt" : "pts"),
        element("span", { class: "cards", role: "img", "aria-label": count(cards, "card") }, `${cards}`),
      ),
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
      element("small", {}, `Deck ${view.deck_size} · Fight Stack ${view.fight_stack.length}`),
    ),
  ];
}

function stack({ live, fight_stack, result }) {
  if (result) return element("div", { class: "stack trophy" });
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

export function storyLines(view) {
  return story(view).map(({ text, notable }) => element("li", { class: notable && "notable" }, text));
}
