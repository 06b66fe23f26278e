/** An ability that has just fired, and any throws for it, held up for a moment for all to see. */

import { element } from "../dom.js";
import { retellFiring } from "./cast-words.js";
import { portrait } from "./cast.js";
import { nameOf } from "../table/grammar.js";
import { holdUp } from "../table/notices.js";

const SHOWN_MS = 4000;
const MORE_FOR_THROWS_MS = 3000;

export function announce(view, since) {
  const fresh = view.cast.fired.filter(({ seq }) => seq >= since);
  for (const firing of fresh) {
    // Throws decide the first ability that fires in their move.
    const isFirst = firing === fresh.find(({ seq }) => seq === firing.seq);
    const throws = isFirst && view.recent.find((move) => move.seq === firing.seq && move.rounds);
    const words = element("div", {}, throws && lastRound(view, throws.rounds), retellFiring(view, firing));
    holdUp([portrait(view, firing), words], SHOWN_MS + (throws ? MORE_FOR_THROWS_MS : 0));
  }
}

/** The round that decided it. The story has the others. */
function lastRound(view, rounds) {
  const signs = rounds.at(-1).map(({ seat, sign }) => element("span", { class: sign }, `${nameOf(view, seat)}: ${sign}`));
  return element("div", { class: "throws" }, signs);
}
