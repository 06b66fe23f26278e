/** The switches in the table's menu. Each is on until it is turned off, and the browser remembers. */

const key = (name) => `table.${name}`;
const box = (name) => document.querySelector(`[data-switch="${name}"]`);

export const isOn = (name) => box(name).checked;

export function whenSwitched(name, react) {
  box(name).addEventListener("change", react);
}

export function setUpSwitches() {
  for (const input of document.querySelectorAll("[data-switch]")) {
    const name = key(input.dataset.switch);
    input.checked = withStorage((storage) => storage.getItem(name)) !== "off";
    input.addEventListener("change", () => withStorage((storage) => storage.setItem(name, input.checked ? "on" : "off")));
  }
}

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // Storage is forbidden or full, so a switch lasts only as long as the page.
  }
}
