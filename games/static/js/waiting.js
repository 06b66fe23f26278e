/** A table before its match: who sits down, who is here, and the way in once it starts. */

import "./copy-link.js";
import { tryFetch } from "./live-regions.js";
import { catchUpTo } from "./poll.js";
import { MatchSocket } from "./socket.js";

const table = document.getElementById("waiting")?.dataset;
const trouble = document.getElementById("trouble");
const catchUp = catchUpTo("waiting", showPresence);
let isLeaving = false;
let connected = null;
let looking = null;
/** For each table that a rematch follows, the ids of the people who are still at it. */
const lingering = new Map();

// A form's own answer brings the new page, and a reload would cut it off.
addEventListener("submit", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));
addEventListener("unsent", () => (isLeaving = false));
addEventListener("pagehide", stepOut);

async function view({ status, seat, version }) {
  trouble.hidden = true;
  await looking; // Moving to another table closes this one, which is no cause to show it closed.
  if (isLeaving) return;
  const isPaused = status === "closed" && document.getElementById("step-out");
  if ((status !== "open" && !isPaused) || String(seat ?? "") !== (table.seat ?? "")) return location.reload();
  catchUp(version);
  // A tab that is out of sight does not rejoin the queue. It gets a new view once it is shown.
  if (!isPaused || !document.hidden) looking = lookAgain();
}

function offline(reason = "The connection is lost. Trying again…") {
  if (isLeaving) return;
  if (trouble.textContent !== reason) trouble.textContent = reason;
  trouble.hidden = false;
}

function presence(message) {
  connected = message.connected;
  showPresence();
}

function showPresence() {
  if (connected) markAll("presence", connected);
  if (lingering.size === 0) return;
  markAll("expected", [...lingering.values()].flat());
  document.getElementById("gone")?.toggleAttribute("hidden", !document.querySelector("[data-expected]:not(.here)"));
}

function markAll(kind, here) {
  for (const mark of document.querySelectorAll(`[data-${kind}]`)) {
    const isHere = here.includes(Number(mark.dataset[kind]));
    const words = isHere ? "Here" : "Away";
    mark.classList.toggle("here", isHere);
    if (mark.textContent !== words) mark.textContent = words;
  }
}

/** This also keeps whoever offers a rematch from looking away at the old table. */
function stayAt(match) {
  const seen = {};
  function note(message) {
    seen[message.type] = message;
    if (!seen.view || !seen.presence) return;
    lingering.set(match, seen.presence.connected.map((seat) => seen.view.players[seat].id));
    showPresence();
  }
  new MatchSocket(match, { view: note, presence: note });
}

/** Somebody who came while this phone was asleep is waiting at a table of their own. */
async function lookAgain() {
  const form = document.getElementById("look-again");
  if (!form) return;
  const answer = await tryFetch(form.action, { method: "POST", body: new FormData(form) });
  if (isLeaving || !answer?.ok || answer.url.endsWith(location.pathname)) return;
  isLeaving = true;
  location.replace(answer.url);
}

/** Whoever leaves this page leaves the queue. After a reload or Forward, `lookAgain` rejoins it. */
function stepOut() {
  const form = document.getElementById("step-out");
  if (form && !isLeaving) navigator.sendBeacon(form.action, new URLSearchParams(new FormData(form)));
  isLeaving = true;
}

function offerBotLater(offer) {
  if (offer) setTimeout(() => (offer.hidden = false), offer.dataset.after * 1000);
}

function offerSharing(button) {
  if (!button || !navigator.share) return;
  button.hidden = false;
  const invitation = { text: "Come and play!", url: document.getElementById("link").value };
  // It is rejected when the player closes the sheet.
  button.addEventListener("click", () => navigator.share(invitation).catch(() => {}));
}

if (table) {
  new MatchSocket(table.match, { view, presence, offline });
  table.earlier?.split(" ").forEach(stayAt);
  offerBotLater(document.getElementById("bot-offer"));
  offerSharing(document.getElementById("send-link"));
}
