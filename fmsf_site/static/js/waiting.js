/** Shows the table afresh whenever somebody sits down or leaves. */

import { MatchSocket } from "./socket.js";

const table = document.getElementById("waiting")?.dataset;
let isLeaving = false;

// A form's own answer brings the new page, and a reload would cut it off.
addEventListener("submit", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));

if (table) {
  new MatchSocket(table.match, {
    view({ version }) {
      if (version > Number(table.version) && !isLeaving) location.reload();
    },
  });
}

document.getElementById("share")?.addEventListener("click", ({ target }) => {
  document.getElementById("link").select();
  // navigator.clipboard needs HTTPS, which a laptop in a tent does not have.
  if (document.execCommand("copy")) target.textContent = "Copied";
});
