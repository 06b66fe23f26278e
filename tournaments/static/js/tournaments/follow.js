/** Keeps a tournament's page current. The site answers with nothing while nothing has changed. */

import { paced } from "../backoff.js";
import { refresh } from "../live-regions.js";
import { localize } from "../local-time.js";
import { poll } from "../poll.js";
import { mend } from "./mend.js";

const ASK_EVERY_MS = 2000;
/** A result can be corrected even then. */
const WHEN_OVER_MS = 15_000;

export function follow(afterwards = () => {}) {
  const { dataset } = document.getElementById("progress");
  const url = new URL(location.href);
  async function ask() {
    url.searchParams.set("showing", dataset.showing);
    if (await refresh(url, redraw)) afterwards();
  }
  poll(ask, () => paced(url, ["finished", "called-off"].includes(dataset.status) ? WHEN_OVER_MS : ASK_EVERY_MS));
}

function redraw(region, source) {
  localize(source);
  mend(region, source);
}
