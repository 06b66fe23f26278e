/** The fencing table's page: views come in from the socket, and taps go out as moves. */

import { show } from "../dom.js";
import { Table } from "../table/frame.js";
import { region } from "../table/parts.js";
import { Choice } from "./choice.js";
import { readCard, readDirector, readFencer, readLaid } from "./closeup.js";
import { actions, hand } from "./controls.js";
import { Hearing } from "./hearing.js";
import { watchCards } from "./motion.js";
import { piste } from "./piste.js";
import { director, scoreBox } from "./score-box.js";
import { prompt, story, summary } from "./words.js";

const choice = new Choice();
const hearing = new Hearing(() => table.render());
const table = new Table({ follow, draw, story, summary, prompt: (view) => prompt(view, choice, hearing) });

function follow(view, before) {
  choice.follow(view);
  hearing.follow(view);
  return watchCards(view, before);
}

/** By the `data-tap` of a button. Each gets the rest of its data, and the view. */
const TAPS = {
  hand({ index }, view) {
    if (hearing.isBehind && choice.canPick(Number(index))) carryOn();
    else if (choice.canPick(Number(index))) choice.toggle(Number(index));
    else readCard(view, view.hand[index], view.why_not[view.hand[index]]);
  },
  target: ({ place }) => (choice.on = Number(place)),
  read: (laid, view) => readLaid(view, laid),
  director: (_, view) => readDirector(view),
  fencer: ({ seat }, view) => readFencer(view, Number(seat)),
  discarding() {
    choice.toggleDiscarding();
    table.pause();
  },
  "carry-on": carryOn,
  move() {
    hearing.finish();
    table.play(choice.move);
  },
};

function carryOn() {
  hearing.finish();
  table.pause();
}

region("table").addEventListener("click", (event) => {
  const button = event.target.closest("[data-tap]")?.dataset;
  if (!button) return;
  TAPS[button.tap](button, table.view);
  table.render();
});

function draw(view) {
  const { isBehind, lights } = hearing;
  show(region("score-box"), scoreBox(view, lights, table.live));
  show(region("director"), director(view));
  show(region("hand"), hand(view, choice, { isBehind }));
  show(region("actions"), actions(view, choice, { ...table.status, isBehind }));
  show(region("piste"), piste(view, choice, hearing));
  keepInSight(region("piste").querySelector(".chosen") ?? region("piste").querySelector(".latest"));
}

/** A long pile scrolls by itself. The page must not. */
function keepInSight(laid) {
  const pile = laid?.closest(".pile");
  if (pile) pile.scrollTop = laid.offsetTop - (pile.clientHeight - laid.offsetHeight) / 2;
}
