/** The middle of the table: the salute, an exchange, the Director's call, or the result. */

import { element } from "../dom.js";
import { drawing } from "./card.js";
import { thread } from "./pile.js";
import { headline, verdict, whyFirst, withNames } from "./words.js";

export function piste(view, choice, { isBehind, isFresh }) {
  if (view.result) return [result(view), ...(isFresh ? call(view, "The last call") : [fencers()])];
  if (view.pile.length && !isBehind) return exchange(view, choice);
  if (view.call) return call(view, isFresh ? "Director’s call" : "The last call");
  return salute(view);
}

/** On a small screen these may scroll, and a keyboard has to be able to scroll them. */
const scrolling = (id) => ({ id, tabindex: 0 });

/** They fill whatever room is left. */
const fencers = () => element("div", { class: "fencers" }, element("div"));

function salute(view) {
  const quirks = view.director.map((card) => view.faces[card]).map((face) =>
    element("li", {}, drawing(face), element("span", {}, element("b", {}, face.name), ` · ${face.text}`)),
  );
  return [
    fencers(),
    element(
      "div",
      { class: "salute", ...scrolling("salute") },
      element("h2", {}, "En garde!"),
      element("p", {}, whyFirst(view)),
      element("h3", {}, "Today’s Director"),
      element("ul", {}, quirks),
    ),
  ];
}

function exchange(view, choice) {
  const { pile, if_passed } = view;
  const lead = view.pass_ends ? "After one more pass" : "If both pass now";
  return [thread(view, pile, if_passed, choice), fencers(), ruling(view, if_passed, { kind: "forecast", lead })];
}

function call(view, lead) {
  const { pile } = view.call;
  return [pile.length > 0 && thread(view, pile, view.call), fencers(), ruling(view, view.call, { kind: "call", lead })];
}

function ruling(view, { sentence, notes, ending, ...outcome }, { kind, lead }) {
  return element(
    "div",
    { class: `ruling ${kind}`, ...scrolling("ruling") },
    element("h3", {}, element("small", {}, `${lead}: `), headline(view, outcome)),
    element("p", {}, withNames(view, [sentence, ...notes, ending?.sentence].filter(Boolean).join(" "))),
  );
}

function result(view) {
  const [title, detail] = verdict(view);
  const hasWinner = view.result.winners.length === 1;
  return element(
    "div",
    { class: "result" },
    hasWinner && element("div", { class: "stack trophy" }),
    element("div", {}, element("h2", {}, title), element("p", {}, detail)),
  );
}
