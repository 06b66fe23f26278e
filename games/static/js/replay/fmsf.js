/** A replay of Five Minute Sword Fight. */

import { element, show } from "../dom.js";
import { fight } from "../fmsf/board.js";
import { cardName } from "../fmsf/card.js";
import { usesLeft } from "../fmsf/cast-words.js";
import { pickedBy, portrait } from "../fmsf/cast.js";
import { characterCard } from "../fmsf/character-card.js";
import { situation, story } from "../fmsf/words.js";
import { count, does, nameOf } from "../table/grammar.js";
import { region } from "../table/parts.js";
import { lastWord, openCloseup, startReplay } from "./page.js";
import { handOf, lastMoveOnly } from "./views.js";

const namesOf = (cards) => cards.map(cardName).join("; ");
const charactersOf = (view, seat) => (view.cast ? pickedBy(view, seat) : []);
const cardsOf = (view, seat) =>
  handOf(view, seat).map(({ card, isNew }) => element("fight-card", { card, class: isNew && "new" }));

function openSeat(view, seat) {
  const { name, bot } = view.players[seat];
  const isAwaited = view.awaited.includes(seat);
  const spoken = [
    `${name}${bot ? ", a bot" : ""}${isAwaited ? ", to move" : ""}`,
    count(view.scores[seat], "point"),
    ...charactersOf(view, seat).map(({ character }) => `With ${view.cast.cards[character].name}`),
    `Holds ${namesOf(view.hands[seat]) || "nothing"}`,
  ];
  return element(
    "button",
    { id: `hand-${seat}`, class: isAwaited ? "open-seat awaited" : "open-seat", "data-seat": seat, "aria-label": spoken.join(". ") },
    element(
      "span",
      { class: "holder" },
      element("b", { class: "points" }, `${view.scores[seat]}`),
      element("b", { class: "called" }, name),
      bot && element("small", {}, "bot"),
      charactersOf(view, seat).map((picked) => portrait(view, picked)),
    ),
    element("span", { class: "held" }, cardsOf(view, seat)),
  );
}

/** The cards that the table keeps to itself. */
function secretsOf(view, move) {
  if (move.do === "deal") {
    const shares = move.cards.flatMap((cards, seat) => (cards.length ? `${nameOf(view, seat)} gets ${cards.length}` : []));
    return shares.length ? `${shares.join(", ")}.` : null;
  }
  if (move.do === "discard" && !move.count) return `${does(view, move.seat, "keep")} every card.`;
  if (["discard", "use"].includes(move.do) && move.cards) return `Given up: ${namesOf(move.cards)}.`;
  return null;
}

function retell(view) {
  const lines = [
    view.seq === 0 && !view.result && { text: `The cards are dealt. ${does(view, view.awaited[0], "lead")} first.` },
    ...story(lastMoveOnly(view)).reverse(),
    ...view.played.map((move) => ({ text: secretsOf(view, move) })),
    view.result && lastWord(situation(view)),
  ];
  return lines.filter((line) => line?.text);
}

startReplay({
  retell,
  draw(view) {
    show(region("fight"), fight(view));
    show(region("hands"), view.players.map((_, seat) => openSeat(view, seat)));
  },
  closeup(view, data) {
    const seat = Number(data.seat);
    const characters = charactersOf(view, seat).map((picked) =>
      element("figure", {}, characterCard(view, picked.character), element("figcaption", {}, usesLeft(picked))),
    );
    openCloseup(element("h2", {}, nameOf(view, seat)), element("div", { class: "held" }, cardsOf(view, seat)), ...characters);
  },
});
