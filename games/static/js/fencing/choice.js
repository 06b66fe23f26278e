/** The move that the player is putting together, out of those that the server has offered. */

export class Choice {
  /** Places in the hand. */
  picked = [];
  /** The place in the pile that the picked card is to go on. */
  on = undefined;
  isDiscarding = false;
  #view = null;

  /** A choice outlasts a reconnection, but not a move. */
  follow(view) {
    if (view.seq !== this.#view?.seq || view.result) {
      this.picked = [];
      this.isDiscarding = false;
    }
    this.#view = view;
  }

  canPick(index) {
    return this.isDiscarding || this.#plays(this.#view.hand[index]).length > 0;
  }

  toggle(index) {
    if (this.picked.includes(index)) {
      this.picked = this.picked.filter((other) => other !== index);
    } else if (!this.isDiscarding) {
      this.picked = [index];
      this.on = this.targets.at(-1);
    } else if (!this.isFull) {
      this.picked.push(index);
    }
  }

  toggleDiscarding() {
    this.isDiscarding = !this.isDiscarding;
    this.picked = [];
  }

  get isFull() {
    return this.picked.length === this.#view.most_discards;
  }

  /** The card that is about to be played, if any. */
  get card() {
    return this.isDiscarding ? undefined : this.#view.hand[this.picked[0]];
  }

  /** The places in the pile that it could go on. */
  get targets() {
    const places = this.#plays(this.card).map((move) => move.on);
    return places.filter(Number.isInteger).sort((a, b) => a - b);
  }

  /** With no card chosen, that is a pass or a discard. */
  get move() {
    const { hand, moves } = this.#view;
    if (this.card) return this.#plays(this.card).find((move) => move.on === this.on);
    const move = moves.find((move) => move.do !== "play");
    return this.isDiscarding ? { ...move, cards: this.picked.map((index) => hand[index]) } : move;
  }

  #plays(card) {
    return this.#view.moves.filter((move) => move.do === "play" && move.card === card);
  }
}
