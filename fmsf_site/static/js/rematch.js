// @ts-check
/** Keeps what a finished table says about its rematch true, as offers come and go. */

import { pause, refresh } from "./live-regions.js";

const RETRY_MS = 2000;

const shown = /** @type {HTMLElement} */ (document.getElementById("rematch")).dataset;
let latestVersion = 0;
let isCatchingUp = false;
let hadOffer = false;

async function catchUp() {
  isCatchingUp = true;
  while (Number(shown.version) < latestVersion) {
    const fresh = (await refresh(location.pathname))?.getElementById("rematch");
    if (fresh) shown.version = fresh.dataset.version;
    else await pause(RETRY_MS);
  }
  isCatchingUp = false;
}

addEventListener("table:view", (event) => {
  const { result, rematch, rated, repeat, version } = /** @type {CustomEvent} */ (event).detail;
  hadOffer ||= Boolean(rematch || document.querySelector("#rematch > *"));
  if (!result || !(hadOffer || rated || repeat)) return;
  latestVersion = version;
  if (!isCatchingUp) catchUp();
});
