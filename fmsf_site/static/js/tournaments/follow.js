/** Keeps a tournament's page current. The site answers with nothing while nothing has changed. */

import { pause, refresh } from "../live-regions.js";
import { localize } from "../local-time.js";
import { mend } from "./mend.js";

const ASK_EVERY_MS = 2000;
/** A result can be corrected even then. */
const WHEN_OVER_MS = 15_000;

export async function follow(afterwards = () => {}) {
  const { dataset } = document.getElementById("progress");
  const url = new URL(location.href);
  while (true) {
    await pause(["finished", "called-off"].includes(dataset.status) ? WHEN_OVER_MS : ASK_EVERY_MS);
    if (document.hidden) continue;
    url.searchParams.set("showing", dataset.showing);
    if (await refresh(url, redraw)) afterwards();
  }
}

function redraw(region, source) {
  localize(source);
  mend(region, source);
}
