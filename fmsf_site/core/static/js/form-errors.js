// @ts-check
/** Brings a form's first error onto the screen, wherever on the page the form is. */

const ERRORS = ".errorlist, .notice.error[role], .messagelist .error";

function showFirstError() {
  const errors = [...document.querySelectorAll(ERRORS)];
  const error = errors.find((each) => each.textContent?.trim() && !each.closest("[hidden]"));
  if (!error) return;
  for (let part = error.parentElement; part; part = part.parentElement) {
    if (part instanceof HTMLDetailsElement) part.open = true;
  }
  if (!isInSight(error)) error.scrollIntoView({ block: "center" });
}

/**
 * A sticky bar may lie over something that is within the screen.
 * @param {Element} error
 */
function isInSight(error) {
  const { top, bottom, left, width } = error.getBoundingClientRect();
  return [top + 1, bottom - 1].every((y) =>
    error.contains(document.elementFromPoint(left + width / 2, y)),
  );
}

// By then the browser has gone to the address's fragment, or to a field with autofocus.
addEventListener("load", () => requestAnimationFrame(showFirstError));
addEventListener("htmx:afterSettle", (event) => {
  const { requestConfig } = /** @type {CustomEvent} */ (event).detail;
  if (requestConfig?.verb === "post") showFirstError();
});
