/**
 * Gives the Director's call time to be read, however soon the next exchange opens.
 *
 * A player moves on by a tap, since buttons that changed by themselves could cost them a card.
 * A spectator is moved on when the time is up.
 */

const GLANCE_MS = 3000;
const PER_LETTER_MS = 50;

export class Hearing {
  #view = null;
  #isUnread = false;
  #timer;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  follow(view) {
    const isNewCall = this.#view && view.call && view.call.seq !== this.#view.call?.seq;
    // A bot opens before a newcomer has read who the Director is.
    const isSalute = !this.#view && view.seq <= 1 && view.seat !== null && view.players[view.first.seat]?.bot;
    this.#view = view;
    if (isNewCall) this.#begin(view.call);
    else if (isSalute) this.#isUnread = true;
  }

  finish() {
    clearTimeout(this.#timer);
    this.#isUnread = false;
  }

  /** Whether the next exchange is waiting behind the call. */
  get isBehind() {
    return this.#isUnread && this.#view.pile.length > 0 && !this.#view.result;
  }

  /** Whether the call is news, rather than a reminder. */
  get isFresh() {
    const { call, seq } = this.#view;
    return Boolean(call) && (this.isBehind || call.seq === seq - 1);
  }

  /** Each seat's lamp: its colour for a touch, and white for an attack that did not count. */
  get lights() {
    const { call, scores } = this.#view;
    return scores.map((_, seat) => {
      if (!this.isFresh) return "off";
      if (call.touches[seat]) return "lit";
      return call.pile[call.right_of_way]?.seat === seat ? "white" : "off";
    });
  }

  #begin({ sentence, notes }) {
    clearTimeout(this.#timer);
    this.#isUnread = true;
    const readingTime = GLANCE_MS + PER_LETTER_MS * [sentence, ...notes].join("").length;
    this.#timer = setTimeout(() => {
      if (this.isBehind && this.#view.seat !== null) return;
      this.finish();
      this.#onChange();
    }, readingTime);
  }
}
