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
  /** The Character that the player is about to pick, or to use. */
  character = null;
  #view = { hand: [], moves: [] };

  /** A pick outlasts other people's moves, as long as it still makes sense. */
  follow(view) {
    const sameCards = String(view.hand) === String(this.#view.hand);
    const wasDiscarding = this.isDiscarding;
    const turnHasPassed = this.#view.awaited?.includes(view.seat) && view.seq !== this.#view.seq;
    // A Character that has just been used must not stay chosen for its next use.
    if (this.character && turnHasPassed) this.clear();
    this.#view = view;
    const isBrowsing = view.phase === "pick" && view.cast.choices.includes(this.character);
    const stillFits = this.isDiscarding || isBrowsing || this.#movesWith(this.cards).length > 0;
    if (!sameCards || !stillFits || wasDiscarding !== this.isDiscarding) this.clear();
  }

  clear() {
    this.picked = [];
    this.line = null;
    this.arming = false;
    this.character = null;
  }

  toggleCharacter(slug) {
    const wasChosen = this.character === slug;
    this.clear();
    if (!wasChosen) this.character = slug;
  }

  get isEmpty() {
    return !this.picked.length && !this.character;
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
    const { picked, cards, character } = this;
    this.clear();
    this.character = character;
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
    const moves = this.#view.moves.filter((move) => (move.character ?? null) === this.character);
    return moves.filter((move) => includesAll(cardsOf(move), cards));
  }
}
