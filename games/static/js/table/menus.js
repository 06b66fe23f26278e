/** The panels that drop from the bar, and the ways out of a match. The game goes on behind them. */

import { region } from "./parts.js";
import { setUpSwitches } from "./switches.js";
import { priceOfGivingUp } from "./words.js";

const openMenus = () => [...document.querySelectorAll(".table-bar details[open]")];

export function closeMenus(menus = openMenus()) {
  for (const menu of menus) {
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

export function setUpMenus() {
  setUpSwitches();
  for (const button of document.querySelectorAll("[data-stay]")) button.addEventListener("click", () => closeMenus());
  addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => closeMenus(openMenus().filter((menu) => !menu.contains(target))));
  }
}

/** The page has each of these only if it could ever apply to this visitor. */
export function showWaysOut(view) {
  const { seat, result, may_abort, may_return, rematch } = view;
  region("price")?.replaceChildren(priceOfGivingUp(view));
  const applies = {
    leave: seat !== null && !result,
    talk: seat !== null,
    abort: may_abort,
    resign: !may_abort,
    "come-back": may_return,
    afterwards: result && !result.sudden_death,
    "rematch-asked": rematch,
  };
  for (const [id, isShown] of Object.entries(applies)) region(id)?.toggleAttribute("hidden", !isShown);
}
