/** The button beside a link, or another field, that is meant to be passed on. */

for (const button of document.querySelectorAll("#share, [data-copies]")) {
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.copies ?? "link").select();
    // navigator.clipboard needs HTTPS, which a laptop in a tent does not have.
    if (document.execCommand("copy")) button.textContent = "Copied";
  });
}
