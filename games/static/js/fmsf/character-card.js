/**
 * <character-card slug="…">: a Character as the rest of the site shows it.
 * The server draws the cards. Until a drawing arrives, the card's own words stand in for it.
 */

import { element } from "../dom.js";
import { abilityText } from "./cast-words.js";

const RETRY_AFTER_MS = 3000;

const drawings = new Map();
let isFetching = false;

export function characterCard(view, slug) {
  const card = view.cast.cards[slug];
  const standIn = element("span", { class: "stand-in" }, element("b", {}, card.name), abilityText(card));
  const isSideways = card.is_sideways ?? card.kind === "support";
  return element("character-card", { slug, class: isSideways && "sideways" }, standIn);
}

async function fetchDrawings() {
  if (isFetching) return;
  isFetching = true;
  try {
    const response = await fetch(document.querySelector("[data-cards]").dataset.cards);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const drawing of page.querySelectorAll("template")) drawings.set(drawing.dataset.slug, drawing.content);
  } catch {
    // The signal is weak. The stand-ins will do until the next try.
  }
  isFetching = false;
  const undrawn = () => [...document.querySelectorAll("character-card:has(.stand-in)")];
  undrawn().forEach((card) => card.draw());
  setTimeout(() => undrawn().length && fetchDrawings(), RETRY_AFTER_MS);
}

class CharacterCard extends HTMLElement {
  connectedCallback() {
    if (!this.draw()) fetchDrawings();
  }

  draw() {
    const drawing = drawings.get(this.getAttribute("slug"));
    if (drawing) this.replaceChildren(document.importNode(drawing, true));
    return Boolean(drawing);
  }
}

customElements.define("character-card", CharacterCard);
