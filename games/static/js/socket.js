/** The line to one match. It reopens by itself, and the server then sends the present view. */

/** A line that is silent for the first is pinged, and one that stays so for the second is dead. */
const QUIET_MS = 2000;
const ANSWER_MS = 3000;
/** A busy line is pinged too, or the server would show its player as away. */
const BUSY_MS = 4000;
/** Each handshake that fails gets longer than the last, so that a very slow one still gets through. */
const HANDSHAKE_MS = 4000;
const LONGEST_HANDSHAKE_MS = 12000;
const LONGEST_RETRY_MS = 3000;

const PAST_A_LIMIT = 4429;
const RETRY_PAST_A_LIMIT_MS = 20000;

export class MatchSocket {
  #url;
  #handlers;
  #socket = null;
  #timer;
  #failures = 0;
  #pingedAt = performance.now();
  #refusal;

  /**
   * `handlers` has a function for each type of message. It may also have `opened`, and `offline`,
   * which is given the server's reason if the server turned this socket away.
   */
  constructor(matchId, handlers) {
    this.#url = `${location.origin.replace(/^http/, "ws")}/ws/matches/${matchId}/`;
    this.#handlers = handlers;
    this.#open();
    // A phone that wakes cannot trust its old socket, and need not wait to find out.
    addEventListener("online", () => this.#open());
    addEventListener("offline", () => this.#retry());
    document.addEventListener("resume", () => this.#open());
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
  }

  /** Whether the message went out. */
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  #open() {
    this.#drop();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onopen = () => this.#handlers.opened?.();
    this.#socket.onclose = ({ code }) => (code === PAST_A_LIMIT ? this.#standBack() : this.#retry());
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#after(Math.min(HANDSHAKE_MS * (this.#failures + 1), LONGEST_HANDSHAKE_MS), this.#retry);
  }

  #receive(message) {
    this.#failures = 0;
    if (performance.now() - this.#pingedAt > BUSY_MS) this.#ping();
    else this.#after(QUIET_MS, this.#ping);
    if (message.type === "refused") this.#refusal = message.reason;
    this.#handlers[message.type]?.(message);
  }

  #ping() {
    this.#pingedAt = performance.now();
    this.send({ type: "ping" });
    this.#after(ANSWER_MS, this.#retry);
  }

  #retry() {
    this.#drop();
    this.#after(Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS), this.#open);
    this.#handlers.offline?.();
  }

  #standBack() {
    this.#drop();
    this.#after(RETRY_PAST_A_LIMIT_MS, this.#open);
    this.#handlers.offline?.(this.#refusal);
  }

  /** The line only ever waits for one thing. */
  #after(milliseconds, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => step.call(this), milliseconds);
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
