// @ts-check
/** Works out from the site's answers how long a page waits before it asks again. */

/** Pages that ask at the same instant drift apart by up to this share of each wait. */
const JITTER = 0.25;
const LONGEST_BACKOFF_MS = 20_000;
const TOO_MANY_REQUESTS = 429;
const SERVER_ERROR = 500;

let failures = 0;
let retryAt = 0;
/** @type {Map<string, number>} */
const intervals = new Map();

addEventListener("online", () => {
  failures = 0;
});

/** @param {Response | null} answer Null if none came. */
export function noteAnswer(answer) {
  const hasFailed = !answer || answer.status >= SERVER_ERROR || answer.status === TOO_MANY_REQUESTS;
  failures = hasFailed ? failures + 1 : 0;
  if (!answer) return;
  // Those who are turned away together come back over as long again.
  retryAt = performance.now() + headerMs(answer, "Retry-After") * (1 + Math.random());
  intervals.set(new URL(answer.url).pathname, headerMs(answer, "X-Poll-Interval"));
}

/**
 * @param {Response} answer
 * @param {string} name A header that holds seconds.
 */
const headerMs = (answer, name) => (Number(answer.headers.get(name)) || 0) * 1000;

/**
 * A page's own interval, or the longer one that a crowded site has asked for at this address.
 * @param {string | URL} url
 * @param {number} ms
 */
export const paced = (url, ms) =>
  Math.max(ms, intervals.get(new URL(url, location.href).pathname) ?? 0);

/**
 * An interval with jitter, doubled for each failure in a row after the first.
 * @param {number} ms
 */
export function backedOff(ms) {
  const doubled = Math.min(ms * 2 ** Math.min(failures - 1, 8), LONGEST_BACKOFF_MS);
  return Math.max(ms, doubled) * (1 + JITTER * (2 * Math.random() - 1));
}

/**
 * A wait, made longer if it would end before the site's `Retry-After`.
 * @param {number} ms
 */
export const permitted = (ms) => Math.max(ms, retryAt - performance.now());
