/** Preset phrases: the picker, and a bubble under the seat of whoever speaks. */

import { element } from "../dom.js";
import { closeMenus } from "./menus.js";
import { say } from "./narrator.js";
import { report, tell } from "./notices.js";
import { region } from "./parts.js";
import { isOn, whenSwitched } from "./switches.js";
import { quote } from "./words.js";

const SHOWN_MS = 4000;
const MARGIN_PX = 4;

/** `send` takes a phrase's key, and says whether it went out. */
export function setUpTalk(send) {
  region("talk")?.addEventListener("click", (event) => {
    const phrase = event.target.closest("[data-phrase]")?.dataset.phrase;
    if (!phrase) return;
    closeMenus();
    if (!send(phrase)) tell("Nobody heard that, as the connection is lost.");
  });
  whenSwitched("phrases", () => region("bubbles").replaceChildren());
}

export function hear(view, { seat, text }) {
  if (!isOn("phrases") && seat !== view.seat) return;
  say(quote(view, seat, text));
  region(`bubble-${seat}`)?.remove();
  const bubble = region("bubbles").appendChild(element("p", { id: `bubble-${seat}`, class: "bubble" }, text));
  hangUnder(document.querySelector(`[data-seat="${seat}"]`), bubble);
  setTimeout(() => bubble.remove(), SHOWN_MS);
}

export const hushed = ({ reason }) => report(reason);

/** It stays on the screen, and its tail points at the speaker all the same. */
function hangUnder(speaker, bubble) {
  const { left, width, bottom } = speaker.getBoundingClientRect();
  const middle = left + width / 2;
  const furthest = document.documentElement.clientWidth - bubble.offsetWidth - MARGIN_PX;
  const edge = Math.max(Math.min(middle - bubble.offsetWidth / 2, furthest), MARGIN_PX);
  bubble.style.translate = `${edge}px ${bottom + scrollY}px`;
  bubble.style.setProperty("--tail", `${middle - edge}px`);
}
