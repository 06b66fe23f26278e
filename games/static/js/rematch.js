// @ts-check
/** Keeps what a finished table says about its rematch true, as offers come and go. */

import { catchUpTo } from "./poll.js";

const catchUp = catchUpTo("rematch");
let hadOffer = false;

addEventListener("table:view", (event) => {
  const { result, rematch, rated, repeat, version } = /** @type {CustomEvent} */ (event).detail;
  hadOffer ||= Boolean(rematch || document.querySelector("#rematch > *"));
  if (!result || !(hadOffer || rated || repeat)) return;
  catchUp(version);
});
