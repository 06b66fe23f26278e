// @ts-check
/** Says that a download is on its way, and ignores more taps for as long as it should take. */

const MS_PER_SLIP = 1;
const LEAST_MS = 2000;

const form = /** @type {HTMLFormElement} */ (document.getElementById("download"));
const status = /** @type {HTMLElement} */ (document.getElementById("download-status"));

// On the window, so that it comes after forms.js, which holds back a form that is busy.
addEventListener("submit", (event) => {
  if (event.target !== form || event.defaultPrevented) return;
  form.setAttribute("aria-busy", "true");
  status.textContent = "Drawing the slips. The download starts when they are ready.";
  setTimeout(
    () => {
      form.removeAttribute("aria-busy");
      status.textContent = "";
    },
    LEAST_MS + MS_PER_SLIP * Number(form.dataset.slips),
  );
});
