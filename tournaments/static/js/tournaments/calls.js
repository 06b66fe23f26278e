/** Tells a player of their table, on any page. Only entrants of current tournaments load this. */

import { paced } from "../backoff.js";
import { show } from "../dom.js";
import { refresh } from "../live-regions.js";
import { poll } from "../poll.js";

const MARK = "(!) ";
const region = document.getElementById("calls");
const { dataset } = region;

/** Some browsers have no storage. There a closed call is back on the next page. */
const storage = (() => {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
})();

function redraw(_, source) {
  const calls = [...source.children].filter((call) => !storage[call.id]);
  if (calls.some((call) => !document.getElementById(call.id))) navigator.vibrate?.(200);
  Object.assign(dataset, source.dataset);
  show(region, calls);
  markTitle();
}

/** For somebody who is waiting in another tab. */
function markTitle() {
  document.title = (document.hidden && region.children.length ? MARK : "") + document.title.replace(MARK, "");
}

const ask = () => refresh(`${dataset.source}&showing=${dataset.showing}`, redraw);

let isMatchOver = false;
const interval = () => paced(dataset.source, (isMatchOver ? dataset.seconds : dataset.secondsInPlay) * 1000 || Infinity);

region.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  storage[target.parentElement.id] = "closed";
  target.parentElement.remove();
});
document.addEventListener("visibilitychange", markTitle);

redraw(region, region.cloneNode(true));
// In a hidden tab too, since an online table does not wait for long.
const askIn = poll(ask, interval, { whileHidden: true });

addEventListener("table:view", ({ detail }) => {
  if (isMatchOver || !detail.result) return;
  isMatchOver = true;
  askIn(interval());
});
