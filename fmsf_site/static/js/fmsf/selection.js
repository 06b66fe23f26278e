/**
 * The cards that the player has picked, and the moves that they could become.
 * It knows no rules: it only narrows down the legal moves that the server sent.
 */

export const cardsOf = (move) =>
  move.cards ?? (move.card ? [move.card] : move.do === "grapple" ? ["grapple"] : []);

function includesAll(whole, part) {
  const left = [...whole];
  return part.every((card) => left.includes(card) && left.splice(left.indexOf(card), 1));
}

export class Selection {
  /** Positions in the hand. */
  picked = [];
  /** The line that the player chose to strike on, where there is a choice. */
  line = null;
  /** Whether the picked Press is for the next window rather than for now. */
  arming = false;
  #view = { hand: [], moves: [] };

  /** A pick outlasts other people's moves, as long as it still makes sense. */
  follow(view) {
    const sameCards = String(view.hand) === String(this.#view.hand);
    const wasDiscarding = this.isDiscarding;
    this.#view = view;
    const stillFits = this.isDiscarding || this.#movesWith(this.cards).length > 0;
    if (!sameCards || !stillFits || wasDiscarding !== this.isDiscarding) this.clear();
  }

  clear() {
    this.picked = [];
    this.line = null;
    this.arming = false;
  }

  get isDiscarding() {
    return this.#view.moves.some((move) => move.do === "discard");
  }

  get cards() {
    return this.picked.map((index) => this.#view.hand[index]);
  }

  /** What playing this card would be, such as "block", or undefined. */
  useOf(card) {
    return this.isDiscarding ? "discard" : this.#movesWith([card])[0]?.do;
  }

  toggle(index) {
    const card = this.#view.hand[index];
    const { picked, cards } = this;
    this.clear();
    if (picked.includes(index)) this.picked = picked.filter((other) => other !== index);
    else if (this.isDiscarding || this.#movesWith([...cards, card]).length) this.picked = [...picked, index];
    else this.picked = [index];
  }

  /** The lines that the picked cards can strike on. */
  get lines() {
    return [...new Set(this.#complete.map((move) => move.line).filter(Boolean))];
  }

  /** The moves that one more tap would make: one for each target. */
  get moves() {
    if (this.isDiscarding) return [{ ...this.#view.moves[0], cards: this.cards }];
    const line = this.line ?? this.lines[0];
    return this.#complete.filter((move) => move.line === line);
  }

  get #complete() {
    return this.#movesWith(this.cards).filter((move) => cardsOf(move).length === this.picked.length);
  }

  #movesWith(cards) {
    return this.#view.moves.filter((move) => includesAll(cardsOf(move), cards));
  }
}
