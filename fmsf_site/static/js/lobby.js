/** Keeps the lobby's lists current, for as long as somebody is looking at them. */

import { pause, refresh } from "./live-regions.js";

const ASK_EVERY_MS = 1500;

async function follow({ source, stamp }) {
  while (true) {
    await pause(ASK_EVERY_MS);
    if (document.hidden) continue;
    const fresh = await refresh(`${source}?seen=${stamp}`);
    stamp = fresh?.getElementById("lobby")?.dataset.stamp ?? stamp;
  }
}

follow(document.getElementById("lobby").dataset);
