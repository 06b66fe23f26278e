/**
 * The seats' clocks, and the wait for a player who does nothing or has yet to come.
 * The server keeps the time. This only counts down from its last figures, on a timer that a
 * change to the phone's own clock cannot upset.
 */

import { isolated } from "../bidi.js";
import { say } from "./narrator.js";
import { region } from "./parts.js";
import { hurry } from "./signals.js";
import { clockStopped, digits, duration, idleWarning, waitingFor } from "./words.js";

const TICK_MS = 200;
const IDLE_WARNING_SECONDS = 30;

/** A sixth of the whole, within reason. */
const lowTime = ({ seconds }) => Math.min(Math.max(seconds / 6, 10), 30);

export class Clocks {
  #view = null;
  #receivedAt;
  #timer;
  #isHurried = false;
  #lostTouchAt = null;

  follow(view) {
    if (view.expected && !this.#view?.expected) say(waitingFor(view, duration(wholeSeconds(view.expected.left))));
    this.#view = view;
    this.#receivedAt = performance.now();
    this.#lostTouchAt = null;
    clearInterval(this.#timer);
    if (!view.result && (view.clock || view.idle_left || view.expected)) this.#timer = setInterval(() => this.draw(), TICK_MS);
  }

  /** With the line down, only the server knows whether time is running, so nothing counts down. */
  loseTouch() {
    this.#lostTouchAt ??= performance.now();
  }

  draw() {
    const { seat, awaited } = this.#view;
    for (const face of document.querySelectorAll("[data-clock]")) this.#drawFace(face);
    const idleLeft = this.#idleLeft;
    const isIdle = idleLeft <= IDLE_WARNING_SECONDS;
    const warning = isIdle ? idleWarning(this.#view, idleLeft) : "";
    write(region("idle"), warning || this.#waiting);
    region("idle").hidden = !region("idle").textContent;

    const isHurried = (isIdle && awaited.includes(seat)) || (this.#isRunning(seat) && this.#isLow(seat));
    if (isHurried && !this.#isHurried) say(warning || this.inWords());
    if (isHurried !== this.#isHurried) hurry(isHurried);
    this.#isHurried = isHurried;
  }

  /** The player's own time. */
  inWords() {
    const { clock, seat } = this.#view;
    return clock && seat !== null ? `You have ${duration(this.#left(seat))} left.` : "";
  }

  #drawFace(face) {
    const seat = Number(face.dataset.clock);
    if (write(face, digits(this.#left(seat)))) face.ariaLabel = `${duration(this.#left(seat))} left`;
    face.classList.toggle("running", this.#isRunning(seat));
    face.classList.toggle("low", this.#isLow(seat));
  }

  get #elapsed() {
    return ((this.#lostTouchAt ?? performance.now()) - this.#receivedAt) / 1000;
  }

  get #waiting() {
    const { expected, result, paused, clock } = this.#view;
    if (result) return "";
    if (expected) return waitingFor(this.#view, digits(wholeSeconds(expected.left - (paused.length ? 0 : this.#elapsed))));
    return clock && paused.length ? clockStopped(this.#view) : "";
  }

  get #idleLeft() {
    const { idle_left } = this.#view;
    return idle_left === null || this.#lostTouchAt ? Infinity : wholeSeconds(idle_left - this.#elapsed);
  }

  #isRunning(seat) {
    return Boolean(this.#view.clock?.running.includes(seat)) && !this.#view.result;
  }

  #isLow(seat) {
    return this.#left(seat) <= lowTime(this.#view.clock);
  }

  #left(seat) {
    const spent = this.#isRunning(seat) ? Math.max(this.#elapsed - this.#view.window_left, 0) : 0;
    return wholeSeconds(this.#view.clock.left[seat] - spent);
  }
}

const wholeSeconds = (seconds) => Math.max(Math.ceil(seconds), 0);

/** Whether that changed anything. */
function write(node, words) {
  const text = isolated(words);
  const isNew = node.textContent !== text;
  if (isNew) node.textContent = text;
  return isNew;
}
