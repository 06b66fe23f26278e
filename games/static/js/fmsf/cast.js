/** Characters at the table: those to pick from, those in play, and hands that they have opened. */

import { element } from "../dom.js";
import { abilityText, usesLeft } from "./cast-words.js";
import { characterCard } from "./character-card.js";
import { whose } from "../table/grammar.js";

export const pickedBy = (view, seat) => view.cast.picked.filter((picked) => picked.seat === seat);

const isSpent = ({ discarded, uses_left }) => discarded || uses_left === 0;

/** A face in a small ring. Its initial shows if there is no picture, or it has gone. */
export function portrait(view, picked) {
  const { name, colour, picture_url, small_picture_url = picture_url } = view.cast.cards[picked.character];
  const kinds = ["portrait", colour, isSpent(picked) && "spent", picked.discarded && "discarded"];
  return element(
    "span",
    { class: kinds.filter(Boolean).join(" "), "aria-hidden": "true" },
    [...name.replace(/^The /, "")][0],
    small_picture_url && element("img", { src: small_picture_url, alt: "" }),
  );
}

/** A seat's Characters. The button covers the whole seat, and opens them to be read. */
export function badges(view, seat) {
  if (!view.cast?.each) return null;
  const picked = pickedBy(view, seat);
  if (!picked.length) return element("span", { class: "badges" });
  const names = picked.map(({ character }) => view.cast.cards[character].name).join(" and ");
  return element(
    "button",
    { id: `badges-${seat}`, class: "badges", "data-closeup": seat, "aria-label": `Read ${names}` },
    picked.map((one) => portrait(view, one)),
  );
}

export function picker(view, selection) {
  if (view.phase !== "pick") return [];
  const isMyPick = view.awaited[0] === view.seat;
  const { cards, choices } = view.cast;
  const isNeeded = (slug) => isMyPick && !view.moves.some((move) => move.character === slug);
  // The player's own before borrowed ones, and Fighters before Supports. What others need is last.
  const rank = (slug) => 4 * isNeeded(slug) + 2 * Boolean(cards[slug].is_starter) + (cards[slug].kind === "support");
  return [...choices]
    .sort((one, other) => rank(one) - rank(other))
    .map((slug) =>
      element(
        "button",
        {
          id: `choice-${slug}`,
          "data-character": slug,
          class: isNeeded(slug) && "needed",
          "aria-pressed": String(selection.character === slug),
        },
        characterCard(view, slug),
      ),
    );
}

/** The player's own Characters. One that can be used now is lit, and the rest open to be read. */
export function abilities(view, selection, { waiting }) {
  if (view.phase === "pick" || view.result) return [];
  return pickedBy(view, view.seat).map((picked) => {
    const slug = picked.character;
    const { name } = view.cast.cards[slug];
    const isUsable = !waiting && view.moves.some((move) => move.character === slug);
    const isChosen = selection.character === slug;
    const purpose = isUsable
      ? { class: "usable", "data-character": slug, "aria-pressed": String(isChosen) }
      : { "data-closeup": view.seat };
    return element(
      "button",
      { id: `ability-${slug}`, ...purpose },
      portrait(view, picked),
      element(
        "span",
        {},
        element("b", {}, isUsable && !isChosen ? `Use ${name}` : name),
        element("small", {}, isChosen ? "Tap to go back" : usesLeft(picked)),
        element("span", { class: "wording" }, abilityText(view.cast.cards[slug])),
      ),
    );
  });
}

export function glimpses(view) {
  return view.cast.open_hands.map(({ seat, hand }) =>
    element(
      "div",
      { class: "glimpse" },
      element("b", {}, `${whose(view, seat)} hand`),
      hand.map((card) => element("fight-card", { card })),
    ),
  );
}
