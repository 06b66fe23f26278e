// @ts-check
/** Show the buttons that pass a page's link on: copying, and the phone's share sheet if it has one. */

import "./copy-link.js";

const link = /** @type {HTMLInputElement} */ (document.getElementById("link"));
const copy = /** @type {HTMLButtonElement} */ (document.getElementById("copy-link"));
const share = /** @type {HTMLButtonElement} */ (document.getElementById("share-sheet"));

copy.hidden = false;
share.hidden = !("share" in navigator);
share.addEventListener("click", () => {
  // It rejects when the fan closes the sheet. The link is still there to copy.
  navigator.share({ title: document.title, url: link.value }).catch(() => link.select());
});
