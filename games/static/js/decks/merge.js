// @ts-check
/**
 * Lets several pages build one deck. The form's `seen` field lists the values that this page was
 * given or has sent, so that the site can tell its changes from those made elsewhere.
 */

const notice = /** @type {HTMLElement} */ (document.getElementById("elsewhere"));
const words = /** @type {HTMLElement} */ (notice.querySelector("p"));

notice.querySelector("button")?.addEventListener("click", () => {
  notice.hidden = true;
  words.textContent = "";
});

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * @param {URLSearchParams} body
 * @returns {[string, string | number][]}
 */
function valuesIn(body) {
  const counts = [...body].filter(([name]) => name.startsWith("copies-"));
  /** @type {[string, number][]} */
  const numbers = counts.map(([name, value]) => [name, Math.trunc(Number(value))]);
  return [["name", body.get("name") ?? ""], ...numbers];
}

/**
 * A save is on its way. Its answer may be lost, so the site may hold either value afterwards.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} body
 */
export function noteSent(form, body) {
  const seen = JSON.parse(field(form, "seen").value);
  for (const [name, value] of valuesIn(body)) {
    seen[name] = [...new Set([...(seen[name] ?? [0]), value])];
  }
  field(form, "seen").value = JSON.stringify(seen);
}

/**
 * The site has saved `body`. Shows what it kept from elsewhere, except in a field changed since.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} body
 * @param {DOMStringMap} answer `taken` is JSON, with values by field. `news` is for the user.
 */
export function noteSaved(form, body, { taken = "{}", news }) {
  const seen = Object.fromEntries(valuesIn(body).map(([name, value]) => [name, [value]]));
  for (const [name, value] of Object.entries(JSON.parse(taken))) {
    const input = field(form, name);
    // A card that the owner has added since this page opened has no field.
    if (input?.value !== body.get(name)) continue;
    input.value = value;
    seen[name] = [value];
  }
  field(form, "seen").value = JSON.stringify(seen);
  if (news && !words.textContent?.includes(news)) {
    words.textContent = `${news} ${words.textContent}`;
    notice.hidden = false;
  }
}
