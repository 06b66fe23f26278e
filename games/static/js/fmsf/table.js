/** The table's page: views come in from the socket, and taps go out as moves. */

import { show } from "../dom.js";
import { Table } from "../table/frame.js";
import { region } from "../table/parts.js";
import { announce } from "./announcements.js";
import { fight, seats } from "./board.js";
import { abilities, glimpses, picker } from "./cast.js";
import { keepCloseup } from "./closeup.js";
import { actions, hand } from "./controls.js";
import { watchCards } from "./motion.js";
import { Selection } from "./selection.js";
import { prompt, story, summary } from "./words.js";

const selection = new Selection();

const table = new Table({ follow, draw, story, summary, prompt: (view) => prompt(view, selection, table.status) });

function follow(view, before) {
  const moveCards = watchCards(view, before);
  const wasChoosing = !selection.isEmpty;
  if (before && view.cast) announce(view, before.seq);
  selection.follow(view);
  if (wasChoosing && selection.isEmpty) table.pause();
  if (view.seq !== before?.seq) drainWindow(view);
  return moveCards;
}

region("table").addEventListener("click", (event) => {
  const button = event.target.closest("button:not([aria-disabled])")?.dataset;
  if (!button) return;
  if (button.pick) selection.toggle(Number(button.pick));
  if (button.character) selection.toggleCharacter(button.character);
  if (button.line) selection.line = button.line;
  if (button.arm) selection.arming = !selection.arming;
  if ("disarm" in button) table.arm(null);
  if (button.move) confirmMove(selection.moves[button.move]);
  if (button.move) region("picker").scrollLeft = 0;
  table.render();
  if (button.pick || button.character) bringActionsIntoSight();
});

/** A browser's own bars can leave less room than the table is made for. */
function bringActionsIntoSight() {
  if (table.view.phase !== "pick") region("actions").scrollIntoView({ block: "nearest" });
}

function confirmMove(move) {
  if (selection.arming) {
    table.arm(move);
    selection.clear();
  } else {
    table.play(move);
  }
}

function drainWindow(view) {
  const gauge = region("window");
  const bar = gauge.querySelector("i");
  bar.getAnimations().forEach((animation) => animation.cancel());
  gauge.hidden = !view.window_left;
  if (gauge.hidden) return;
  const widths = [`scaleX(${view.window_left / view.press_window})`, "scaleX(0)"];
  bar.animate({ transform: widths }, view.window_left * 1000).onfinish = () => (gauge.hidden = true);
}

function draw(view) {
  show(region("seats"), seats(view, table.live));
  show(region("fight"), fight(view));
  if (view.cast) drawCast(view);
  show(region("hand"), hand(view, selection));
  show(region("actions"), actions(view, selection, table.status));
}

function drawCast(view) {
  show(region("glimpses"), glimpses(view));
  show(region("picker"), picker(view, selection));
  show(region("abilities"), abilities(view, selection, table.status));
  keepCloseup(view);
  region("table").classList.toggle("picking", region("picker").hasChildNodes());
}
