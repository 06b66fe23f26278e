/** A form is sent once, however often its button is tapped. */

/** On a weak signal the first request may be lost, so the button comes back after a while. */
const RETRY_AFTER_MS = 8000;

function release(form) {
  form.removeAttribute("aria-busy");
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(release, RETRY_AFTER_MS, form);
});

// The back button may bring a page back just as it was left.
addEventListener("pageshow", () => [...document.forms].forEach(release));
