/** Playing without a pointer: focus that is never lost, and a few shortcuts. */

import { region } from "./parts.js";
import { isOn } from "./switches.js";

/** Where focus goes when its button has gone. None is a button, so a key held down plays nothing. */
const REFUGES = ["#afterwards", "#come-back", "#picker", "#hand", "#prompt"];
const ROWS = "#hand, #picker, #abilities, #actions, #piste, .phrases";
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const isInSight = (node) => node?.getClientRects().length > 0;
const controlsIn = (node) => [...node.querySelectorAll("button, a")].filter(isInSight);

export function keepFocus(redraw) {
  const hadFocus = document.activeElement !== document.body;
  redraw();
  if (hadFocus) rescueFocus();
}

function rescueFocus() {
  // Focus that an empty hand has left on the prompt moves on when there is somewhere better.
  if (!document.activeElement.matches("body, #prompt") && isInSight(document.activeElement)) return;
  const refuge = REFUGES.map((selector) => document.querySelector(selector)).find(isInSight);
  refuge.focus({ preventScroll: true });
}

/** `describe` has the whole position read out. */
export function listenToKeys({ describe }) {
  // The button that opened a close-up may have been redrawn behind it.
  region("closeup")?.addEventListener("close", rescueFocus);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const act = event.key in STEPS ? stepAlong(event) : isOn("keys") && shortcut(event.key.toLowerCase(), describe);
    if (!act) return;
    event.preventDefault();
    act();
  });
}

function stepAlong({ key, target }) {
  const row = target.closest?.(ROWS);
  const controls = row ? controlsIn(row) : [];
  const place = controls.indexOf(target);
  const next = place < 0 ? controls[0] : controls.at((place + STEPS[key]) % controls.length);
  return next && (() => next.focus());
}

function shortcut(key, describe) {
  if (key === "s") return describe;
  if (/^[1-9]$/.test(key)) return tap(region("hand").children[key - 1]);
  const places = [...document.querySelectorAll("[data-key]")].filter((node) => node.dataset.key === key && isInSight(node));
  if (places[0]?.matches("summary")) return tap(places[0]);
  const controls = places.flatMap(controlsIn);
  const best = controls.find((control) => control.matches("[data-move], #move, .target")) ?? controls[0];
  return best && (() => best.focus());
}

function tap(control) {
  if (!control) return null;
  return () => {
    control.focus();
    control.click();
  };
}
