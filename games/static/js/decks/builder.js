/** The deck builder's buttons and search. The site checks the deck each time that it is saved. */

import { noteSaved, noteSent } from "./merge.js";

const PAUSE_MS = 300;
const RETRY_MS = 5000;

const [form, finder, check, saved] = ["deck", "finder", "check", "saved"].map((id) => document.getElementById(id));
const rows = [...form.querySelectorAll(".stock > li")];
const fieldOf = (row) => row.querySelector("input");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

let [isDirty, isSaving, timer] = [false, false, null];

function changed() {
  [isDirty, saved.textContent] = [true, "Saving…"];
  rows.forEach(mark);
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MS);
}

/** One request at a time, or an earlier deck could arrive last. */
async function save() {
  if (isSaving || !isDirty) return;
  [isSaving, isDirty] = [true, false];
  let isDeleted = false;
  try {
    const body = new URLSearchParams(new FormData(form));
    noteSent(form, body);
    const response = await fetch("?check", { method: "POST", body, redirect: "error" });
    isDeleted = response.status === 404;
    if (!response.ok) throw new Error();
    const { open } = check.querySelector("details");
    check.innerHTML = await response.text(); // The site's own template.
    check.querySelector("details").open = open;
    if (!check.querySelector("[role=alert]")) noteSaved(form, body, check.querySelector("details").dataset);
    rows.forEach(mark);
    if (!isDirty) saved.textContent = check.querySelector("[role=alert]") ? "" : "Saved";
    timer = setTimeout(save);
  } catch {
    [isDirty, saved.textContent] = [true, isDeleted ? "This deck was deleted elsewhere. Done saves it as a new one." : "Not saved yet. Keep this page open."];
    timer = setTimeout(save, RETRY_MS);
  }
  isSaving = false;
}

function mark(row) {
  const field = fieldOf(row);
  const count = Number(field.value);
  row.classList.toggle("held", count > 0);
  row.querySelector("[data-step='-1']").disabled = count <= 0;
  row.querySelector("[data-step='1']").disabled = count >= Number(field.max);
}

function find() {
  const words = plain(finder.querySelector("input").value).split(" ");
  const type = finder.querySelector("select").value;
  for (const row of rows) {
    const isOfType = type === "held" ? row.classList.contains("held") : ["", row.dataset.cardType].includes(type);
    row.hidden = !isOfType || !words.every((word) => plain(row.textContent).includes(word));
  }
  for (const section of form.querySelectorAll("section")) section.hidden = !section.querySelector("li:not([hidden])");
  document.getElementById("nothing").hidden = rows.some((row) => !row.hidden);
}

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  const field = fieldOf(target.closest("li"));
  field.value = Number(field.value) + Number(target.dataset.step);
  changed();
});
addEventListener("input", ({ target }) => (target.form === form ? changed() : find()));

form.addEventListener("submit", (event) => {
  // Leaving with no signal would lose the changes that have not been saved.
  if (isDirty && !navigator.onLine) return event.preventDefault();
  clearTimeout(timer);
  [isDirty, isSaving] = [false, false];
});
form.addEventListener("unsent", changed);
addEventListener("beforeunload", (event) => (isDirty || isSaving) && event.preventDefault());
rows.forEach(mark);
