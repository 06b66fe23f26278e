/** The coach of a guided match: it shows the script's words, and points. The narrator reads them out. */

import { region } from "../table/parts.js";
import { isHearingTheCall, nextTap } from "./pointing.js";

let view = null;
let pointed = null;

region("table").addEventListener("table:view", ({ detail }) => {
  view = detail;
  coach();
});

// Picking a card brings no view, but the table redraws these.
const redrawn = new MutationObserver(() => view && coach());
for (const id of ["hand", "actions"]) redrawn.observe(region(id), { childList: true });

function coach() {
  const { lesson } = view;
  region("coach").hidden = !lesson;
  if (!lesson) return point(null);

  const tap = nextTap(view);
  region("coach-says").textContent = isHearingTheCall(view) ? lesson.said : lesson.say;
  region("coach-hint").textContent = tap?.hint ?? "";
  Object.assign(region("coach-progress"), { max: lesson.of, value: lesson.done });
  region("start-again").hidden = lesson.done === lesson.of;
  point(tap?.button ?? null);
}

function point(button) {
  if (button === pointed) return;
  pointed?.classList.remove("pointed");
  pointed?.removeAttribute("aria-describedby");
  pointed = button;
  if (!button) return;
  button.classList.add("pointed");
  button.setAttribute("aria-describedby", "coach-hint");
  button.scrollIntoView({ block: "nearest" });
  // Somebody who has gone to the bar above, or into a dialog, is left there.
  if (!document.activeElement.closest("header, dialog")) button.focus({ preventScroll: true });
}
