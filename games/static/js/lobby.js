/** Keeps the lobby's lists current, for as long as somebody is looking at them. */

import { refresh } from "./live-regions.js";
import { poll } from "./poll.js";

const ASK_EVERY_MS = 1500;

let { source, stamp } = document.getElementById("lobby").dataset;

async function ask() {
  const fresh = await refresh(`${source}?seen=${stamp}`);
  stamp = fresh?.getElementById("lobby")?.dataset.stamp ?? stamp;
}

poll(ask, () => ASK_EVERY_MS);
