// @ts-check
/** Makes every way into a bout in the lobby bring the deck that the lobby's menu shows. */

const menu = /** @type {HTMLSelectElement} */ (document.querySelector("select[name=deck]"));
const link = /** @type {HTMLAnchorElement} */ (document.getElementById("fence-a-bot"));
const label = /** @type {HTMLElement} */ (document.getElementById("chosen-deck"));

function follow() {
  for (const field of document.querySelectorAll("[data-chosen-deck]")) {
    field.setAttribute("value", menu.value);
  }
  const address = new URL(link.href);
  address.searchParams.set("deck", menu.value);
  link.href = address.href;
  label.textContent = menu.selectedOptions[0].text;
}

menu.addEventListener("change", follow);
// After Back, the browser puts the earlier choice into the menu once the page shows, with no event.
addEventListener("pageshow", () => setTimeout(follow));
addEventListener("click", follow, { capture: true });
follow();
