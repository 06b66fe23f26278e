/** A table's form opens over the control page, where no refresh can reach it. */

import { tryFetch } from "../live-regions.js";
import { clearNotice, showNotice } from "../no-signal.js";

/** The second half of a double tap must not land on the button that has just come up. */
const DEAF_MS = 350;

/** If the site answers with no form, the link is simply followed. A form leads back to the `pageShown`. */
export function openLinksIn(dialog, pageShown) {
  let isOpening = false;

  async function open(link) {
    isOpening = true;
    const form = await fetchForm(link.href).catch(() => undefined);
    isOpening = false;
    if (form === undefined) return showNotice("No signal, so that table cannot be opened. Try again when you have a signal.");
    clearNotice();
    if (!form) return location.assign(link.href);
    dialog.replaceChildren(form);
    if (pageShown() > 1) {
      for (const each of dialog.querySelectorAll("form")) each.action += `?page=${pageShown()}`;
    }
    dialog.showModal();
    dialog.querySelector(":checked")?.focus();
    dialog.classList.add("opening");
    setTimeout(() => dialog.classList.remove("opening"), DEAF_MS);
  }

  addEventListener("click", (event) => {
    const link = event.target.closest("a[data-sheet], dialog a[data-close]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (dialog.contains(link)) dialog.close();
    else if (!isOpening) open(link);
  });
}

async function fetchForm(url) {
  // A table that has its result redirects with a message, which has to be left for the page.
  const answer = await tryFetch(url, { redirect: "manual" });
  if (!answer || answer.status >= 502) throw new Error("No signal.");
  if (!answer.ok) return null;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  return page.getElementById("table-sheet");
}
