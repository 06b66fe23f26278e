/** Brings the parts of a page that are marked `data-live` up to date, and leaves the rest alone. */

import { noteAnswer } from "./backoff.js";
import { show } from "./dom.js";

/** Long enough for a tap's click to follow the finger's lifting. */
const SETTLE_MS = 300;
/** Not every press is heard to end: a long one may open a menu. */
const LONGEST_PRESS_MS = 3000;
const GIVE_UP_MS = 8000;

let touchedUntil = 0;
const touchFor = (ms) => () => (touchedUntil = performance.now() + ms);
addEventListener("pointerdown", touchFor(LONGEST_PRESS_MS));
addEventListener("pointerup", touchFor(SETTLE_MS));
addEventListener("pointercancel", touchFor(SETTLE_MS));

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** Resolves to null, and soon, if the site cannot be reached. */
export function tryFetch(url, options = {}) {
  return fetch(url, { ...options, signal: AbortSignal.timeout?.(GIVE_UP_MS) }).catch(() => null);
}

const showChildren = (region, source) => show(region, [...source.children]);

/** Resolves to the fetched document, or to null if there was no news or no answer. */
export async function refresh(url, redraw = showChildren) {
  const fresh = await fetchDocument(url).catch(() => null);
  if (!fresh) return null;
  // A row that moves under a finger sends its tap to another.
  while (performance.now() < touchedUntil) await pause(SETTLE_MS);
  for (const region of document.querySelectorAll("[data-live]")) {
    const source = fresh.getElementById(region.id);
    if (source) redraw(region, source);
  }
  return fresh;
}

async function fetchDocument(url) {
  const answer = await tryFetch(url);
  noteAnswer(answer);
  if (answer?.status !== 200) return null;
  return new DOMParser().parseFromString(await answer.text(), "text/html");
}
