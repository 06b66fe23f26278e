/** The offline page, which stands in for whatever page could not be reached. */

import { deliver } from "./courier.js";
import "./pouch.js";

const form = document.getElementById("keep");
const field = form.elements.code;

// A scan counts from now, not from the tap: a booth's code lasts only a couple of minutes.
const scanned = { text: decodeURIComponent(location.pathname.match(/^\/r\/([^/]*)/i)?.[1] ?? ""), at: Date.now() };
field.value = scanned.text;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = field.value.trim();
  if (!text) return;
  try {
    await pouch.keep(text, text === scanned.text ? scanned.at : Date.now());
  } catch {
    document.getElementById("cannot-keep").hidden = false;
    return;
  }
  document.getElementById("mistyped").hidden = !looksMistyped(text);
  field.value = "";
  navigator.storage?.persist?.();
  await deliver();
});

addEventListener("signal", () => {
  document.querySelector("h1").textContent = "The signal is back";
  document.getElementById("no-signal").hidden = true;
});

/** The check character, as core/codes.py has it. By tonight the slip may be lost. */
function looksMistyped(typed) {
  const code = typed.toUpperCase().replace(/[\s-]/g, "").replaceAll("O", "0").replace(/[IL]/g, "1");
  if (code.length !== 12 || !/\d/.test(typed)) return false;
  const values = [...code].map((character) => "0123456789ABCDEFGHJKMNPQRSTVWXYZ".indexOf(character));
  const doubled = (sum) => (sum << 1) ^ (sum & 16 ? 0b100101 : 0);
  return values.includes(-1) || values.reduce((sum, value) => doubled(sum) ^ value) !== 0;
}

document.getElementById("again").addEventListener("click", () => {
  if (location.pathname === form.dataset.page) location.assign("/");
  else location.reload();
});
