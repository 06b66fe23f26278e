/** The player's own part of the table. Buttons carry their meaning in data attributes. */

import { element } from "../dom.js";
import { onToSuddenDeath, options } from "../table/parts.js";
import { lineName } from "./card.js";
import { fullLabel, label } from "./words.js";

const USES = { strike: "Strike", block: "Block", press: "Press", grapple: "Grapple", discard: "Keep", use: "Choose" };

export function hand(view, selection) {
  if (view.result) return [];
  const isMyMove = view.awaited.includes(view.seat) && view.phase !== "pick";
  return view.hand.map((card, index) => {
    const use = selection.useOf(card);
    const isPicked = selection.picked.includes(index);
    const isArmed = index === view.hand.indexOf(view.armed?.card);
    return element(
      "button",
      {
        id: `card-${index}`,
        "data-pick": index,
        class: use ? "usable" : isMyMove && "idle",
        // Not `disabled`: a keyboard could not reach the card, and would lose its place on it.
        "aria-disabled": !use && "true",
        "aria-pressed": String(isPicked),
      },
      element("fight-card", { card }),
      element("span", { class: "use" }, isPicked && use === "discard" ? "Discard" : isArmed ? "Armed" : USES[use]),
    );
  });
}

export function actions(view, selection, { waiting, paused }) {
  if (view.result?.sudden_death) return onToSuddenDeath(view);
  if (waiting || paused) return [];
  const isPress = selection.moves[0]?.do === "press";
  return [
    selection.lines.length > 1 && options(lineChoices(selection)),
    options([
      ...moveButtons(view, selection),
      view.armed && element("button", { id: "disarm", class: "plain", "data-disarm": "" }, "Disarm my Press"),
    ]),
    isPress && options([choice("arm", "toggle", selection.arming, "Arm it for the next turn")]),
  ];
}

const choice = (name, value, isChosen, words) =>
  element(
    "button",
    { id: `${name}-${value}`, class: "plain", [`data-${name}`]: value, "aria-pressed": String(isChosen) },
    words,
  );

function lineChoices(selection) {
  const chosen = selection.moves[0].line;
  return selection.lines.map((line) => choice("line", line, line === chosen, lineName(line)));
}

function moveButtons(view, { moves, arming }) {
  return moves.map((move, index) =>
    element(
      "button",
      {
        id: `move-${index}`,
        "data-move": index,
        "aria-label": moves.length > 1 && fullLabel(view, move, { arming }),
        // Yielding steps back while there is anything else to do.
        class: ["yield", "decline"].includes(move.do) && view.moves.length > 1 && "plain",
      },
      move.take && element("fight-card", { card: move.take }),
      label(view, move, { amongMany: moves.length > 1, arming }),
    ),
  );
}
