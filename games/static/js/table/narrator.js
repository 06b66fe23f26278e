/** The table's one live region. It is told only what is new, in the order in which it happened. */

import { element } from "../dom.js";
import { region } from "./parts.js";

const LINES_KEPT = 8;

let toldUpTo = null;
let lastPrompt = "";

export function say(...sentences) {
  const words = sentences.filter(Boolean).map((sentence) => sentence.trim().replace(/[^.!?…]$/, "$&."));
  if (!words.length) return;
  const log = region("narrator");
  log.append(element("p", {}, words.join(" ")));
  while (log.children.length > LINES_KEPT) log.firstChild.remove();
}

/** `story` comes latest first. Prompts about other people's turns would only be chatter. */
export function narrate(view, { story, prompt, isMine }) {
  const isArrival = toldUpTo === null;
  const news = isArrival ? story.slice(0, 1) : story.filter(({ seq }) => seq >= toldUpTo);
  const told = news.map(({ text }) => text).reverse();
  const isNewPrompt = String(prompt) !== lastPrompt && (isMine || isArrival || view.result);
  const withoutNews = (words) => told.reduce((rest, text) => rest.replace(text, ""), words).trim();
  say(...told, ...(isNewPrompt ? prompt.map(withoutNews) : []));
  toldUpTo = view.seq;
  lastPrompt = String(prompt);
}
