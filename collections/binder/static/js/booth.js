/** Shows the code of the moment. It holds half an hour of them, so it goes on without a signal. */

import { element, show } from "./dom.js";
import { hasWorker } from "./offline/registration.js";

const REFRESH_MS = 10_000;
const PATIENCE_MS = 20_000;
const TICK_MS = 250;
const SAVED = `booth ${location.pathname}${location.search}`;

const saved = load();
// With no signal, the service worker sends this page with an empty booth.
if (!document.getElementById("booth").dataset.source && saved.markup) {
  document.getElementById("booth").outerHTML = saved.markup; // The site's own, as it sent it.
}
const booth = document.getElementById("booth");
const markup = booth.outerHTML;
const part = (name) => document.getElementById(name);
const isWord = booth.dataset.kind === "word";

let codes = saved.codes ?? [];
let clockError = saved.clockError ?? 0; // The site's clock counts, however this phone's is set.
let batch = 0; // A performer's link moves on to another at each event.
let stopped = (!codes.length && booth.dataset.closed) || "";
let isReachable = true;
let hasHeard = false;

const now = () => Date.now() / 1000 + clockError;

function load() {
  try {
    return JSON.parse(localStorage.getItem(SAVED)) ?? {};
  } catch {
    return {};
  }
}

function save() {
  try {
    if (stopped) localStorage.removeItem(SAVED);
    else localStorage.setItem(SAVED, JSON.stringify({ markup, codes, clockError }));
  } catch {
    // This browser stores nothing. The codes still last while the page is open.
  }
}

async function refresh() {
  try {
    const after = isWord || !hasHeard ? 0 : (codes.at(-1)?.from ?? 0);
    const signal = AbortSignal.timeout?.(PATIENCE_MS);
    const query = new URLSearchParams({ after, batch, event: new URLSearchParams(location.search).get("event") ?? "" });
    const response = await fetch(`${booth.dataset.source ?? "codes.json"}?${query}`, { signal });
    if (!booth.dataset.source && response.status < 500) return location.reload();
    if (response.status === 404) stop("This link has been replaced. Ask the site's owner for the new one.");
    else if (response.status >= 500) throw new Error();
    else {
      const answer = await response.json();
      if (response.ok) take(answer);
      else stop(answer.detail);
      offerOtherEvents(answer.others);
    }
    isReachable = true;
    save();
  } catch {
    isReachable = false;
  }
  draw();
  setTimeout(refresh, REFRESH_MS);
}

function take(answer) {
  clockError = answer.now - Date.now() / 1000;
  codes = isWord || !hasHeard || answer.batch !== batch ? answer.codes : [...codes.filter((code) => code.until > now()), ...answer.codes];
  [stopped, hasHeard, batch] = ["", true, answer.batch];
  part("event").textContent = answer.event;
  part("count").textContent = ` · ${answer.redeemed} redeemed so far`;
}

function stop(reason) {
  [codes, stopped] = [[], reason];
  part("count").textContent = "";
  if (booth.dataset.kind === "performer") part("event").textContent = "";
}

function offerOtherEvents(events) {
  const link = ({ name, slug }) => element("a", { class: "button plain", href: `?${new URLSearchParams({ event: slug })}` }, "Switch to ", name);
  show(part("others"), events.map(link));
}

function draw() {
  const code = codes.find(({ from, until }) => from <= now() && now() < until);
  part("showing").hidden = !code;
  booth.classList.toggle("closed", Boolean(stopped));
  // With no signal, yesterday's "No event today" may be untrue.
  const status = (isReachable && stopped) || (code ? whileShowing(code) : whileIdle());
  if (part("status").textContent !== status) part("status").textContent = status;
  if (!code) return;
  part("time").value = (code.until - now()) / (code.until - code.from);
  if (part("text").textContent === code.text) return;
  part("text").textContent = code.text;
  part("qr").setAttribute("viewBox", `0 0 ${code.size} ${code.size}`);
  part("qr").firstElementChild.setAttribute("d", code.path);
}

function whileShowing(code) {
  const minutesUntil = (time) => `${Math.ceil((time - now()) / 60)} min`;
  if (isWord) return `It works for ${minutesUntil(code.until)} more.`;
  return isReachable ? "" : `No signal. This phone has codes for ${minutesUntil(codes.at(-1).until)} more.`;
}

function whileIdle() {
  if (!isReachable) return "No signal. Walk to where there is one, and leave this page open.";
  if (!isWord) return "Fetching codes.";
  return codes[0]?.from ? "Its time has run out." : "It does not work until you start it.";
}

// Without the worker, as over plain HTTP, nothing could bring the page back.
addEventListener("beforeunload", (event) => {
  if (!isReachable && !isWord && codes.length && !hasWorker()) event.preventDefault();
});
setInterval(draw, TICK_MS);
refresh();
