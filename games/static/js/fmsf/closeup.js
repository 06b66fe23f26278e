/** A seat's Characters, large enough to read. The game goes on behind them. */

import { element, show } from "../dom.js";
import { usesLeft } from "./cast-words.js";
import { pickedBy } from "./cast.js";
import { characterCard } from "./character-card.js";
import { nameOf } from "../table/grammar.js";

const dialog = document.getElementById("closeup");
let view = null;
let seat = null;

export function keepCloseup(latest) {
  view = latest;
  if (dialog.open) render();
}

function render() {
  const title = seat === view.seat ? "Your Characters" : `With ${nameOf(view, seat)}`;
  const cards = pickedBy(view, seat).map((picked) =>
    element("figure", {}, characterCard(view, picked.character), element("figcaption", {}, usesLeft(picked))),
  );
  show(document.getElementById("closeup-cards"), [element("h2", {}, title), ...cards]);
}

document.getElementById("table").addEventListener("click", (event) => {
  const opener = event.target.closest("[data-closeup]");
  if (!opener) return;
  seat = Number(opener.dataset.closeup);
  render();
  dialog.showModal();
});

dialog?.addEventListener("click", () => dialog.close());
