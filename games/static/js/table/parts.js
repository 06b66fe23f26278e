/** Pieces that both games' tables are drawn from. */

import { element } from "../dom.js";

export const region = (id) => document.getElementById(id);

export const options = (buttons) => element("div", { class: "options" }, buttons);

export function onToSuddenDeath({ result }) {
  const href = `/matches/${result.sudden_death}/`;
  return options([element("a", { class: "button", href }, "On to sudden death")]);
}

export function promptBox([title, hint], { isMine }) {
  return element(
    "div",
    { class: isMine ? "prompt yours" : "prompt" },
    element("h2", {}, title),
    element("p", {}, hint),
  );
}

/** `lines` come latest first. */
export const storyLines = (lines) =>
  lines.map(({ text, notable }) => element("li", { class: notable && "notable" }, text));

/** What a seat has beside its name: that it is a bot, or whether its player is connected. */
export function standing({ bot }, isConnected) {
  if (bot) return element("small", { class: "standing bot" }, `${bot} bot`);
  if (isConnected === undefined) return element("small", { class: "standing" });
  const word = isConnected ? "here" : "away";
  return element("small", { class: `standing ${word}` }, word);
}

/** Its time is filled in by clocks.js. */
export const clockFace = (seat) => element("span", { class: "clock", role: "timer", "data-clock": seat });
