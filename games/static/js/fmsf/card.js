/**
 * <fight-card card="high/side">: the one drawing of a playing card.
 *
 * A strike is a red point with a sword, and a block is a black shield with an arrow. Sword and
 * arrow lie along their line, which is also written out, so nothing depends on colour.
 * `show="strike"` or `show="block"` fades the other half. `line` names a played Wild's strike.
 */

const ANGLES = { high: 0, side: 90, low: 180, diagonal: 45 };

export const lineName = (line) => line[0].toUpperCase() + line.slice(1);

export function cardName(card) {
  if (card === "wild" || card === "grapple") return lineName(card);
  if (card.startsWith("press-")) return `${lineName(card.slice(6))} Press`;
  const [strike, block] = card.split("/");
  return `${lineName(strike)} strike, ${lineName(block)} block`;
}

const turned = (x, y, line, scale, shape) =>
  `<g transform="translate(${x} ${y}) rotate(${ANGLES[line] ?? 0}) scale(${scale})">${shape}</g>`;

const SWORD = `
  <path class="white" d="M0-23l5 7V8H-5v-24z"/>
  <path class="gold" d="M-12 7h24v5H2.5v6H5v5H-5v-5h2.5v-6H-12z"/>`;
const TWO_SWORDS = `
  <g transform="translate(-13.5)">${SWORD}</g><g transform="translate(13.5)">${SWORD}</g>`;
const ARROW = `<path class="white" d="M0-13L12 1H4.5v11h-9V1H-12z"/>`;
const STAR = `<path class="gold" d="M0-20L4-9l10-5-5 10 11 4-11 4 5 10-10-5-4 11-4-11-10 5 5-10-11-4 11-4-5-10 10 5z"/>`;

const ground = (kind = "") =>
  `<rect class="ground ${kind}" x="1.5" y="1.5" width="97" height="147" rx="9"/>`;

const strikeHalf = (line) => `
  <g class="strike">
    <path class="red" d="M6 11q0-5 5-5h78q5 0 5 5v51L50 81 6 62z"/>
    <text x="50" y="25">${line ? lineName(line) : "Wild"}</text>
    ${turned(50, 52, line, 0.95, line ? SWORD : STAR)}
  </g>`;

const blockHalf = (line) => `
  <g class="block">
    <path class="black" d="M6 72l44 18 44-18v36q0 27-44 37Q6 135 6 108z"/>
    <text x="50" y="109">${line ? lineName(line) : "Any"}</text>
    ${turned(50, 127, line, line ? 0.95 : 0.65, line ? ARROW : STAR)}
  </g>`;

const press = (line) => `
  <path class="red" d="M6 11q0-5 5-5h78q5 0 5 5v88l-22 18-22-18-22 18L6 99z"/>
  <text x="50" y="25">${lineName(line)}</text>
  ${turned(50, 65, line, 1.15, TWO_SWORDS)}
  <text class="title" x="50" y="139">Press</text>`;

const GRAPPLE = `
  <rect class="blue" x="6" y="6" width="88" height="107" rx="5"/>
  <circle class="ring" cx="50" cy="44" r="23"/>
  <circle class="ring second" cx="50" cy="75" r="23"/>
  <path class="ring" d="M73 44a23 23 0 0 1-23 23"/>
  <text class="title" x="50" y="137" textLength="86">Grapple</text>`;

function face(card, line) {
  if (card === "grapple") return ground() + GRAPPLE;
  if (card === "wild") return ground("wild") + strikeHalf(line) + blockHalf();
  if (card.startsWith("press-")) return ground() + press(card.slice(6));
  const [strike, block] = card.split("/");
  return ground() + strikeHalf(strike) + blockHalf(block);
}

class FightCard extends HTMLElement {
  connectedCallback() {
    const card = this.getAttribute("card");
    this.setAttribute("role", "img");
    this.setAttribute("aria-label", cardName(card));
    // Card ids come from the engine's own list, never from a person.
    this.innerHTML = `<svg viewBox="0 0 100 150" aria-hidden="true">${face(card, this.getAttribute("line"))}</svg>`;
  }
}

customElements.define("fight-card", FightCard);
