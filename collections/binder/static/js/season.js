// @ts-check
/** The form that mints a season: buttons that tick a whole list, and a total that keeps up. */

const SLIPS_PER_PAGE = 12;

const form = /** @type {HTMLFormElement} */ (document.getElementById("season"));
const total = /** @type {HTMLElement} */ (document.getElementById("total"));
/** @type {Record<string, number[]>} The cards of each event's performers, by id. */
const cardsByEvent = JSON.parse(document.getElementById("cards-by-event")?.textContent ?? "{}");

/** @param {number} number @param {string} noun */
const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} name @returns {HTMLInputElement[]} */
const boxesOf = (name) => [...form.querySelectorAll("input")].filter((box) => box.name === name);

function update() {
  const values = new FormData(form);
  const cards = new Set(values.getAll("cards").map(Number));
  const cardCounts = values
    .getAll("events")
    .map((id) =>
      values.has("only_present")
        ? cardsByEvent[String(id)].filter((card) => cards.has(card)).length
        : cards.size,
    );
  const each = Math.max(0, Math.trunc(Number(values.get("count"))));
  const slips = each * cardCounts.reduce((sum, count) => sum + count, 0);
  const events = cardCounts.filter(Boolean).length;
  const limit = Number(total.dataset.limit);

  let words = `${counted(slips, "slip")} for ${counted(events, "event")}`;
  words += slips ? `, on about ${counted(Math.ceil(slips / SLIPS_PER_PAGE), "page")}.` : ".";
  if (cards.size && events < cardCounts.length) {
    words += ` No slips for ${counted(cardCounts.length - events, "event")} without these performers.`;
  }
  if (slips > limit) words += ` The most at once is ${limit.toLocaleString("en")}.`;
  total.textContent = words;
  total.classList.toggle("too-many", slips > limit);

  for (const list of form.querySelectorAll("details")) {
    const boxes = boxesOf(list.dataset.list ?? "");
    const count = list.querySelector(".ticked");
    if (count) count.textContent = String(boxes.filter((box) => box.checked).length);
  }
}

for (const button of form.querySelectorAll("button")) {
  const name = button.closest("details")?.dataset.list;
  if (!name) continue;
  button.hidden = false;
  button.addEventListener("click", () => {
    // A search hides the other lines, so "Tick all" then ticks what it found.
    for (const box of boxesOf(name)) {
      if (!box.closest("[hidden]")) box.checked = button.value === "all";
    }
    update();
  });
}
form.addEventListener("input", update);
addEventListener("pageshow", update);
update();
