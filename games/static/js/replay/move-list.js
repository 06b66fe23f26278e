/** The moves in words. Only the current one is a tab stop, and the arrow keys reach the rest. */

import { element } from "../dom.js";

export const sentences = (lines) =>
  lines.map(({ text, notable }) => element(notable ? "b" : "span", {}, `${text} `));

export class MoveList {
  #list;
  #buttons;

  constructor(list, steps, onChoice) {
    this.#list = list;
    this.#buttons = steps.map((step, index) => {
      const button = row(step);
      button.addEventListener("click", () => onChoice(index));
      return button;
    });
    list.replaceChildren(...this.#buttons.map((button) => element("li", {}, button)));
  }

  mark(index) {
    const list = this.#list;
    const [before, now] = [list.querySelector("[aria-current]"), this.#buttons[index]];
    before?.removeAttribute("aria-current");
    before?.setAttribute("tabindex", "-1");
    now.setAttribute("aria-current", "step");
    now.setAttribute("tabindex", "0");
    if (list.contains(document.activeElement)) now.focus({ preventScroll: true });
    // The list scrolls by itself. The page must not.
    const top = now.offsetTop - list.scrollTop;
    if (top < 0 || top + now.offsetHeight > list.clientHeight) {
      list.scrollTop = now.offsetTop - (list.clientHeight - now.offsetHeight) / 2;
    }
  }
}

function row({ number, lines, score }) {
  return element(
    "button",
    { tabindex: "-1", class: Boolean(score) && "scoring" },
    element("small", {}, number),
    element("span", {}, sentences(lines)),
    score && element("b", { class: "tag" }, score),
  );
}
