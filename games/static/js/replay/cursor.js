/** Which step of a replay is shown, and the autoplay that moves it on. */

const GLANCE_MS = 700;
const PER_LETTER_MS = 25;

export class Cursor {
  at = 0;
  #timer = null;
  #captions;
  #onChange;

  /** Autoplay stays on each step for long enough to read its caption. */
  constructor(captions, onChange) {
    this.#captions = captions;
    this.#onChange = onChange;
  }

  get last() {
    return this.#captions.length - 1;
  }

  get isPlaying() {
    return this.#timer !== null;
  }

  goTo(step) {
    this.#move(step, { playOn: false });
  }

  pause() {
    this.goTo(this.at);
  }

  togglePlaying() {
    if (this.isPlaying) this.pause();
    else this.#move(this.at === this.last ? 0 : this.at + 1, { playOn: true });
  }

  #move(step, { playOn }) {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.at = Math.max(0, Math.min(step, this.last));
    if (playOn && this.at < this.last) {
      const readingTime = GLANCE_MS + PER_LETTER_MS * this.#captions[this.at].length;
      this.#timer = setTimeout(() => this.#move(this.at + 1, { playOn }), readingTime);
    }
    this.#onChange();
  }
}
