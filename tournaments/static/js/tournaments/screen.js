/** The big screen. Its slides lie side by side, and it moves along them a screenful at a time. */

import { follow } from "./follow.js";

const SLIDE_MS = 10_000;
const byId = (id) => document.getElementById(id);
const slides = byId("slides");
let [shown, timer] = [0, null];

/** A list flows into as many columns as it needs, and takes up the screens that they fill. */
function measure() {
  for (const section of slides.children) {
    const screens = Math.ceil(section.scrollWidth / slides.clientWidth - 0.01);
    section.style.marginRight = `${(screens - 1) * 100}%`;
    section.dataset.screens = screens;
  }
  return [...slides.children].reduce((sum, section) => sum + Number(section.dataset.screens), 0);
}

function move(by) {
  const count = Math.max(measure(), 1);
  shown = (shown + by + count) % count;
  slides.scrollLeft = shown * slides.clientWidth;
  byId("count").textContent = `${shown + 1} of ${count}`;
}

function step(by) {
  move(by);
  clearTimeout(timer);
  if (byId("hold").ariaPressed !== "true") timer = setTimeout(step, SLIDE_MS, 1);
}

byId("back").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("hold").addEventListener("click", ({ target }) => {
  target.ariaPressed = target.ariaPressed !== "true";
  step(0);
});
byId("fill").hidden = !document.fullscreenEnabled;
byId("fill").addEventListener("click", () => document.documentElement.requestFullscreen());
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey) return;
  event.preventDefault();
  step(by);
});
addEventListener("resize", () => move(0));

document.fonts.ready.then(() => step(0));
follow(() => move(0));
