/** A search box over a long list of tick boxes in the admin. What is ticked stays in sight. */

import { element } from "./dom.js";

const LONG = 10;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

for (const list of document.querySelectorAll(".ticks > div")) {
  if (list.children.length <= LONG) continue;
  const search = element("input", { type: "search", placeholder: "Find a name", "aria-label": "Find a name" });
  search.addEventListener("input", () => {
    const words = plain(search.value).split(/\s+/);
    for (const line of list.children) {
      line.hidden = !line.querySelector(":checked") && !words.every((word) => plain(line.textContent).includes(word));
    }
  });
  // Enter would save the whole form.
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  list.before(search);
}
