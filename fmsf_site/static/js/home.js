// @ts-check
/** Shows an entrant's next match on the home page as soon as it is dealt. */

import { show } from "./dom.js";
import { refresh } from "./live-regions.js";
import { poll } from "./poll.js";

const ASK_EVERY_MS = 4000;

/** @type {(region: Element, source: Element) => void} */
function redraw(region, source) {
  if (region.id === "mine") show(region, [...source.children]);
}

poll(
  () => refresh("/", redraw),
  () => ASK_EVERY_MS,
);
