/**
 * Sends the codes that the phone has kept, and says how they fared.
 *
 * It runs in every page, not in the background: iPhones have no Background Sync.
 */

import { element, show } from "../dom.js";
import { csrfToken } from "../forms.js";
import "./pouch.js";

const { entries, replace } = pouch;
const RETRY_MS = 10_000;
const WAIT_WHEN_TOLD_MS = 10 * 60_000;
const PATIENCE_MS = 20_000;
const THIS_PAGE = Math.random();
const WORTH_WAITING = ["not-yet", "throttled", "guest"];
const SHOWS_CARDS = /^\/(binder|cards\/[^/]+)\/$/;

const region = document.getElementById("pouch");
let [isSending, isLeaving, timer] = [false, false, null];

const secondsSince = (at) => Math.max(Math.ceil((Date.now() - at) / 1000), 0);
const isUnanswered = (entry) => !entry.won && !entry.refused;

export async function deliver() {
  await draw();
  if (isSending) return;
  isSending = true;
  const won = [];
  try {
    for (const entry of (await entries()).filter(isUnanswered)) {
      if (!(entry.retryAt > Date.now())) won.push(...(await send(entry)));
    }
  } catch {
    // Still no signal. The codes stay where they are.
  }
  isSending = false;
  leaveIfStale(won);
  clearTimeout(timer);
  if ((await draw()).some(isUnanswered)) timer = setTimeout(deliver, RETRY_MS);
}

/** Posts as the site's form does, which makes a visitor a guest. */
async function send({ text, at }) {
  const signal = AbortSignal.timeout?.(PATIENCE_MS);
  if (!csrfToken()) await fetch("/redeem/", { signal });
  const response = await fetch("/redeem/", {
    method: "POST",
    headers: { Accept: "application/json" },
    body: new URLSearchParams({ code: text, offline_for: secondsSince(at), csrfmiddlewaretoken: csrfToken() }),
    signal,
  });
  if (response.status >= 500) return [];
  dispatchEvent(new Event("signal"));
  if (response.status === 403) return []; // The browser has refused the cookie.
  const answer = await response.json();
  const results = (answer.results ?? [{ code: text, ...answer }]).filter((result) => !result.is_prose);
  await replace(text, results.map((result) => ({ text: result.code, at, ...fate(result) })));
  return results.filter((result) => result.cards);
}

/** A page from before these cards came may say that there are none, or that their code ran out. */
function leaveIfStale(won) {
  const refused = document.querySelector("#code[aria-invalid]")?.defaultValue;
  const mended = won.find(({ code }) => code === refused);
  isLeaving = Boolean(mended) || (won.length > 0 && SHOWS_CARDS.test(location.pathname));
  if (mended) location.replace(mended.url);
  else if (isLeaving) location.reload();
}

function fate({ cards, traded_away, url, error, detail }) {
  if (cards) {
    const names = (some) => some.map((card) => card.name).join(", ");
    const traded = cards.filter(({ card }) => traded_away.includes(card));
    return { won: { names: names(cards), traded: names(traded), url } };
  }
  if (WORTH_WAITING.includes(error)) return { reason: detail, retryAt: Date.now() + WAIT_WHEN_TOLD_MS };
  return { refused: detail };
}

async function draw() {
  // Good news is told on one page. Bad news stays until it is closed, since it holds the code.
  const kept = (await entries()).filter(({ toldOn = THIS_PAGE }) => toldOn === THIS_PAGE);
  show(region, kept.map(notice));
  if (region.offsetParent && !document.hidden && !isLeaving) {
    for (const entry of kept.filter(({ won }) => won)) await replace(entry.text, [{ ...entry, toldOn: THIS_PAGE }]);
  }
  return kept;
}

function notice({ text, won, refused, reason }) {
  const code = element("code", {}, text);
  const clear = (words) => element("button", { class: "quiet", "data-clear": text }, words);
  const note = (tone, ...parts) => element("p", { class: `notice ${tone}` }, parts);
  if (won) {
    const see = element("a", { href: won.url, "data-clear": text }, "See it");
    if (won.traded) return note("", "You had redeemed ", code, ` before, and have since traded ${won.traded} away. `, clear("Close"));
    return note("success", `Your saved code gave you ${won.names}. `, see, clear("Close"));
  }
  if (refused) return note("error", "Your saved code ", code, ` did not work. ${refused}`, clear("Close"));
  const next = reason ?? "Open this site when you have a signal, and it will be sent.";
  return note("", code, " is saved on this phone. ", next, clear("Forget it"));
}

region.addEventListener("click", async (event) => {
  const { href, dataset } = event.target;
  if (dataset.clear === undefined) return;
  event.preventDefault();
  await replace(dataset.clear);
  if (href) location.assign(href);
  else await draw();
});

// Only the service worker and its offline page put codes in the pouch.
if (navigator.serviceWorker) {
  const tryNow = () => deliver().catch(() => {}); // Private windows may have no storage.
  addEventListener("online", tryNow);
  document.addEventListener("visibilitychange", () => document.hidden || tryNow());
  tryNow();
}
