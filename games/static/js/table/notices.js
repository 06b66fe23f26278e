/** What the table has to tell beside the game itself. It floats above the prompt, and moves nothing. */

import { isolated } from "../bidi.js";
import { element } from "../dom.js";
import { say } from "./narrator.js";
import { region } from "./parts.js";

const SHOWN_MS = 5000;
const MOST_BANNERS = 2;

let troubleTimer;

/** Something has gone wrong. */
export function report(trouble, { lasting = false } = {}) {
  const notice = region("trouble");
  // An alert is read out whenever it is written, even with the same words.
  const words = isolated(trouble ?? "");
  if (notice.textContent !== words) notice.textContent = words;
  notice.hidden = !trouble;
  clearTimeout(troubleTimer);
  if (trouble && !lasting) troubleTimer = setTimeout(withdraw, SHOWN_MS);
}

export const withdraw = () => report(null);

/** Holds a banner up for a moment. A screen reader has to get its news in another way. */
export function holdUp(parts, milliseconds = SHOWN_MS) {
  const banners = region("announcements");
  const banner = banners.appendChild(element("div", { class: "announcement" }, parts));
  setTimeout(() => banner.remove(), milliseconds);
  while (banners.children.length > MOST_BANNERS) banners.firstChild.remove();
}

export function tell(news) {
  holdUp(news);
  say(news);
}
