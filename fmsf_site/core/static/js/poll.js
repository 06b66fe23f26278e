// @ts-check
/** The one poller: every page that asks the site for news does it through here. */

import { backedOff, permitted } from "./backoff.js";
import { pause, refresh } from "./live-regions.js";

const RETRY_MS = 2000;

/**
 * Calls `ask` again and again, one call at a time. A hidden tab rests, and asks as soon as it is
 * shown. Returns a function that sets the time of the next call.
 * @param {() => Promise<unknown>} ask
 * @param {() => number} interval Milliseconds from one answer to the next call, before back-off.
 * @returns {(ms: number) => void}
 */
export function poll(ask, interval, { whileHidden = false } = {}) {
  let timer = 0;
  let isAsking = false;

  /** @param {number} ms */
  function askIn(ms) {
    clearTimeout(timer);
    if (Number.isFinite(ms)) timer = setTimeout(askNow, permitted(ms));
  }

  async function askNow() {
    if (isAsking || (document.hidden && !whileHidden)) return;
    isAsking = true;
    try {
      await ask();
    } finally {
      isAsking = false;
      askIn(backedOff(interval()));
    }
  }

  document.addEventListener("visibilitychange", () => document.hidden || askIn(0));
  addEventListener("online", () => askIn(backedOff(Math.min(interval(), RETRY_MS))));
  askIn(backedOff(interval()));
  return askIn;
}

/**
 * For a page that hears of changes over a socket. Returns a function that takes the latest
 * version, and fetches the page until the element's `data-version` has reached it.
 * @param {string} id The element's id.
 * @returns {(version: number) => Promise<void>}
 */
export function catchUpTo(id, afterEachTry = () => {}) {
  let latest = 0;
  let isCatchingUp = false;

  return async (version) => {
    latest = version;
    if (isCatchingUp) return;
    isCatchingUp = true;
    const shown = /** @type {HTMLElement} */ (document.getElementById(id)).dataset;
    while (Number(shown.version) < latest) {
      const fresh = (await refresh(location.pathname))?.getElementById(id);
      if (fresh) shown.version = fresh.dataset.version;
      else await pause(permitted(backedOff(RETRY_MS)));
      afterEachTry();
    }
    isCatchingUp = false;
  };
}
