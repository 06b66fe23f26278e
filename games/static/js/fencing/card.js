/**
 * <fencing-card name type type-name text flavour art>: the one drawing of a fencing card.
 *
 * It scales with its width. Below 7rem it keeps only its name, drawing and type's mark.
 * Every type has a mark and a backdrop of its own, so nothing depends on colour.
 */

import { element } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";
const SPRITE = new URL("../../art/fencing.svg", import.meta.url).pathname;

/** How many letters fit at full size: in the text box, in a name, and in one word of a name. */
const ROOM = { text: 120, name: 16, word: 9 };

/** The card for a face, as the server describes one. */
export function fencingCard({ name, type, type_name, text, flavour, art }) {
  return element("fencing-card", { name, type, "type-name": type_name, text, flavour, art });
}

export function drawing({ art, type }) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("aria-hidden", "true");
  const use = svg.appendChild(document.createElementNS(SVG, "use"));
  use.setAttribute("href", `${SPRITE}#${art || `type-${type}`}`);
  return svg;
}

/** Letters fill an area, so their size goes by the square root of their number. */
const shrink = (length, room) => Math.min(1, Math.sqrt(room / length));

function nameScale(name) {
  const longestWord = Math.max(...name.split(/[\s-]/).map((word) => word.length));
  return Math.min(shrink(name.length, ROOM.name), Math.max(ROOM.word / longestWord, 0.6));
}

class FencingCard extends HTMLElement {
  static observedAttributes = ["name", "type", "type-name", "text", "flavour", "art"];

  connectedCallback() {
    const [name, type, typeName, text, flavour, art] = FencingCard.observedAttributes.map(
      (attribute) => this.getAttribute(attribute) ?? "",
    );
    const part = (kind, ...children) => element("span", { class: `fencing-${kind}` }, children);
    const face = part(
      "face",
      part("name", name),
      part("art", drawing({ art, type })),
      part("type", part("mark"), part("type-name", typeName)),
      part("words", part("text", text), flavour && element("span", { class: "fencing-flavour", dir: "auto" }, flavour)),
    );
    face.style.setProperty("--name-scale", nameScale(name));
    face.style.setProperty("--text-scale", shrink(text.length + flavour.length, ROOM.text));
    this.replaceChildren(face);
  }

  attributeChangedCallback() {
    if (this.isConnected && this.firstChild) this.connectedCallback();
  }
}

customElements.define("fencing-card", FencingCard);
