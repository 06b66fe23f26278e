// @ts-check
/** Refuse too many pictures before they are sent, and say that sending them takes a while. */

const form = document.querySelector(".sheet-import .files");
const field = document.querySelector("#id_pictures");
const status = form?.querySelector(".working");

/**
 * @param {HTMLInputElement} pictures
 * @returns {string} Why they cannot be sent, or "".
 */
function refusal(pictures) {
  const files = [...(pictures.files ?? [])];
  const { maxFiles, maxMegabytes } = pictures.dataset;
  if (files.length > Number(maxFiles))
    return `That is more than ${maxFiles} pictures at once. Put them in a ZIP.`;
  const megabytes = files.reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
  return megabytes > Number(maxMegabytes)
    ? `That is more than ${maxMegabytes} MB. Send some now, and the rest after the preview.`
    : "";
}

if (form && status && field instanceof HTMLInputElement) {
  field.addEventListener("change", () => {
    field.setCustomValidity(refusal(field));
    field.reportValidity();
  });
  form.addEventListener("submit", () => {
    status.textContent =
      "Working on it. Many pictures can take a few minutes, so keep this page open.";
  });
  const clear = () => status.replaceChildren();
  form.addEventListener("unsent", clear);
  addEventListener("pageshow", clear);
}
