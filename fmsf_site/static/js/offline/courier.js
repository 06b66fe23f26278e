/**
 * Sends the codes that the phone has kept, and says how they fared.
 *
 * It runs in every page, not in the background: iPhones have no Background Sync.
 */

import { element, show } from "../dom.js";
import { entries, replace } from "./pouch.js";

const RETRY_MS = 10_000;
const WAIT_WHEN_TOLD_MS = 10 * 60_000;
const PATIENCE_MS = 20_000;
const THIS_PAGE = Math.random();
const WORTH_WAITING = ["not-yet", "throttled", "guest"];

const region = document.getElementById("pouch");
let [isSending, timer] = [false, null];

const csrfToken = () => document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? "";
const isUnanswered = (entry) => !entry.won && !entry.refused;

export async function deliver() {
  await draw();
  if (isSending) return;
  isSending = true;
  try {
    for (const entry of (await entries()).filter(isUnanswered)) {
      if (!(entry.retryAt > Date.now())) await send(entry);
    }
  } catch {
    // Still no signal. The codes stay where they are.
  }
  isSending = false;
  clearTimeout(timer);
  if ((await draw()).some(isUnanswered)) timer = setTimeout(deliver, RETRY_MS);
}

async function send({ text, at, signUp }) {
  const response = await fetch("/api/v1/redemptions/several/", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
    },
    body: JSON.stringify({ text, offline_for: Math.max(Math.ceil((Date.now() - at) / 1000), 0) }),
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  });
  if (response.status >= 500) return;
  dispatchEvent(new Event("signal"));
  if ([401, 403].includes(response.status)) {
    return signUp || replace(text, [{ text, at, signUp: await leaveWaiting(text) }]);
  }
  const answer = await response.json();
  const results = answer.results ?? [{ code: text, ...answer }];
  await replace(text, results.map((result) => ({ text: result.code, at, ...fate(result) })));
}

/** Have the site hold a visitor's code too, as its form would. Returns where to sign up. */
async function leaveWaiting(code) {
  const signal = AbortSignal.timeout?.(PATIENCE_MS);
  if (!csrfToken()) await fetch("/redeem/", { signal });
  const body = new URLSearchParams({ code, csrfmiddlewaretoken: csrfToken() });
  const response = await fetch("/redeem/", { method: "POST", body, signal });
  return response.redirected ? response.url : "/accounts/signup/";
}

function fate({ cards, url, error, detail }) {
  if (cards) return { won: { names: cards.map((card) => card.name).join(", "), url } };
  if (WORTH_WAITING.includes(error)) return { reason: detail, retryAt: Date.now() + WAIT_WHEN_TOLD_MS };
  return { refused: detail };
}

async function draw() {
  // Good news is told on one page. Bad news stays until it is closed, since it holds the code.
  const kept = (await entries()).filter(({ toldOn = THIS_PAGE }) => toldOn === THIS_PAGE);
  show(region, kept.map(notice));
  if (region.offsetParent && !document.hidden) {
    for (const entry of kept.filter(({ won }) => won)) await replace(entry.text, [{ ...entry, toldOn: THIS_PAGE }]);
  }
  return kept;
}

function notice({ text, won, refused, reason, signUp }) {
  const code = element("code", {}, text);
  const clear = (words) => element("button", { class: "quiet", "data-clear": text }, words);
  const note = (tone, ...parts) => element("p", { class: `notice ${tone}` }, parts);
  if (won) {
    const see = element("a", { href: won.url, "data-clear": text }, "See it");
    return note("success", `Your saved code gave you ${won.names}. `, see, clear("Close"));
  }
  if (refused) return note("error", "Your saved code ", code, ` did not work. ${refused}`, clear("Close"));
  const next = signUp
    ? element("a", { href: signUp }, "Sign up or sign in to get your card.")
    : (reason ?? "Open this site when you have a signal, and it will be sent.");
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

// Browsers offer all this only over HTTPS, and on the machine that runs the site.
if (navigator.serviceWorker) {
  navigator.serviceWorker.register("/service-worker.js", { type: "module" }).catch(() => {});
  const tryNow = () => deliver().catch(() => {}); // Private windows may have no storage.
  addEventListener("online", tryNow);
  document.addEventListener("visibilitychange", () => document.hidden || tryNow());
  tryNow();
}
