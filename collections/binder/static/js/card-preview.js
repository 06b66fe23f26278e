/** In the admin: has the site draw the card afresh whenever its form changes. */

const PAUSE_MS = 200;

const preview = document.getElementById("card-preview");
const form = preview?.closest("form");
let [timer, latest] = [null, 0];

async function redraw() {
  const mine = ++latest;
  const problem = document.getElementById("preview-problem");
  try {
    const response = await fetch(preview.dataset.source, { method: "POST", body: new FormData(form) });
    if (response.status === 413 && mine === latest && form.elements.upload?.value) {
      keepPicture(form.elements.picture.value, "That picture's file is too large.");
      return redraw();
    }
    const answer = await response.json();
    if (mine !== latest) return;
    preview.innerHTML = answer.card; // The site's own template, which has escaped what was typed.
    problem.textContent = answer.problem;
    if ("picture" in answer) keepPicture(answer.picture, answer.refusal);
  } catch {
    problem.textContent = "The preview could not be fetched. You can still save.";
  }
}

/** It is stored now, so it is sent only once, and outlives a mistake in the form. So does a refusal. */
function keepPicture(digest, refusal) {
  form.elements.upload_refusal.value = refusal;
  form.elements.picture.value = digest;
  form.elements.upload.value = "";
  form.elements.remove_picture.checked = false;
}

form?.addEventListener("input", () => {
  latest++;
  clearTimeout(timer);
  timer = setTimeout(redraw, PAUSE_MS);
});
