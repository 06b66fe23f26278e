/** The line to one match. It reopens by itself, and the server then sends the present view. */

const PING_EVERY_MS = 5000;
const LONGEST_RETRY_MS = 3000;

export class MatchSocket {
  #url;
  #handlers;
  #socket = null;
  #timer;
  #failures = 0;
  #awaitingPong = false;

  /** `handlers` has a function for each type of message, and may have `offline`. */
  constructor(matchId, handlers) {
    this.#url = `${location.origin.replace(/^http/, "ws")}/ws/matches/${matchId}/`;
    this.#handlers = handlers;
    this.#open();
    // A phone that wakes cannot trust its old socket, and need not wait to find out.
    addEventListener("online", () => this.#open());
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
    this.#socket.onclose = () => this.#retry();
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#awaitingPong = false;
      const message = JSON.parse(data);
      this.#handlers[message.type]?.(message);
    };
    this.#timer = setInterval(() => this.#ping(), PING_EVERY_MS);
  }

  #ping() {
    if (this.#awaitingPong) return this.#retry();
    this.#awaitingPong = true;
    this.send({ type: "ping" });
  }

  #retry() {
    this.#drop();
    this.#handlers.offline?.();
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#timer = setTimeout(() => this.#open(), wait);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#awaitingPong = false;
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
